"""Contests, as their organisers run them."""

from collections import Counter

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.models import Contest, Course
from arena.services.accounts import links
from arena.services.contests import (
    entry_status,
    grades,
    late_and_benchmark_rounds,
    life_cycle,
    permissions,
)
from arena.services.contests.rosters import importing, sign_in_links
from arena.services.grading import graded_games
from arena.site_address import site_address
from arena.web.common.actions import attempt, form_page, person, refusals_on, sent, show_secret
from arena.web.common.fields import StartForm
from arena.web.common.lists import Search, matching, page_of
from arena.web.contests import grading_fragments
from arena.web.contests.entrant_pages import visible
from arena.web.contests.forms import ContestForm, RosterForm, TeamFileForm
from engine.errors import InputError


def managed(request: HttpRequest, pk: int, *, if_archived: bool = False) -> Contest:
    """The contest, if the user runs it. Else 404 if they cannot see it, and 403 if they can."""
    contest = visible(request, pk, if_archived=if_archived)
    permissions.require_manager(person(request), contest)
    return contest


def staffed(request: HttpRequest, pk: int) -> Contest:
    """As `managed`, but a course's assistants pass too."""
    contest = visible(request, pk)
    permissions.require_staff(person(request), contest)
    return contest


@login_required
def new(request: HttpRequest) -> HttpResponse:
    return creation_page(request, course=None)


def creation_page(request: HttpRequest, course: Course | None) -> HttpResponse:
    permissions.require_may_create_contest(person(request), course)
    initial = {"time_zone": course.time_zone} if course else {}
    form = ContestForm(course=course, initial=initial, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            contest = life_cycle.create(user=person(request), draft=form.draft())
            return redirect("contest-manage", contest.pk)
    title = f"Add a contest to {course}" if course else "Create a contest"
    return form_page(request, form, title, "Create", "contests/form.html")


@login_required
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    contest = managed(request, pk)
    form = ContestForm(course=contest.course, draft=life_cycle.as_draft(contest), **sent(request))
    for fixed in {"game", "private"} & set(form.fields):
        form.fields[fixed].disabled = True
    if form.is_valid():
        with refusals_on(form):
            life_cycle.change(user=person(request), contest=contest, draft=form.draft())
            return redirect("contest-manage", pk)
    intro = (
        "Entries are not checked again on new settings, so follow a change with a practice round. "
        "New house bots or deals against them can be chosen even after the final."
    )
    return form_page(request, form, f"Change {contest}", "Save", "contests/form.html", intro=intro)


@login_required
@never_cache
def manage(request: HttpRequest, pk: int) -> HttpResponse:
    contest, form = staffed(request, pk), RosterForm(**sent(request))
    if contest.course_id:
        form = TeamFileForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            importing.keep_upload(user=person(request), place=contest, **form.cleaned_data)
            return redirect("contest-roster", pk)
    final, is_manager = contest.rounds.final(), contest.is_managed_by(request.user)
    context = {
        "contest": contest,
        "is_manager": is_manager,
        "can_change": is_manager and not contest.is_archived,
        "final": final,
        "form": form,
        "invitation": site_address(request) + life_cycle.invitation_path(contest),
        "can_hold_again": life_cycle.can_hold_again(final),
        "can_publish": life_cycle.can_publish(contest, final),
        "is_playing": late_and_benchmark_rounds.is_under_way(contest),
        "failed_rounds": late_and_benchmark_rounds.failed_rounds(contest),
        **_entrant_list(request, contest),
        **_forecast(contest),
        **grading_fragments.warnings(request, contest),
    }
    return render(request, "contests/manage.html", context)


def _forecast(contest: Contest) -> dict[str, object]:
    try:
        final = life_cycle.forecast_final(contest)
    except InputError as obstacle:  # the class has outgrown the limit on games
        return {"obstacle": obstacle}
    graded = None if contest.is_closed else graded_games.forecast(contest, final.bots)
    return {"forecast": final, "graded_forecast": graded}


def _entrant_list(request: HttpRequest, contest: Contest) -> dict[str, object]:
    filters = {"status": entry_status.EntryStatus.choices}
    if sections := contest.course and contest.course.sections():
        filters["section"] = [(name, name) for name in sections]
    search = Search(request, **filters)
    statuses = entry_status.statuses(contest)
    found = grades.gradable(user=person(request), contest=contest)
    if search.words:
        fields = [
            "name",
            "members__name",
            "members__user__username",
            "members__user__pseudonym",
            "bot__name",
        ]
        found = found.filter(pk__in=contest.entrants.filter(matching(search.words, fields)))
    if section := search.chosen.get("section"):
        found = found.filter(pk__in=contest.entrants.filter(members__enrolment__section=section))
    if wanted := search.chosen.get("status"):
        found = found.filter(pk__in=[pk for pk, status in statuses.items() if status == wanted])
    page = page_of(request, found)
    return {
        **search.context(page),
        "grades": grades.grades(page, user=person(request), contest=contest),
        "counts": _counts(statuses),
    }


def _counts(statuses: dict[int, entry_status.EntryStatus]) -> list[tuple[str, int]]:
    return sorted(Counter(status.label for status in statuses.values()).items())


@login_required
def practice(request: HttpRequest, pk: int) -> HttpResponse:
    contest = managed(request, pk)
    form = StartForm(initial={"time_zone": contest.time_zone}, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            return redirect(
                life_cycle.schedule_practice(user=person(request), contest=contest, **given)
            )
    intro = "Every working entry plays, with the house bots. Entrants see the results and logs."
    return form_page(request, form, "Schedule a practice round", "Schedule", intro=intro)


@login_required
def close(request: HttpRequest, pk: int) -> HttpResponse:
    contest = managed(request, pk)
    if request.method == "POST":
        with attempt(request, "Entries are closed, and the final starts now."):
            life_cycle.close_now(user=person(request), contest=contest)
    elif not contest.is_closed or life_cycle.can_hold_again(contest.rounds.final()):
        context = {"contest": contest, "counts": _counts(entry_status.statuses(contest))}
        return render(request, "contests/close.html", context)
    return redirect("contest-manage", pk)


@login_required
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    contest = managed(request, pk)
    if request.method == "POST":
        with attempt(request, "Entrants can now see the results."):
            life_cycle.publish(user=person(request), contest=contest)
    elif life_cycle.can_publish(contest, final := contest.rounds.final()):
        is_playing = late_and_benchmark_rounds.is_under_way(contest)
        context = {"contest": contest, "final": final, "is_playing": is_playing}
        context |= grading_fragments.warnings(request, contest)
        return render(request, "contests/publish.html", context)
    return redirect("contest-manage", pk)


@login_required
@require_POST
def replace_invitation(request: HttpRequest, pk: int) -> HttpResponse:
    with attempt(request, "The old invitation no longer works."):
        life_cycle.replace_invitation(user=person(request), contest=managed(request, pk))
    return redirect("contest-manage", pk)


@login_required
@require_POST
def reissue_link(request: HttpRequest, pk: int, member: int) -> HttpResponse:
    found = get_object_or_404(managed(request, pk).members, pk=member)
    with attempt(request, "Any earlier link no longer works."):
        path = sign_in_links.reissue_link(user=person(request), place=found.contest, person=found)
        advice = f"Send this to {found}. It works once, within {links.LIFETIME.days} days."
        show_secret(request, advice, site_address(request) + path)
    return redirect("contest-manage", pk)
