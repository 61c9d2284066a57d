"""Bots and their versions."""

from functools import cached_property
from typing import Any

import django_filters
from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import (
    LARGEST,
    Collection,
    DescriptionField,
    FileInput,
    IdFilter,
    Input,
    file_of,
    person,
    route,
    validated,
)
from arena.api.ratings import SEATS, LeaderboardRowSerializer
from arena.api.versions import VersionComparisonSerializer
from arena.models import Bot, Contest, RatingPoint, Source, User, Version
from arena.models.bots.versions import BotQuerySet
from arena.services.bots import active_version, deletion, sharing, source_downloads, uploads
from arena.services.common.downloads import attachment
from arena.services.matches import consoles
from arena.services.ratings import head_to_head, leaderboards
from engine.games import find_game


class VersionSerializer(serializers.ModelSerializer[Version]):
    class Meta:
        model = Version
        fields = ["number", "status", "created_at", "published_at"]


class OwnVersionSerializer(VersionSerializer):
    """`error`, `cpu_seconds` and `comparison` are given to the owner alone."""

    comparison = VersionComparisonSerializer(allow_null=True, required=False)

    class Meta(VersionSerializer.Meta):
        fields = [*VersionSerializer.Meta.fields, "error", "cpu_seconds", "comparison"]


class BotSerializer(serializers.ModelSerializer[Bot]):
    owner = serializers.CharField(source="owner_name")
    description = serializers.CharField(source="shown_description", help_text="In Markdown.")
    active_version = serializers.SerializerMethodField()
    versions = serializers.SerializerMethodField()

    class Meta:
        model = Bot
        fields = (
            "id name game owner contest retired active_version versions description started_from"
        ).split()

    def get_active_version(self, bot: Bot) -> int | None:
        return next((v.number for v in bot.versions.all() if v.pk == bot.active_version_id), None)

    @extend_schema_field(OwnVersionSerializer(many=True))
    def get_versions(self, bot: Bot) -> Any:
        shape = OwnVersionSerializer if bot.pk in self._owned else VersionSerializer
        return shape(bot.versions.all(), many=True).data

    @cached_property
    def _owned(self) -> set[int]:
        return set(Bot.objects.owned_by(self.context["request"].user).values_list("pk", flat=True))


class BotRatingSerializer(LeaderboardRowSerializer):
    seats = serializers.IntegerField(source="board.seats")

    class Meta(LeaderboardRowSerializer.Meta):
        fields = ["seats", *LeaderboardRowSerializer.Meta.fields]


class RatingPointSerializer(serializers.ModelSerializer[RatingPoint]):
    seats = serializers.IntegerField(source="board.seats")
    version = serializers.IntegerField(source="version.number")

    class Meta:
        model = RatingPoint
        fields = ["at", "seats", "version", "elo", "low", "high", "games"]


class OpponentSerializer(serializers.Serializer[Any]):
    bot = serializers.IntegerField(source="version.bot_id")
    name = serializers.CharField(source="version.bot.name")
    version = serializers.IntegerField(source="version.number")
    games = serializers.IntegerField(source="record.games")
    share = serializers.FloatField(source="record.share", help_text="How often ahead of it.")


class NewBotInput(FileInput):
    name = serializers.CharField()
    game = serializers.CharField()


class AboutInput(Input):
    description = DescriptionField()
    started_from = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=LARGEST,
        help_text="The id of the open-source bot to credit.",
    )


class ActivationInput(Input):
    version = serializers.IntegerField(min_value=1, max_value=LARGEST)


class BotFilter(django_filters.FilterSet):  # type: ignore[misc]
    game = django_filters.CharFilter()
    owner = django_filters.CharFilter(method="of_owner")
    contest = IdFilter("contest_id")
    open_source = django_filters.BooleanFilter(method="with_open_source")

    def with_open_source(self, bots: BotQuerySet, _: str, is_open: bool) -> QuerySet[Bot]:
        return bots.open_source() if is_open else bots.exclude(pk__in=Bot.objects.open_source())

    def of_owner(self, bots: BotQuerySet, _: str, name: str) -> QuerySet[Bot]:
        """Matches the name shown. A user name also finds your own bots, and entries you staff."""
        viewer = self.request.user
        known = Q(owner=viewer.pk or 0) | Q(contest__in=Contest.objects.staffed_by(viewer))
        by_user_name = bots.filter(known, owner__in=User.objects.named(name))
        return bots.shown_as_by(name) | by_user_name


_VERSION = r"versions/(?P<number>[0-9]{1,9})"
_UPLOADED = {
    201: BotSerializer,
    200: OpenApiResponse(BotSerializer, "No version was added, as one has these very files."),
}


