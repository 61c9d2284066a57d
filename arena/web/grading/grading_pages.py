"""A contest's grading, as its staff see and change it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.models import Contest, Ruling
from arena.services.contests.entry_status import entrants_with_versions
from arena.services.grading import editing, graded_games, overrides, secret_bots
from arena.services.grading.points import points_for
from arena.services.grading.schemes import scheme_of
from arena.web.bots.uploading import say_if_not_new
from arena.web.common.actions import attempt, form_page, person, refusals_on, sent
from arena.web.common.lists import Search, matching, page_of
from arena.web.contests.organiser_pages import managed, staffed
from arena.web.grading.forms import MilestonesForm, OverrideForm, SecretBotForm


@login_required
@never_cache
def overview(request: HttpRequest, pk: int) -> HttpResponse:
    contest, search = staffed(request, pk), Search(request)
    scheme, found = scheme_of(contest), entrants_with_versions(contest)
    if search.words:
        fields = ["name", "members__name", "members__user__username"]
        found = found.filter(pk__in=contest.entrants.filter(matching(search.words, fields)))
    page = page_of(request, found.prefetch_related("members"))
    bots = secret_bots.listed(user=person(request), contest=contest)
    context = {
        "contest": contest,
        "scheme": scheme,
        "can_change": _can_change(request, contest),
        "secret_bots": bots,
        "is_checking": any(each.newest.status == "pending" for each in bots),
        "backlog": graded_games.backlog(contest),
        "points": points_for(list(page), {contest.pk: scheme}).values(),
        **search.context(page),
    }
    return render(request, "grading/overview.html", context)


@login_required
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    contest = managed(request, pk)
    form = MilestonesForm(contest, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            regrade = form.cleaned_data.get("regrade", False)
            editing.change(
                user=person(request), contest=contest, draft=form.draft(), regrade=regrade
            )
            return redirect("contest-grading", pk)
    title = f"Milestones of {contest}"
    return form_page(request, form, title, "Save", "grading/edit.html", contest=contest)


@login_required
def upload_bot(request: HttpRequest, pk: int) -> HttpResponse:
    contest = managed(request, pk)
    form = SecretBotForm(contest, initial={"name": request.GET.get("name")}, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            stored = secret_bots.submit(user=person(request), contest=contest, **form.cleaned_data)
            say_if_not_new(request, stored)
            return redirect("contest-grading", pk)
    intro = (
        "It is checked like any bot, and can then be a milestone's opponent. Entrants never see "
        "its source or its games. Replacing one measures every entry against it again."
    )
    return form_page(request, form, "Upload a benchmark bot", "Upload", intro=intro)


@login_required
@require_POST
def delete_bot(request: HttpRequest, pk: int, bot: int) -> HttpResponse:
    contest = managed(request, pk)
    found = get_object_or_404(secret_bots.of(contest), pk=bot)
    with attempt(request, f"{found} has been deleted."):
        secret_bots.delete(user=person(request), contest=contest, bot=found)
    return redirect("contest-grading", pk)


@login_required
@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    with attempt(request, "The games that failed are being tried again."):
        graded_games.retry(user=person(request), contest=managed(request, pk))
    return redirect("contest-grading", pk)


@login_required
@never_cache
def entrant_points(request: HttpRequest, pk: int, entrant: int) -> HttpResponse:
    """One entrant's grade, line by line, with the form that sets it by hand."""
    contest = (managed if request.method == "POST" else staffed)(request, pk)
    found = get_object_or_404(entrants_with_versions(contest), pk=entrant)
    form = OverrideForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            overrides.override(user=person(request), entrant=found, **form.cleaned_data)
            messages.success(request, "The grade is set.")
            return redirect("entrant-points", pk, entrant)
    points = points_for([found], {contest.pk: scheme_of(contest)})[found.pk]
    context = {
        "contest": contest,
        "entrant": found,
        "points": points,
        "has_games": any(line.measurement for line in points.lines),
        "form": form if _can_change(request, contest) else None,
        "history": found.rulings.filter(kind=Ruling.Kind.OVERRIDE).select_related("by")[:20],
    }
    return render(request, "grading/entrant.html", context)


@login_required
@require_POST
def withdraw_override(request: HttpRequest, pk: int, entrant: int) -> HttpResponse:
    found = get_object_or_404(managed(request, pk).entrants, pk=entrant)
    with attempt(request, "The milestones decide the grade again."):
        overrides.withdraw(user=person(request), entrant=found)
    return redirect("entrant-points", pk, entrant)


def _can_change(request: HttpRequest, contest: Contest) -> bool:
    return contest.is_managed_by(request.user) and not contest.is_archived
