"""Signing in through the provider, and connecting an account to it.

Only links lead to the provider. The content policy lets no form end on another site, not even by
a redirect.
"""

import time
from collections.abc import Callable
from dataclasses import astuple
from functools import wraps
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from arena.models import User
from arena.services.accounts import passwords
from arena.services.accounts.sign_on import identities, listed_rows, provider
from arena.services.accounts.sign_on.provider import Identity
from arena.services.common.refusals import RefusalError
from arena.web.accounts.signing_in import BACKEND, next_page
from arena.web.accounts.throttling import client_site
from arena.web.common.actions import form_page, person, refusals_on, sent
from arena.web.common.fields import ConfirmedForm

View = Callable[[HttpRequest], HttpResponse]

_NEWCOMER = "sign-on newcomer"  # in the session: who has come back, and has no account yet
_NEWCOMER_SECONDS = 10 * 60


def _if_configured(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if settings.ARENA_SIGN_ON is None:
            raise Http404
        return view(request)

    return never_cache(checked)


def sign_on_in_place_of_password(view: View) -> View:
    """For a page that asks for the password: someone who has none signs in afresh first."""

    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        user = person(request)
        can_confirm = user.has_usable_password() or passwords.has_just_signed_in(request)
        if can_confirm or not identities.of(user):
            return view(request)
        return render(request, "accounts/sign_on_again.html", {"next": request.path})

    return checked


@_if_configured
@require_GET
def start(request: HttpRequest) -> HttpResponse:
    following = next_page(request)
    if request.get_host() != settings.ARENA_PUBLIC_URL.partition("://")[2] and (
        "moved" not in request.GET  # behind a proxy that rewrites the host, it never matches
    ):
        # The provider returns to the public address, which would not get this session's cookie.
        query = urlencode({"next": following, "moved": 1})
        return HttpResponseRedirect(f"{settings.ARENA_PUBLIC_URL}{request.path}?{query}")
    try:
        return HttpResponseRedirect(provider.begin(request, following))
    except RefusalError as refusal:
        return _turned_back(request, str(refusal), following)


@_if_configured
@require_GET
def come_back(request: HttpRequest) -> HttpResponse:
    following = provider.awaited_page(request) or "/"
    request.session.pop(_NEWCOMER, None)
    try:
        identity = provider.finish(request)
        user = identities.recognise(identity)
    except RefusalError as refusal:
        return _turned_back(request, str(refusal), following)
    if user is None:
        request.session.cycle_key()  # since this session can now make the person's account
        request.session[_NEWCOMER] = [astuple(identity), following, time.time()]
        return redirect("sign-on-first")
    if request.user.is_authenticated and request.user != user:
        problem = (
            f"That sign-on belongs to the account {user}. To open that one, sign out first. To "
            "connect this one instead, delete or disconnect that one."
        )
        return _turned_back(request, problem, following)
    return _signed_in(request, user, following)


@_if_configured
def first_time(request: HttpRequest) -> HttpResponse:
    """Asks whether a newcomer has an account already, so that nobody ends with two."""
    who, following, since = request.session.get(_NEWCOMER, (None, "/", 0))
    if time.time() - since > _NEWCOMER_SECONDS:
        return _turned_back(request, "That sign-in is finished or too old. Try again.", following)
    identity = Identity(*who)
    if request.user.is_authenticated:
        return _connect_own_account(request, identity, following)
    wants_new = "new" in request.POST
    new = Form(request.POST if wants_new else None)
    existing = AuthenticationForm(request, **({} if wants_new else sent(request)))
    existing.fields["username"].widget.attrs["autofocus"] = False
    if new.is_valid():
        with refusals_on(new):
            network = client_site(request)
            user = identities.first_account(identity, next_page=following, network=network)
            messages.success(request, f"Welcome. Other people here see you as {user.public_name}.")
            return _signed_in(request, user, following)
    if existing.is_valid():
        with refusals_on(existing):
            return _connect(request, existing.get_user(), identity, following)
    context = {
        "new": new,
        "form": existing,
        "address": identity.address,
        "may_have_account": identities.may_have_account(identity, following),
        "has_password": listed_rows.has_account_with_password(identity.address),
    }
    return render(request, "accounts/sign_on_first.html", context)


@_if_configured
@login_required
def disconnect(request: HttpRequest) -> HttpResponse:
    user, name = person(request), provider.configured().name
    if not user.has_usable_password():
        messages.error(request, "Choose a password first, or you would have no way to sign in.")
        return redirect("account")
    form = ConfirmedForm(request, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            identities.disconnect(user)
            messages.success(request, f"{name} no longer opens this account.")
            return redirect("account")
    intro = "You will sign in with your user name and password. You can connect again later."
    return form_page(request, form, f"Disconnect {name}?", "Disconnect", intro=intro)


def _connect_own_account(request: HttpRequest, identity: Identity, following: str) -> HttpResponse:
    user = person(request)
    if not user.has_usable_password() and identities.of(user):
        del request.session[_NEWCOMER]
        problem = "You signed in there as someone other than this account's owner. Try again."
        return _turned_back(request, problem, following)
    form = ConfirmedForm(request, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            return _connect(request, user, identity, following)
    title = f"Connect {provider.configured().name} to {user}?"
    template = "accounts/sign_on_connect.html"
    return form_page(request, form, title, "Connect", template, address=identity.address)


def _connect(request: HttpRequest, user: User, identity: Identity, following: str) -> HttpResponse:
    response = _signed_in(request, identities.connect(user, identity), following)
    messages.success(request, f"From now on, sign in with {provider.configured().name}.")
    return response


def _signed_in(request: HttpRequest, user: User, following: str) -> HttpResponse:
    request.session.pop(_NEWCOMER, None)
    auth.login(request, user, BACKEND)
    return HttpResponseRedirect(following)


def _turned_back(request: HttpRequest, problem: str, following: str) -> HttpResponse:
    """Shows the problem on a page from which to try again."""
    messages.error(request, problem)
    if request.user.is_authenticated:
        return redirect("account")
    return redirect(f"{reverse('sign-in')}?{urlencode({'next': following})}")
