"""Contests, as their organisers run them."""

from collections import Counter

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.models import Contest, Entrant
from arena.services.contests import after_deadline, entrants, entry_states, grades, organising
from arena.services.contests.rosters import importing, sign_in_links
from arena.site_address import site_address
from arena.web.common.actions import attempt, form_page, person, refusals_on, sent, show_secret
from arena.web.common.fields import MatchSettingsForm, WallTimeField, ZonedForm, repeat_field
from arena.web.common.lists import Search, matching, page_of
from arena.web.contests.entering import visible
from bots import YARDSTICK, house_bots
from engine.errors import InputError
from engine.games import GAMES


class ContestForm(MatchSettingsForm):
    deadline = WallTimeField(help_text="The final starts by itself at this time.")
    private = forms.BooleanField(
        initial=True,
        required=False,
        help_text="Only people whom you invite see it. Neither this nor the game can change later.",
    )
    team_size = forms.IntegerField(
        label="Largest team",
        initial=1,
        min_value=1,
        max_value=organising.LARGEST_TEAM,
        help_text="A team shares one entry. A roster makes a larger one only if you say so.",
    )
    benchmarks = forms.MultipleChoiceField(
        label="Measure entries against",
        choices=lambda: sorted({(name, name) for game in GAMES for name in house_bots(game)}),
        initial=[YARDSTICK],
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="House bots, on the same deals for all, so grades need not depend on classmates.",
    )
    benchmark_deals = forms.IntegerField(
        label="Deals against each",
        initial=100,
        min_value=1,
        max_value=organising.MOST_BENCHMARK_DEALS,
    )

    def draft(self) -> organising.Draft:
        return organising.Draft(**self.draft_fields())


class RosterForm(forms.Form):
    file = forms.FileField(
        label="Roster",
        allow_empty_file=True,
        help_text="A CSV file or a workbook, with a column of names, e-mail addresses or IDs. You "
        "see what will change before anything is imported.",
    )


class PracticeForm(ZonedForm):
    starts_at = WallTimeField(label="Start", required=False, help_text="Empty means now.")
    repeat = repeat_field()
    field_order = ["starts_at"]


class ExtensionForm(ZonedForm):
    until = WallTimeField(label="New deadline")
    field_order = ["until"]


class DisqualificationForm(forms.Form):
    reason = forms.CharField(max_length=200, help_text="The entrant is shown this.")


def managed(request: HttpRequest, pk: int) -> Contest:
    contest = visible(request, pk)
    organising.require_manager(person(request), contest)
    return contest


def _entrant(request: HttpRequest, pk: int, entrant: int) -> Entrant:
    return get_object_or_404(managed(request, pk).entrants, pk=entrant)


@login_required
def new(request: HttpRequest) -> HttpResponse:
    organising.require_organiser(person(request))
    form = ContestForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            contest = organising.create(user=person(request), draft=form.draft())
            return redirect("contest-manage", contest.pk)
    return form_page(request, form, "Create a contest", "Create", "contests/form.html")


@login_required
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    contest = managed(request, pk)
    form = ContestForm(draft=organising.as_draft(contest), **sent(request))
    form.fields["game"].disabled = form.fields["private"].disabled = True
    if form.is_valid():
        with refusals_on(form):
            organising.change(user=person(request), contest=contest, draft=form.draft())
            return redirect("contest-manage", pk)
    intro = (
        "Entries are not checked again on new settings, so follow a change with a practice round. "
        "New house bots or deals against them can be chosen even after the final."
    )
    return form_page(request, form, f"Change {contest}", "Save", "contests/form.html", intro=intro)


@login_required
@never_cache
def manage(request: HttpRequest, pk: int) -> HttpResponse:
    contest, form = managed(request, pk), RosterForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            importing.keep_upload(user=person(request), contest=contest, **form.cleaned_data)
            return redirect("contest-roster", pk)
    invitation = reverse("contest-invitation", args=[contest.invitation])
    context = {
        "contest": contest,
        "final": contest.rounds.final(),
        "form": form,
        **_entrant_list(request, contest),
        "invitation": site_address(request) + invitation,
        **_forecast(contest),
        "is_playing": after_deadline.is_under_way(contest),
        "failed_rounds": after_deadline.failed_rounds(contest),
    }
    return render(request, "contests/manage.html", context)


def _forecast(contest: Contest) -> dict[str, object]:
    try:
        return {"forecast": organising.forecast_final(contest)}
    except InputError as obstacle:  # the class has outgrown the limit on games
        return {"obstacle": obstacle}


