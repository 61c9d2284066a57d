"""The pages on which the staff rule on one entrant, and the record of their rulings."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from arena.models import Entrant, Ruling
from arena.services.contests import rulings
from arena.web.common.actions import attempt, form_page, person, refusals_on, sent
from arena.web.common.lists import searched
from arena.web.contests.forms import DisqualificationForm, ExtensionForm
from arena.web.contests.organiser_pages import managed, staffed


def _entrant(request: HttpRequest, pk: int, entrant: int) -> Entrant:
    return get_object_or_404(managed(request, pk).entrants, pk=entrant)


@login_required
def index(request: HttpRequest, pk: int) -> HttpResponse:
    contest = staffed(request, pk)
    recorded = rulings.recorded(user=person(request), contest=contest)
    context = searched(request, recorded, ["about", "by__username"], kind=Ruling.Kind.choices)
    return render(request, "contests/rulings.html", {"contest": contest, **context})


@login_required
def extend(request: HttpRequest, pk: int, entrant: int) -> HttpResponse:
    found = get_object_or_404(staffed(request, pk).entrants, pk=entrant)
    initial = {"time_zone": found.contest.time_zone, "until": found.deadline}
    form = ExtensionForm(initial=initial, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            rulings.extend(user=person(request), entrant=found, until=form.cleaned_data["until"])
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
            rulings.disqualify(user=person(request), entrant=found, **form.cleaned_data)
            return redirect("contest-manage", pk)
    intro = "The standings are refitted without it. You can undo this."
    return form_page(request, form, f"Disqualify {found}", "Disqualify", intro=intro)


@login_required
@require_POST
def reinstate(request: HttpRequest, pk: int, entrant: int) -> HttpResponse:
    found = _entrant(request, pk, entrant)
    with attempt(request, f"{found} is back in."):
        rulings.reinstate(user=person(request), entrant=found)
    return redirect("contest-manage", pk)


@login_required
@require_POST
def remove(request: HttpRequest, pk: int, entrant: int) -> HttpResponse:
    found = _entrant(request, pk, entrant)
    with attempt(request, f"{found} has been removed."):
        rulings.remove(user=person(request), entrant=found)
    return redirect("contest-manage", pk)
