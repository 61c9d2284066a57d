"""The routes under `contests/`, for entrants and for organisers."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.archivable import Archivable, ArchivedFilter
from arena.api.common.base import ID, IdFilter, file_of, person, route, validated
from arena.api.contests import roster_serializers as rosters
from arena.api.contests import serializers as shapes
from arena.api.copying import CopyingRoutes
from arena.api.gradebook import GradebookRoutes
from arena.api.tournaments import TournamentSerializer
from arena.models import Contest, Course, Entrant, Tournament
from arena.services.common.downloads import attachment
from arena.services.contests import entrants, entry_status, grades, life_cycle, rulings
from arena.services.contests.rosters import importing, sign_in_links
from arena.services.courses import next_term
from arena.services.grading import grade_sheets
from arena.site_address import site_address

_ENTRANT = f"entrants/(?P<entrant>{ID})"
_entry_change = partial(route, "POST", gives=shapes.EntrySerializer)


class ContestFilter(ArchivedFilter):
    course = IdFilter("course_id")


class ContestViewSet(GradebookRoutes[Contest], CopyingRoutes, Archivable[Contest]):
    """Public contests, and the private ones that you run or have joined."""

    queryset = Contest.objects.none()
    serializer_class = shapes.ContestSerializer
    filterset_class = ContestFilter

    def get_queryset(self) -> QuerySet[Contest]:
        finals = Tournament.objects.filter(contest=OuterRef("pk"), kind=Tournament.Kind.FINAL)
        visible = Contest.objects.visible_to(self.request.user).select_related(
            "organiser", "course"
        )
        return visible.annotate(final_status=Subquery(finals.order_by("-pk").values("status")[:1]))

    # For entrants

    @route("POST", takes=shapes.InvitationInput, gives=shapes.OwnEntrySerializer, detail=False)
    def accept(self, request: Request) -> Response:
        """Joins the contest that an invitation is for."""
        given = validated(shapes.InvitationInput, request)
        contest = Contest.objects.by_invitation(link := given.pop("invitation"))
        if contest is None and Course.objects.by_invitation(link):
            raise NotFound("This invitation is for a course. Send it to courses/accept/.")
        if contest is None:
            raise NotFound("This invitation is wrong or has been replaced. Ask the organiser.")
        return self._own(entrants.join(user=person(request), contest=contest, **given))

    @route("POST", takes=shapes.JoinInput, gives=shapes.OwnEntrySerializer)
    def join(self, request: Request, pk: str) -> Response:
        """Joins a public contest. If you have a place already, a `team_code` moves you."""
        given = validated(shapes.JoinInput, request)
        return self._own(entrants.join(user=person(request), contest=self.get_object(), **given))

    @route("POST", gives=shapes.OwnEntrySerializer, url_path="team/leave")
    def leave_team(self, request: Request, pk: str) -> Response:
        """Leaves a team that you formed with a code. Its entry stays with the others."""
        return self._own(entrants.leave_team(user=person(request), contest=self.get_object()))

    @extend_schema(responses=shapes.OwnEntrySerializer)
    @action(detail=True, parser_classes=[MultiPartParser])
    def entry(self, request: Request, pk: str) -> Response:
        """How your own entry stands."""
        contest = self.get_object()
        if (entrant := entrants.entrant_of(person(request), contest)) is None:
            raise NotFound("You are not in this contest.")
        return self._own(entrant)

    @extend_schema(
        request=shapes.EntryInput, responses=dict.fromkeys((201, 200), shapes.OwnEntrySerializer)
    )
    @entry.mapping.post
    def submit_entry(self, request: Request, pk: str) -> Response:
        """Uploads your entry, whose source the organiser can read. 200 if it adds no version."""
        contest, given = self.get_object(), validated(shapes.EntryInput, request)
        stored = entrants.submit_entry(user=person(request), contest=contest, **given)
        entrant = contest.entrants.get(bot=stored.version.bot_id)
        return self._own(entrant, status=201 if stored.is_new else 200)

    @route("GET", gives=shapes.ResultSerializer(many=True))
    def results(self, request: Request, pk: str) -> Response:
        """The final's standings, then late entries. Empty for entrants until published."""
        return self.paged(grades.results(request.user, self.get_object()), shapes.ResultSerializer)

    # For the organiser

    @extend_schema(request=shapes.ContestInput, responses={201: shapes.ContestSerializer})
    def create(self, request: Request) -> Response:
        """Creates a contest. Its final starts by itself at the deadline."""
        given = self._with_course(validated(shapes.ContestInput, request))
        if course := given.get("course"):
            given.setdefault("time_zone", course.time_zone)
        draft = life_cycle.Draft(**given)
        return self.answer(life_cycle.create(user=person(request), draft=draft), status=201)

    @extend_schema(request=shapes.ContestInput)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Changes a contest. Once the final has begun, its deadline and settings are fixed."""
        contest, changes = self.managed(), validated(shapes.ContestInput, request, partial=True)
        draft = replace(life_cycle.as_draft(contest), **self._with_course(changes))
        return self.answer(life_cycle.change(user=person(request), contest=contest, draft=draft))

    @route("POST", shapes.ContestCopyInput, {201: shapes.ContestSerializer}, if_archived=True)
    def copy(self, request: Request, pk: str) -> Response:
        """Copies the contest, without its entrants. It stays in its course unless you name one."""
        contest, given = self.managed(), validated(shapes.ContestCopyInput, request)
        given = {"course": contest.course} | self._with_course(given)
        return self.answer(
            next_term.copy_contest(user=person(request), contest=contest, **given), 201
        )

    @route("POST", takes=rosters.RosterInput, gives=rosters.ImportedSerializer)
    def roster(self, request: Request, pk: str) -> Response:
        """Imports the people in a CSV file or a workbook, or none if anything is unclear.

        In a course's contest, the file only sets the teams.
        """
        plan = rosters.run(importing.import_roster, request, self.managed())
        return Response(rosters.ImportedSerializer(plan).data)

    @route("POST", rosters.RosterInput, rosters.PreviewSerializer, url_path="roster/preview")
    def roster_preview(self, request: Request, pk: str) -> Response:
        """What importing this file would do. It changes nothing."""
        plan = rosters.run(importing.preview_roster, request, self.managed())
        return Response(rosters.PreviewSerializer(plan).data)

    @route("GET", gives=file_of("text/csv"))
    def links(self, request: Request, pk: str) -> HttpResponseBase:
        """The roster, with each sign-in link that is still unused."""
        contest, user, site = self.managed(), person(request), site_address(request)
        return attachment(sign_in_links.links_sheet(user=user, place=contest, site=site))

    @route("POST", gives=shapes.LinkSerializer, url_path=f"members/(?P<member>{ID})/link")
    def reissue_link(self, request: Request, pk: str, member: str) -> Response:
        """A new sign-in link for an account that the roster made, until its first use."""
        found = get_object_or_404(self.managed().members, pk=member)
        path = sign_in_links.reissue_link(user=person(request), place=found.contest, person=found)
        return Response({"link": site_address(request) + path})

    @route("POST")
    def invitation(self, request: Request, pk: str) -> Response:
        """Replaces the invitation link, so that the old one stops working."""
        contest = self.managed()
        life_cycle.replace_invitation(user=person(request), contest=contest)
        return self.answer(contest)

    @route("POST", takes=shapes.PracticeInput, gives={201: TournamentSerializer})
    def practice(self, request: Request, pk: str) -> Response:
        """Schedules a practice round."""
        contest, given = self.managed(), validated(shapes.PracticeInput, request)
        practice = life_cycle.schedule_practice(user=person(request), contest=contest, **given)
        return Response(TournamentSerializer(practice).data, status=201)

    @route("POST")
    def close(self, request: Request, pk: str) -> Response:
        """Starts the final now, or holds another if it has failed or was cancelled."""
        return self.answer(life_cycle.close_now(user=person(request), contest=self.managed()))

    @route("POST")
    def publish(self, request: Request, pk: str) -> Response:
        """Shows entrants the final and its logs."""
        contest = self.managed()
        life_cycle.publish(user=person(request), contest=contest)
        return self.answer(contest)

    @route("GET", gives=shapes.GradeSerializer(many=True), url_path="entrants", url_name="entrants")
    def entrant_list(self, request: Request, pk: str) -> Response:
        """Every entrant, with its status, its problem if it has one, and its results."""
        user, contest = person(request), self.staffed()
        graded = partial(grades.grades, user=user, contest=contest)
        found = grades.gradable(user=user, contest=contest)
        return self.paged(found, shapes.GradeSerializer, graded)

    @_entry_change(takes=shapes.ExtensionInput, url_path=f"{_ENTRANT}/extend")
    def extend(self, request: Request, pk: str, entrant: str) -> Response:
        """Gives one entrant a later deadline."""
        found = get_object_or_404(self.staffed().entrants, pk=entrant)
        given = validated(shapes.ExtensionInput, request)
        rulings.extend(user=person(request), entrant=found, **given)
        return _entry(found)

    @_entry_change(takes=shapes.DisqualificationInput, url_path=f"{_ENTRANT}/disqualify")
    def disqualify(self, request: Request, pk: str, entrant: str) -> Response:
        """Refits the standings without this entry. The entrant is shown the reason."""
        found, given = self._entrant(entrant), validated(shapes.DisqualificationInput, request)
        rulings.disqualify(user=person(request), entrant=found, **given)
        return _entry(found)

    @_entry_change(url_path=f"{_ENTRANT}/reinstate")
    def reinstate(self, request: Request, pk: str, entrant: str) -> Response:
        """Undoes a disqualification."""
        found = self._entrant(entrant)
        rulings.reinstate(user=person(request), entrant=found)
        return _entry(found)

    @route("GET", gives=shapes.RulingSerializer(many=True), url_path="rulings", url_name="rulings")
    def ruling_list(self, request: Request, pk: str) -> Response:
        """Every ruling, with who made it and when, newest first."""
        recorded = rulings.recorded(user=person(request), contest=self.get_object())
        return self.paged(recorded, shapes.RulingSerializer)

    @route("DELETE", url_path=_ENTRANT)
    def remove(self, request: Request, pk: str, entrant: str) -> Response:
        """Removes an entrant that has uploaded nothing."""
        rulings.remove(user=person(request), entrant=self._entrant(entrant))
        return Response(status=204)

    @route("GET", gives=file_of("text/csv"), url_path="grades")
    def grade_sheet(self, request: Request, pk: str) -> HttpResponseBase:
        """The grade sheet."""
        return attachment(grade_sheets.grade_sheet(user=person(request), contest=self.staffed()))

    @route("GET", gives=file_of("application/zip"))
    def sources(self, request: Request, pk: str) -> HttpResponseBase:
        """Every entry's files."""
        return attachment(grades.sources(user=person(request), contest=self.staffed()))

    def _own(self, entrant: Entrant, status: int = 200) -> Response:
        state, context = entry_status.state_of(entrant), {"viewer": self.request.user}
        return Response(shapes.OwnEntrySerializer(state, context=context).data, status)

    def _with_course(self, given: dict[str, Any]) -> dict[str, Any]:
        """The input, with the course in the place of its id."""
        if given.get("course") is None:
            return given
        course = Course.objects.visible_to(self.request.user).filter(pk=given["course"]).first()
        if course is None:
            raise ValidationError({"course": ["You have no course with this id."]})
        return given | {"course": course}

    def _entrant(self, pk: str) -> Entrant:
        return get_object_or_404(self.managed().entrants, pk=pk)


def _entry(entrant: Entrant) -> Response:
    return Response(shapes.EntrySerializer(entry_status.state_of(entrant)).data)
