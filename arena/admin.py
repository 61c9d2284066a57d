"""Django's admin. Fields are listed by name, so that no seed, source or console can show."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.generic import RedirectView

from arena.models import HOUSE, ApiToken, Bot, Contest, Match, Tournament, User, Version
from arena.services.accounts import links, passwords, users
from arena.services.common.refusals import about
from arena.services.operations import account_deletion
from arena.services.tournaments import scheduling
from arena.site_address import site_address
from arena.web.common.actions import attempt, person, refusals_on
from arena.web.common.fields import ConfirmedForm
from arena.web.common.lists import PAGE_SIZE, matching, words_of
from engine.games import GAMES

admin.site.site_header = admin.site.site_title = "Card Bot Arena"
admin.site.unregister(Group)
# The site's own page counts wrong guesses, and offers to revoke the API tokens.
admin.site.password_change = RedirectView.as_view(pattern_name="change-password")  # type: ignore[method-assign, assignment]


class _NewUserForm(auth_forms.AdminUserCreationForm):  # type: ignore[type-arg]
    def clean_username(self) -> Any:
        """Skips Django's check for names that are alike, since `User.clean` has the rule."""
        return self.cleaned_data["username"]


class _UserForm(auth_forms.UserChangeForm[User]):
    def clean(self) -> None:
        super().clean()
        if not (self.cleaned_data["is_superuser"] and self.cleaned_data["is_active"]):
            with refusals_on(self):
                users.check_not_last_administrator(self.instance)


class _PasswordForm(auth_forms.AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        if not self.cleaned_data["set_usable_password"]:
            with refusals_on(self), about("usable_password"), transaction.atomic():
                users.check_not_last_administrator(self.user)

    def save(self, commit: bool = True) -> User:
        return passwords.reset_password(super().save(commit=False))


def _answer(request: HttpRequest) -> dict[str, Any]:
    """The arguments that bind an action's question, once it is answered. A list sends `index`."""
    return {} if "index" in request.POST else {"data": request.POST}


def _question(
    request: HttpRequest, template: str, title: str, rows: QuerySet[Any], form: forms.Form
) -> HttpResponse:
    context = {"title": title, "rows": rows, "form": form}
    return render(request, template, admin.site.each_context(request) | context)


class _GameFilter(admin.AllValuesFieldListFilter):
    """Offers the known games. Django's filter would read every row to find them."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.lookup_choices: Any = list(GAMES)


_GAME = ("game", _GameFilter)


class _ListedFiltersOnly(admin.ModelAdmin[Any]):
    list_per_page = PAGE_SIZE
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only the listed filters, or `?seed__startswith=` would spell a seed out."""
        names = ["game" if listed == _GAME else listed for listed in self.list_filter]
        return lookup in [f"{name}{how}" for name in names for how in ("", "__exact")]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """Searches as the site does, so that user names follow the same rule."""
        words = words_of(search_term) if self.search_fields else []
        return queryset.filter(matching(words, self.search_fields)), False


@admin.register(User)
class UserAdmin(_ListedFiltersOnly, DjangoUserAdmin[User]):
    list_display = [
        "username",
        "pseudonym",
        "is_organiser",
        "is_superuser",
        "is_active",
        "date_joined",
    ]
    list_filter = ["is_organiser", "is_superuser", "is_active"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email"]}),
        ("Shown to others", {"fields": ["pseudonym", "pseudonymous"]}),
        ("Rights", {"fields": ["is_active", "is_organiser", "is_superuser"]}),
    ]
    readonly_fields = ["pseudonym", "pseudonymous"]
    search_fields = ["username", "pseudonym", "email"]
    form, add_form, change_password_form = _UserForm, _NewUserForm, _PasswordForm
    actions = ["issue_password_links", "delete_accounts"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(username=HOUSE)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser  # there is one kind of administrator
        super().save_model(request, obj, form, change)
        if {"is_organiser", "is_superuser"} & set(form.changed_data):
            users.withdraw_link(obj)
        scheduling.stop_series_of_deactivated()

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # Django's own deletion would leave the bots' source behind

    @admin.action(description="Give one-time links to choose a new password")
    def issue_password_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            link = site_address(request) + links.issue(links.Purpose.PASSWORD, user)
            self.message_user(request, f"Send {user} this link: {link}")

    @admin.action(description="Delete deactivated accounts and their bots' source, for good")
    def delete_accounts(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        form = ConfirmedForm(request, **_answer(request))
        if not form.is_valid():
            return _question(request, "admin/ask_to_delete.html", "Delete accounts?", users, form)
        for user in users:
            if user.is_active:
                self.message_user(request, f"Deactivate {user} first.", "warning")
                continue
            with attempt(request, f"{user} has been deleted."):
                account_deletion.delete_account(user)
        return None


class _ReadOnly(_ListedFiltersOnly):
    """An admin page that only shows. Changes go through the services, which keep the rules."""

    details: list[str] = []

    def get_fields(self, request: HttpRequest, obj: Model | None = None) -> Any:
        return [*self.list_display, *self.details]

    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


@admin.register(ApiToken)
class ApiTokenAdmin(_ReadOnly):
    list_display = ["prefix", "user", "label", "created_at"]
    search_fields = ["user__username"]

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.is_superuser


@admin.register(Bot)
class BotAdmin(_ReadOnly):
    list_display = ["name", "game", "owner", "contest", "retired", "deleted", "created_at"]
    list_filter = [_GAME, "retired", "deleted"]
    list_select_related = ["owner", "contest"]
    search_fields = ["name", "owner__username"]


@admin.register(Version)
class VersionAdmin(_ReadOnly):
    list_display = ["bot", "number", "status", "created_at", "attempt", "last_failure"]
    list_filter = ["status"]


@admin.register(Contest)
class ContestAdmin(_ReadOnly):
    list_display = ["name", "organiser", "game", "private", "deadline", "published_at"]
    list_select_related = ["organiser"]
    search_fields = ["name"]


@admin.register(Tournament)
class TournamentAdmin(_ReadOnly):
    list_display = ["name", "kind", "creator", "game", "status", "games_played", "games_total"]
    details = ["seats", "deals", "options", "starts_at", "unrated_because", "problem"]
    list_filter = ["status", "kind", _GAME]
    list_select_related = ["creator"]
    search_fields = ["name"]
    actions = ["cancel"]

    @admin.action(description="Cancel")
    def cancel(self, request: HttpRequest, selected: QuerySet[Tournament]) -> HttpResponse | None:
        if not (form := forms.Form(**_answer(request))).is_valid():
            return _question(request, "admin/ask_to_cancel.html", "Cancel these?", selected, form)
        for tournament in selected:
            with attempt(request, f"{tournament} is cancelled."):
                scheduling.cancel(user=person(request), tournament=tournament)
        return None


@admin.register(Match)
class MatchAdmin(_ReadOnly):
    list_display = ["id", "tournament", "game", "seats", "status", "attempt", "last_failure"]
    details = ["deals", "options", "rated", "finished_at", "seconds"]
    list_filter = ["status", _GAME]
    list_select_related = ["tournament"]
