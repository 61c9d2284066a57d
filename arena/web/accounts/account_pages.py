"""Signing up, one-time links, and the account page."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import auth
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import PasswordResetConfirmView
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.html import escape
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.models import OneTimeLink, User
from arena.services.accounts import links, passwords, removed_names, signups, tokens
from arena.services.accounts.sign_on import identities
from arena.services.common.refusals import about
from arena.services.operations import account_deletion
from arena.site_address import site_address
from arena.web.accounts.sign_on_pages import sign_on_in_place_of_password
from arena.web.accounts.signing_in import BACKEND, next_page
from arena.web.accounts.throttling import client_site
from arena.web.common.actions import attempt, form_page, person, refusals_on, sent, show_secret
from arena.web.common.errors import error_response
from arena.web.common.fields import ConfirmedForm
from arena.web.common.lists import page_of

_PASSWORD_HELP = "At least 8 characters, and not a common password or one like your name."


class SignUpForm(auth_forms.BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": auth_forms.UsernameField}
        help_texts = {
            "username": "Shown beside your bots outside contests. Letters, digits and @.+-_ only.",
            "email": "Optional, and used only if you forget your password.",
        }

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        _shorten_password_help(self, "password")
        if not settings.ARENA_SENDS_MAIL:
            del self.fields["email"]


class EmailForm(forms.Form):
    email = forms.EmailField(
        required=False, max_length=254, help_text="Used only if you forget your password."
    )
    # Or a browser left signed in would give away the account, through a reset.
    password = forms.CharField(label="Your password", strip=False, widget=forms.PasswordInput)


class ForgottenPasswordForm(forms.Form):
    email = forms.EmailField(max_length=254)


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, user: User, **arguments: Any) -> None:
        super().__init__(user, **arguments)
        _shorten_password_help(self, "new_password")

    def save(self, commit: bool = True) -> User:
        user: User = super().save(commit=False)
        return passwords.reset_password(user) if commit else user


class ChangePasswordForm(auth_forms.PasswordChangeForm):
    revoke_tokens = forms.BooleanField(label="Revoke my API tokens", initial=True, required=False)
    disconnect = forms.BooleanField(label="Disconnect single sign-on", initial=True, required=False)

    def __init__(self, request: HttpRequest) -> None:
        user = person(request)
        super().__init__(user, **sent(request))
        self.request = request
        _shorten_password_help(self, "new_password")
        if sign_on := identities.of(user):
            whose = sign_on.address or sign_on.subject
            self.fields["disconnect"].help_text = escape(f"Untick this if {whose} is you.")
        else:
            del self.fields["disconnect"]
        if _has_confirmed_without_password(request):  # so this is a first password
            self.fields = {name: self.fields[name] for name in ("new_password1", "new_password2")}

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        with refusals_on(self), about("old_password"):
            passwords.check_password(self.request, person(self.request), password)
        return password


class TokenForm(forms.Form):
    label = forms.CharField(label="New token's label", max_length=60, initial="my computer")


class DeleteAccountForm(ConfirmedForm):
    name = forms.CharField(label="Type your user name to confirm")
    field_order = ["name"]


def _has_confirmed_without_password(request: HttpRequest) -> bool:
    return not person(request).has_usable_password() and passwords.has_just_signed_in(request)


def _shorten_password_help(form: forms.BaseForm, prefix: str) -> None:
    form.fields[f"{prefix}1"].help_text, form.fields[f"{prefix}2"].help_text = _PASSWORD_HELP, ""


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    following = next_page(request)
    if not signups.is_allowed(following):
        raise PermissionDenied("This arena is by invitation. Ask its organiser for a link.")
    form = SignUpForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            user = signups.sign_up(form.save(commit=False), network=client_site(request))
            auth.login(request, user, BACKEND)
            return redirect(following)
    page = form_page(request, form, "Sign up", "Sign up", "accounts/sign_up.html", next=following)
    if form.has_error(NON_FIELD_ERRORS, "429"):
        page.status_code = 429
    return page


@never_cache
def link(request: HttpRequest, token: str) -> HttpResponse:
    """The page of a one-time link. Only its form spends it, since mail scanners open links."""
    found = links.find(token)
    if found is None:
        return error_response(request, 404, links.SPENT)
    form: Any
    if found.user:
        form = NewPasswordForm(found.user, **sent(request))
        title = f"Choose a password for {found.user}"
    else:
        form = SignUpForm(**sent(request))
        is_first = found.purpose == OneTimeLink.Purpose.FIRST_ADMINISTRATOR
        title = "Become the first administrator" if is_first else "Sign up"
    if form.is_valid():
        with refusals_on(form):
            user = links.redeem(found, form.save(commit=False))
            auth.login(request, user, BACKEND)
            if student := user.enrolments.current().last():
                return redirect(student.course)
            member = user.memberships.current().last()
            return redirect(member.contest if member else "home")
    return form_page(request, form, title, "Save and sign in")


def forgotten_password(request: HttpRequest) -> HttpResponse:
    if not settings.ARENA_SENDS_MAIL:
        return render(request, "accounts/no_mail.html")
    form = ForgottenPasswordForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            links.mail_reset_links(form.cleaned_data["email"])
            return render(request, "accounts/mail_sent.html")
    return form_page(request, form, "Forgotten password", "Send me a link")


reset_password = PasswordResetConfirmView.as_view(
    form_class=NewPasswordForm,
    template_name="accounts/reset.html",
    post_reset_login=True,
    post_reset_login_backend=BACKEND,
    success_url=reverse_lazy("home"),
    extra_context={"title": "Choose a new password", "button": "Save and sign in"},
)


@login_required
@sign_on_in_place_of_password
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(request)
    if form.is_valid():
        with attempt(request, "Your password is changed, and other browsers are signed out."):
            user = passwords.save_password(form.save(commit=False))
            if form.cleaned_data.get("revoke_tokens"):
                tokens.revoke_tokens(user)
            if form.cleaned_data.get("disconnect"):
                identities.disconnect(user)
            auth.update_session_auth_hash(request, user)
        return redirect("account")
    if "old_password" not in form.fields:
        return form_page(request, form, "Choose a password", "Save")
    return form_page(request, form, "Change your password", "Change it")


@login_required
@sign_on_in_place_of_password
def change_email(request: HttpRequest) -> HttpResponse:
    user = person(request)
    form = EmailForm(initial={"email": user.email}, **sent(request))
    if _has_confirmed_without_password(request):
        del form.fields["password"]
    if form.is_valid():
        with refusals_on(form):
            if "password" in form.fields:
                passwords.check_password(request, user, form.cleaned_data["password"])
            User.objects.filter(pk=user.pk).update(email=form.cleaned_data["email"])
            return redirect("account")
    return form_page(request, form, "Your e-mail address", "Save")


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user, form = person(request), TokenForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            _, key = tokens.issue_own_token(user=user, **form.cleaned_data)
            show_secret(request, "Copy this token now. It cannot be shown again.", key)
            return redirect("account")
    context = {"form": form, "tokens": user.tokens.all(), "mail": settings.ARENA_SENDS_MAIL}
    context["sign_on"] = identities.of(user)
    context["renamings"] = page_of(request, removed_names.of_owner(user), "history", 10)
    return render(request, "accounts/account.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    with attempt(request, "The token no longer works."):
        get_object_or_404(person(request).tokens, pk=pk).delete()
    return redirect("account")


@login_required
@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    link = site_address(request) + links.invite(person(request))
    show_secret(request, "Send this invitation to one person. It works once, within 30 days.", link)
    return redirect("account")


@login_required
@sign_on_in_place_of_password
def delete_account(request: HttpRequest) -> HttpResponse:
    user, form = person(request), DeleteAccountForm(request, **sent(request))
    if form.is_valid() and form.cleaned_data["name"] != user.username:
        form.add_error("name", f"Type {user.username} exactly.")
    if form.is_valid():
        with refusals_on(form):
            account_deletion.delete_account(user)
            auth.logout(request)
            return redirect("home")
    intro = (
        "Your account, and the source and consoles of all your bots, are deleted for good. Their "
        "games stay, without your name, since they are other people's results too. Your row stays "
        "on the grade sheet of any contest that you joined."
    )
    return form_page(
        request, form, "Delete your account?", "Delete it", intro=intro, signs_out=True
    )