def _entrant_list(request: HttpRequest, contest: Contest) -> dict[str, object]:
    search, statuses = (
        Search(request, status=entry_states.EntryStatus.choices),
        entry_states.statuses(contest),
    )
    found = grades.gradable(user=person(request), contest=contest)
    if search.words:
        fields = ["name", "members__name", "members__user__username", "bot__name"]
        found = found.filter(pk__in=contest.entrants.filter(matching(search.words, fields)))
    if wanted := search.chosen.get("status"):
        found = found.filter(pk__in=[pk for pk, status in statuses.items() if status == wanted])
    page = page_of(request, found)
    return {
        **search.context(page),
        "grades": grades.grades(page, user=person(request), contest=contest),
        "counts": _counts(statuses),
    }


def _counts(statuses: dict[int, entry_states.EntryStatus]) -> list[tuple[str, int]]:
    return sorted(Counter(status.label for status in statuses.values()).items())


@login_required
def practice(request: HttpRequest, pk: int) -> HttpResponse:
    contest = managed(request, pk)
    form = PracticeForm(initial={"time_zone": contest.time_zone}, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            return redirect(
                organising.schedule_practice(user=person(request), contest=contest, **given)
            )
    intro = "Every working entry plays, with the house bots. Entrants see the results and logs."
    return form_page(request, form, "Schedule a practice round", "Schedule", intro=intro)


@login_required
def close(request: HttpRequest, pk: int) -> HttpResponse:
    contest = managed(request, pk)
    if request.method == "POST":
        with attempt(request, "Entries are closed, and the final starts now."):
            organising.close_now(user=person(request), contest=contest)
        return redirect("contest-manage", pk)
    if contest.is_closed and contest.rounds.final().status not in ("failed", "cancelled"):
        return redirect("contest-manage", pk)
    context = {"contest": contest, "counts": _counts(entry_states.statuses(contest))}
    return render(request, "contests/close.html", context)


@login_required
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    contest = managed(request, pk)
    if request.method == "POST":
        with attempt(request, "Entrants can now see the results."):
            organising.publish(user=person(request), contest=contest)
        return redirect("contest-manage", pk)
    if contest.published_at or (final := contest.rounds.final()).status != "finished":
        return redirect("contest-manage", pk)
    context = {
        "contest": contest,
        "final": final,
        "is_playing": after_deadline.is_under_way(contest),
    }
    return render(request, "contests/publish.html", context)


@login_required
@require_POST
def replace_invitation(request: HttpRequest, pk: int) -> HttpResponse:
    with attempt(request, "The old invitation no longer works."):
        organising.replace_invitation(user=person(request), contest=managed(request, pk))
    return redirect("contest-manage", pk)


@login_required
def extend(request: HttpRequest, pk: int, entrant: int) -> HttpResponse:
    found = _entrant(request, pk, entrant)
    initial = {"time_zone": found.contest.time_zone, "until": found.deadline}
    form = ExtensionForm(initial=initial, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            entrants.extend(user=person(request), entrant=found, until=form.cleaned_data["until"])
            return redirect("contest-manage", pk)
    intro = (
        "The final does not wait. A version uploaded in the extra time plays against the final's "
        "entries when that time is up, and changes no one else's result."
    )
    return form_page(request, form, f"More time for {found}", "Extend", intro=intro)


@login_required
def disqualify(request: HttpRequest, pk: int, entrant: int) -> HttpResponse:
    found, form = _entrant(request, pk, entrant), DisqualificationForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            entrants.disqualify(user=person(request), entrant=found, **form.cleaned_data)
            return redirect("contest-manage", pk)
    intro = "The standings are refitted without it. You can undo this."
    return form_page(request, form, f"Disqualify {found}", "Disqualify", intro=intro)


@login_required
@require_POST
def reinstate(request: HttpRequest, pk: int, entrant: int) -> HttpResponse:
    found = _entrant(request, pk, entrant)
    with attempt(request, f"{found} is back in."):
        entrants.reinstate(user=person(request), entrant=found)
    return redirect("contest-manage", pk)


@login_required
@require_POST
def remove(request: HttpRequest, pk: int, entrant: int) -> HttpResponse:
    found = _entrant(request, pk, entrant)
    with attempt(request, f"{found} has been removed."):
        entrants.remove(user=person(request), entrant=found)
    return redirect("contest-manage", pk)


@login_required
@require_POST
def reissue_link(request: HttpRequest, pk: int, member: int) -> HttpResponse:
    found = get_object_or_404(managed(request, pk).members, pk=member)
    with attempt(request, "Any earlier link no longer works."):
        link = site_address(request) + sign_in_links.reissue_link(
            user=person(request), member=found
        )
        show_secret(request, f"Send this to {found}. It works once, within 30 days.", link)
    return redirect("contest-manage", pk)
