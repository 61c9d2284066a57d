"""The pages on which a contest's staff look for copied code."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from arena.services.copying import comparing, pairs
from arena.web.common.actions import attempt, person
from arena.web.common.lists import page_of
from arena.web.contests.entrant_pages import visible


@login_required
@never_cache
def index(request: HttpRequest, pk: int) -> HttpResponse:
    user, contest = person(request), visible(request, pk)
    if request.method == "POST":
        with attempt(request, "The entries are being compared."):
            comparing.compare_now(user=user, contest=contest)
        return redirect("contest-copying", pk)
    comparison = pairs.comparison_of(user=user, contest=contest)
    page = page_of(request, pairs.listed(user=user, contest=contest))
    context = {
        "contest": contest,
        "comparison": comparison,
        "partly_read": pairs.partly_read(comparison),
        "page": page,
        "pairs": pairs.as_seen_by(user, page),
    }
    return render(request, "copying/list.html", context)


@login_required
@never_cache
def side_by_side(request: HttpRequest, pk: int, pair: int) -> HttpResponse:
    user, contest = person(request), visible(request, pk)
    found = get_object_or_404(pairs.listed(user=user, contest=contest), pk=pair)
    seen, files = pairs.side_by_side(user, found)
    context = {"contest": contest, "sides": zip((seen.entry, seen.other), files, strict=True)}
    return render(request, "copying/pair.html", context)
