"""Django's admin. Fields are listed by name, so that no seed, source or console can show."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.contrib.auth.models import Group
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from arena.models import HOUSE, ApiToken, Bot, Contest, Match, Tournament, User, Version
from arena.responses import site_address
from arena.services import accounts, deletion, links, tournaments
from arena.web.actions import PAGE_SIZE, attempt, person
from engine.games import GAMES

admin.site.site_header = admin.site.site_title = "Card Bot Arena"
admin.site.unregister(Group)


class _PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> User:
        return accounts.save_password(super().save(commit=False))


class _GameFilter(admin.AllValuesFieldListFilter):
    """Django would read every row to find which games there are."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.lookup_choices: Any = list(GAMES)


_GAME = ("game", _GameFilter)


class _ListedFiltersOnly(admin.ModelAdmin[Any]):
    list_per_page = PAGE_SIZE
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django filters by any field, so `?seed__startswith=` would spell a seed out."""
        names = ["game" if listed == _GAME else listed for listed in self.list_filter]
        return lookup in [f"{name}{how}" for name in names for how in ("", "__exact")]


@admin.register(User)
class UserAdmin(_ListedFiltersOnly, DjangoUserAdmin[User]):
    list_display = ["username", "is_organiser", "is_superuser", "is_active", "date_joined"]
    list_filter = ["is_organiser", "is_superuser", "is_active"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email"]}),
        ("Rights", {"fields": ["is_active", "is_organiser", "is_superuser"]}),
    ]
    change_password_form = _PasswordForm
    actions = ["issue_password_links", "delete_accounts"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(username=HOUSE)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser  # there is one kind of administrator
        super().save_model(request, obj, form, change)
        if {"is_organiser", "is_superuser"} & set(form.changed_data):
            accounts.withdraw_link(obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # Django's own deletion would leave the bots' source behind

    @admin.action(description="Give one-time links to choose a new password")
    def issue_password_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            link = site_address(request) + links.issue(links.Purpose.PASSWORD, user)
            self.message_user(request, f"Send {user} this link: {link}")

    @admin.action(description="Delete deactivated accounts and their bots' source, for good")
    def delete_accounts(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if user.is_active:  # two steps, since the action has no page of confirmation
                self.message_user(request, f"Deactivate {user} first.", "warning")
                continue
            with attempt(request, f"{user} has been deleted."):
                deletion.delete_account(user)


class _ReadOnly(_ListedFiltersOnly):
    """Changes go through the services, which keep the rules."""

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
    def cancel(self, request: HttpRequest, selected: QuerySet[Tournament]) -> None:
        for tournament in selected:
            with attempt(request, f"{tournament} is cancelled."):
                tournaments.cancel(user=person(request), tournament=tournament)


@admin.register(Match)
class MatchAdmin(_ReadOnly):
    list_display = ["id", "tournament", "game", "seats", "status", "attempt", "last_failure"]
    details = ["deals", "options", "rated", "finished_at", "seconds"]
    list_filter = ["status", _GAME]
    list_select_related = ["tournament"]
