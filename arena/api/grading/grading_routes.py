"""The routes under `contests/` for milestones and points."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import ID, file_of, person, route, validated
from arena.api.grading import serializers as shapes
from arena.models import Bot, Contest, Entrant
from arena.services.common.downloads import attachment
from arena.services.contests import permissions
from arena.services.contests.entry_status import entrants_with_versions
from arena.services.grading import editing, graded_games, overrides, progress, secret_bots
from arena.services.grading.points import points_for
from arena.services.grading.schemes import scheme_of

_ENTRANT, _BOT = f"entrants/(?P<entrant>{ID})", f"grading/bots/(?P<bot>{ID})"


class GradingViewSet(viewsets.GenericViewSet[Any]):
    queryset = Contest.objects.none()
    lookup_value_regex = ID
    serializer_class = shapes.GradingTerms

    def get_queryset(self) -> QuerySet[Contest]:
        return Contest.objects.visible_to(self.request.user).select_related("course")

    # For entrants

    @extend_schema(responses=shapes.GradingTerms)
    @action(detail=True, url_path="grading")
    def terms(self, request: Request, pk: str) -> Response:
        """The milestones and the late penalty."""
        return Response(shapes.GradingTerms(editing.as_draft(self.get_object())).data)

    @route("GET", gives=shapes.ProgressSerializer, url_path="entry/milestones")
    def own(self, request: Request, pk: str) -> Response:
        """Which milestones your entry meets in its trial games, and your grade once published."""
        contest = self.get_object()
        found = progress.progress_of(person(request), [contest]).get(contest.pk)
        if found is None:
            raise NotFound("This contest has no milestones, or you are not in it.")
        return Response(shapes.ProgressSerializer(found, context={"viewer": request.user}).data)

    # For the staff

    @route("GET", gives=shapes.PointsSerializer(many=True))
    def points(self, request: Request, pk: str) -> Response:
        """Every entrant's grade, line by line."""
        contest = self._staffed()
        page = self.paginate_queryset(entrants_with_versions(contest)) or []
        found = points_for(page, {contest.pk: scheme_of(contest)}).values()
        return self.get_paginated_response(shapes.PointsSerializer(found, many=True).data)

    @route("GET", gives=shapes.BacklogSerializer, url_path="grading/games")
    def games(self, request: Request, pk: str) -> Response:
        """How much of the graded games is left to play."""
        return _backlog(self._staffed())

    @route("GET", gives=file_of("application/zip"), url_path=f"{_ENTRANT}/graded-games")
    def graded_games(self, request: Request, pk: str, entrant: str) -> HttpResponseBase:
        """The logs of the games behind one grade."""
        found = get_object_or_404(self._staffed().entrants, pk=entrant)
        return attachment(graded_games.logs(user=person(request), entrant=found))

    @extend_schema(responses=shapes.SecretBotSerializer(many=True))
    @action(detail=True, url_path="grading/bots", parser_classes=[MultiPartParser])
    def bots(self, request: Request, pk: str) -> Response:
        """The contest's secret benchmark bots."""
        page = self.paginate_queryset(
            secret_bots.listed(user=person(request), contest=self._staffed())
        )
        return self.get_paginated_response(shapes.SecretBotSerializer(page, many=True).data)

    # For teachers

    @extend_schema(request=shapes.GradingInput, responses=shapes.GradingTerms)
    @terms.mapping.patch
    def change(self, request: Request, pk: str) -> Response:
        """Changes the milestones or the late penalty. What you leave out stays as it is."""
        contest, given = self._managed(), validated(shapes.GradingInput, request)
        regrade = given.pop("regrade", False)
        if "milestones" in given:
            given["milestones"] = [editing.MilestoneDraft(**each) for each in given["milestones"]]
        draft = replace(editing.as_draft(contest), **given)
        editing.change(user=person(request), contest=contest, draft=draft, regrade=regrade)
        return Response(shapes.GradingTerms(editing.as_draft(contest)).data)

    @extend_schema(
        request=shapes.SecretBotInput,
        responses=dict.fromkeys((201, 200), shapes.SecretBotSerializer),
    )
    @bots.mapping.post
    def submit_bot(self, request: Request, pk: str) -> Response:
        """Uploads a benchmark bot, or a new version of one. 200 if it adds no version."""
        contest, user = self._managed(), person(request)
        given = validated(shapes.SecretBotInput, request)
        stored = secret_bots.submit(user=user, contest=contest, **given)
        listed = secret_bots.listed(user=user, contest=contest)
        found = next(each for each in listed if each.bot.pk == stored.version.bot_id)
        return Response(shapes.SecretBotSerializer(found).data, 201 if stored.is_new else 200)

    @route("GET", gives=file_of("text/plain", "application/zip"), url_path=f"{_BOT}/source")
    def bot_source(self, request: Request, pk: str, bot: str) -> HttpResponseBase:
        """A benchmark bot's files."""
        contest, found = self._bot(bot)
        return attachment(secret_bots.source(user=person(request), contest=contest, bot=found))

    @route("DELETE", gives={204: None}, url_path=_BOT)
    def delete_bot(self, request: Request, pk: str, bot: str) -> Response:
        """Deletes a benchmark bot that no milestone is set against."""
        contest, found = self._bot(bot)
        secret_bots.delete(user=person(request), contest=contest, bot=found)
        return Response(status=204)

    @route("POST", gives=shapes.BacklogSerializer, url_path="grading/retry")
    def retry(self, request: Request, pk: str) -> Response:
        """Goes on with games that the arena kept failing to play."""
        contest = self._managed()
        graded_games.retry(user=person(request), contest=contest)
        return _backlog(contest)

    @extend_schema(request=shapes.OverrideTerms, responses=shapes.PointsSerializer)
    @action(["POST"], detail=True, url_path=f"{_ENTRANT}/override")
    def override(self, request: Request, pk: str, entrant: str) -> Response:
        """Sets one entrant's grade by hand. They see the reason once the results are published."""
        found = get_object_or_404(self._managed().entrants, pk=entrant)
        given = validated(shapes.OverrideTerms, request)
        overrides.override(user=person(request), entrant=found, **given)
        return _points(found)

    @extend_schema(responses={200: shapes.PointsSerializer})
    @override.mapping.delete
    def withdraw_override(self, request: Request, pk: str, entrant: str) -> Response:
        """Lets the milestones decide the grade again."""
        found = get_object_or_404(self._managed().entrants, pk=entrant)
        overrides.withdraw(user=person(request), entrant=found)
        return _points(found)

    def _managed(self) -> Contest:
        contest: Contest = self.get_object()
        permissions.require_manager(person(self.request), contest)
        return contest

    def _staffed(self) -> Contest:
        contest: Contest = self.get_object()
        permissions.require_staff(person(self.request), contest)
        return contest

    def _bot(self, pk: str) -> tuple[Contest, Bot]:
        contest = self._managed()
        return contest, get_object_or_404(secret_bots.of(contest), pk=pk)


def _backlog(contest: Contest) -> Response:
    return Response(shapes.BacklogSerializer(graded_games.backlog(contest)).data)


def _points(entrant: Entrant) -> Response:
    points = points_for([entrant], {entrant.contest_id: scheme_of(entrant.contest)})
    return Response(shapes.PointsSerializer(points[entrant.pk]).data)
