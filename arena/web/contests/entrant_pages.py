"""Contests, as entrants and visitors see them."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.models import Contest, Tournament
from arena.services.contests import entrants, entry_status, grades, real_names
from arena.web.bots import offers
from arena.web.bots.uploading import say_if_not_new
from arena.web.common.actions import (
    attempt,
    form_page,
    person,
    refusals_on,
    refuse_change_if_archived,
    sent,
)
from arena.web.common.fields import game_choices
from arena.web.common.lists import current_or_archived, page_of, searched
from arena.web.contests import grading_fragments
from arena.web.contests.forms import EntryForm, JoinForm, TeamCodeForm


def visible(request: HttpRequest, pk: int, *, if_archived: bool = False) -> Contest:
    """The contest. A request to change an archived one is refused, unless `if_archived`."""
    contests = Contest.objects.visible_to(request.user).select_related("course")
    contest = get_object_or_404(contests, pk=pk)
    if not if_archived:
        refuse_change_if_archived(request, contest)
    return contest


def index(request: HttpRequest) -> HttpResponse:
    contests = Contest.objects.visible_to(request.user).select_related("organiser", "course")
    listed, context = current_or_archived(request, contests)
    fields = ["name", "course__name", "organiser__public_name"]
    context |= searched(request, listed, fields, game=game_choices())
    return render(request, "contests/list.html", context)


@never_cache
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    contest, form = visible(request, pk), EntryForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            stored = entrants.submit_entry(user=person(request), contest=contest, **given)
            say_if_not_new(request, stored)
            return redirect(contest)
    entrant = (
        entrants.entrant_of(person(request), contest) if request.user.is_authenticated else None
    )
    if entrant and entrant.bot and not entrant.bot.deleted:
        del form.fields["name"]
        form.open_with(offers.of_own_bot(request.user, entrant.bot))
    else:
        form.open_with(offers.of_starter(contest.game))
    rounds = Tournament.objects.visible_to(request.user).filter(contest=contest)
    results = page_of(request, grades.results(request.user, contest), "results")
    context = {
        "contest": contest,
        "final": contest.rounds.final(),
        "is_staff": contest.is_staffed_by(request.user),
        "entry": entrant and entry_status.state_of(entrant),
        "team": entrant and real_names.team_of(request.user, entrant),
        "real_names": real_names.of_entries(
            request.user, contest, (row.version.bot_id for row in results)
        ),
        "form": form,
        "rounds": page_of(request, rounds.select_related("creator"), size=10),
        "results": results,
        "final_results": [row for row in results if not row.is_late],
        "late_results": [row for row in results if row.is_late],
        **grading_fragments.milestones(request, contest),
    }
    return render(request, "contests/detail.html", context)


@login_required
def join(request: HttpRequest, pk: int) -> HttpResponse:
    return _join(request, visible(request, pk))


@login_required
def join_team(request: HttpRequest, pk: int) -> HttpResponse:
    contest, form = visible(request, pk), TeamCodeForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            entrants.join(user=person(request), contest=contest, **form.cleaned_data)
            return redirect(contest)
    intro = "A team shares one entry. Everyone in it can upload, and can read its source."
    return form_page(request, form, f"Join a team in {contest}", "Join the team", intro=intro)


@login_required
@require_POST
def leave_team(request: HttpRequest, pk: int) -> HttpResponse:
    contest = visible(request, pk)
    with attempt(request, "You are now on your own in this contest."):
        entrants.leave_team(user=person(request), contest=contest)
    return redirect(contest)


def accept_invitation(request: HttpRequest, invitation: str) -> HttpResponse:
    contest = Contest.objects.by_invitation(invitation)
    if contest is None:
        raise Http404
    return _join(request, contest)


def _join(request: HttpRequest, contest: Contest) -> HttpResponse:
    if entrants.entrant_of(person(request), contest):
        return redirect(contest)
    form = JoinForm(**sent(request))
    if contest.team_size == 1:
        del form.fields["team_code"]
    if form.is_valid():
        with refusals_on(form):
            entrants.join(user=person(request), contest=contest, **form.cleaned_data)
            return redirect(contest)
    intro = "The organiser can read and export the source of the entry that you upload."
    return form_page(request, form, f"Join {contest}", "Join", intro=intro)
