"""A person's public profile."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from arena.services.profiles import public_profiles
from arena.web.common.lists import page_of

_ROWS = 20


def profile(request: HttpRequest, name: str) -> HttpResponse:
    user = public_profiles.find(name, request.user)
    if user is None:
        raise Http404
    is_own = user.pk == request.user.pk
    context = {
        "profile": public_profiles.summary(user),
        "is_own": is_own,
        "is_private": is_own and public_profiles.is_private(user),
        "bots": page_of(request, public_profiles.bots_of(user), "bots", _ROWS),
        "results": page_of(request, public_profiles.results_of(user), "results", _ROWS),
    }
    return render(request, "profiles/profile.html", context)