class BotViewSet(Collection[Bot]):
    """Bots. A private contest's entries are listed only when you filter by `contest`."""

    queryset = Bot.objects.none()
    serializer_class = BotSerializer
    filterset_class = BotFilter

    def get_queryset(self) -> QuerySet[Bot]:
        visible = Bot.objects.visible_to(self.request.user).select_related("owner")
        if self.action == "list" and not self.request.GET.get("contest"):
            visible = visible.exclude(contest__private=True)
        versions = Version.objects.select_related("comparison__earlier").defer(
            "console", "comparison__progress", "comparison__earlier__console"
        )
        return visible.prefetch_related(Prefetch("versions", versions))

    @extend_schema(request={"multipart/form-data": NewBotInput}, responses=_UPLOADED)
    def create(self, request: Request) -> Response:
        """Uploads a bot. A name that you already have in that game gets a new version."""
        stored = uploads.submit_bot(user=person(request), **validated(NewBotInput, request))
        return self.answer(stored.version.bot, status=201 if stored.is_new else 200)

    @extend_schema(request=AboutInput)
    @transaction.atomic
    def partial_update(self, request: Request, pk: str) -> Response:
        """Changes the description, or the bot that it is said to have started from."""
        user, bot, given = person(request), self.get_object(), validated(AboutInput, request)
        sharing.check_may_share(user, bot)
        if "description" in given:
            sharing.describe(user=user, bot=bot, description=given["description"])
        if "started_from" in given:
            sharing.credit(user=user, bot=bot, origin=given["started_from"])
        return self.answer(bot)

    def destroy(self, request: Request, pk: str) -> Response:
        """Deletes the bot's source and consoles. Its games stay."""
        deletion.delete_bot(user=person(request), bot=self.get_object())
        return Response(status=204)

    @route("POST", takes=FileInput, gives=_UPLOADED)
    def versions(self, request: Request, pk: str) -> Response:
        """Uploads a version. It becomes the active one once it is ready."""
        bot, given = self.get_object(), validated(FileInput, request)
        stored = uploads.submit_version(user=person(request), bot=bot, **given)
        return self.answer(bot, status=201 if stored.is_new else 200)

    @route("GET", gives=file_of("application/zip", "text/plain"), url_path=f"{_VERSION}/source")
    def source(self, request: Request, pk: str, number: str) -> HttpResponseBase:
        """A version's files, for its owner. Published ones and house bots' are public."""
        visible = Source.objects.visible_to(request.user).filter(version__bot=self.get_object())
        source = get_object_or_404(visible, version__number=number)
        return attachment(source_downloads.source_files(source))

    @route("POST", url_path=f"{_VERSION}/publish")
    def publish(self, request: Request, pk: str, number: str) -> Response:
        """Lets everyone read this one version's files. A contest's entry cannot be published."""
        bot = self.get_object()
        sharing.publish(user=person(request), bot=bot, number=int(number))
        return self.answer(bot)

    @route("POST", url_path=f"{_VERSION}/withdraw")
    def withdraw(self, request: Request, pk: str, number: str) -> Response:
        """Makes a published version's files private again."""
        bot = self.get_object()
        sharing.withdraw(user=person(request), bot=bot, number=int(number))
        return self.answer(bot)

    @route("GET", gives=file_of("text/plain"), url_path=f"{_VERSION}/console")
    def console(self, request: Request, pk: str, number: str) -> HttpResponseBase:
        """What a version printed while it was checked, for its owner."""
        own = self.get_object().versions.filter(bot__in=Bot.objects.owned_by(request.user))
        return attachment(consoles.of_check(get_object_or_404(own, number=number)))

    @route("POST", takes=ActivationInput)
    def activate(self, request: Request, pk: str) -> Response:
        """Makes any ready version the active one."""
        bot, number = self.get_object(), validated(ActivationInput, request)["version"]
        active_version.activate(user=person(request), bot=bot, number=number)
        return self.answer(bot)

    @route("POST")
    def retire(self, request: Request, pk: str) -> Response:
        """Takes the bot off the leaderboards until a version is activated or uploaded."""
        bot = self.get_object()
        active_version.retire(user=person(request), bot=bot)
        return self.answer(bot)

    @route("GET", gives=BotRatingSerializer(many=True))
    def ratings(self, request: Request, pk: str) -> Response:
        """Each version's rating and faults on each leaderboard."""
        return self.paged(leaderboards.ratings_of(self.get_object()), BotRatingSerializer)

    @route("GET", gives=RatingPointSerializer(many=True))
    def history(self, request: Request, pk: str) -> Response:
        """The ratings as they once stood, oldest first."""
        return self.paged(leaderboards.history_of(self.get_object()), RatingPointSerializer)

    @extend_schema(parameters=[SEATS])
    @route("GET", gives=OpponentSerializer(many=True))
    def opponents(self, request: Request, pk: str) -> Response:
        """The active version's head-to-head records in rated games."""
        bot = self.get_object()
        seats = leaderboards.read_seats(find_game(bot.game), request.GET.get("seats"))
        meetings = head_to_head.Meetings.of(bot, seats)
        return self.paged(meetings.most_played(), OpponentSerializer, meetings.against)
