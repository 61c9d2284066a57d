"""Form parts that several pages share."""

import json
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from arena.models import Tournament
from arena.services.accounts import passwords
from arena.services.common import times
from arena.services.common.match_settings import MatchSettingsDraft
from arena.web.common.actions import person, refusals_on
from engine.games import BUILT_IN, GAMES, find_game
from engine.limits import LEAST_CPU_SECONDS, MOST_CPU_SECONDS
from engine.options import Option


def game_choices() -> list[tuple[str, str]]:
    return [(game.name, game.title) for game in GAMES.values()]


class ConfirmedForm(forms.Form):
    """A form that asks for the password, for acts that an unattended browser must not allow."""

    password = forms.CharField(
        label="Your password", required=False, strip=False, widget=forms.PasswordInput
    )

    def __init__(self, request: HttpRequest, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.request = request
        if passwords.has_just_signed_in(request):
            self.fields["password"].help_text = "You have just signed in, so this can stay empty."
            if not person(request).has_usable_password():
                del self.fields["password"]

    def clean(self) -> None:
        with refusals_on(self):
            password = self.cleaned_data.get("password", "")
            passwords.check_password_or_fresh_sign_in(self.request, person(self.request), password)


class DescriptionField(forms.CharField):
    widget = forms.Textarea({"rows": 6})

    def __init__(self) -> None:
        advice = "In Markdown: # Heading, **bold**, `code`, [a link](https://…), lists and tables."
        super().__init__(required=False, strip=False, help_text=advice)


class WallTimeField(forms.DateTimeField):
    saved: datetime | None = None
    widget = forms.DateTimeInput({"type": "datetime-local"})

    def to_python(self, value: Any) -> datetime | None:
        # The text has no seconds, nor which of two equal times it is, so left alone it would move.
        if self.saved and value == _wall_time(self.saved):
            return self.saved
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            raise forms.ValidationError(
                f"The clocks change then in {timezone.get_current_timezone_name()}, so this time "
                "happens twice or not at all. Choose another, or give it in UTC."
            ) from None


class ZonedForm(forms.Form):
    """Reads and shows its times in the zone that is chosen on the form itself."""

    time_zone = forms.ChoiceField(
        choices=lambda: [("", "Choose…"), *((name, name) for name in times.zone_names())],
        required=False,
        error_messages={"invalid_choice": "That time zone is not known here. Choose another."},
    )

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        if zone := self.initial.get("time_zone"):
            for name, value in self.initial.items():
                if isinstance(field := self.fields.get(name), WallTimeField) and value:
                    field.saved, self.initial[name] = value, _wall_time(value, ZoneInfo(zone))

    def full_clean(self) -> None:
        zone = self.data.get("time_zone")
        with timezone.override(zone if zone in times.zone_names() else "UTC"):
            super().full_clean()

    def clean_time_zone(self) -> str:
        """Asks for the zone wherever it matters. A script that sends no such field means UTC."""
        timed = [name for name, field in self.fields.items() if isinstance(field, WallTimeField)]
        matters = any(self.data.get(name) for name in [*timed, "repeat"])
        if matters and self.data.get("time_zone") == "":
            raise forms.ValidationError("Choose the time zone that you mean.")
        return self.cleaned_data["time_zone"] or "UTC"


class StartForm(ZonedForm):
    starts_at = WallTimeField(label="Start", required=False, help_text="Empty means now.")
    repeat = forms.ChoiceField(choices=[("", "Once"), *Tournament.Repeat.choices], required=False)
    field_order = ["starts_at"]


class MatchSettingsForm(ZonedForm):
    """Has every game's options. The page shows, and the form reads, only the chosen game's."""

    name = forms.CharField(max_length=100)
    description = DescriptionField()
    game = forms.ChoiceField(choices=game_choices)
    seats = forms.IntegerField(label="Seats at a table", initial=2, min_value=2, required=False)
    deals = forms.IntegerField(
        label="Deals per table",
        initial=10,
        min_value=1,
        max_value=10**9,
        help_text="Each deal is played once per seat, so every bot gets the same cards.",
    )
    time_limit = forms.FloatField(
        label="CPU seconds per bot per game",
        initial=lambda: settings.ARENA_LIMITS.play.cpu_seconds,
        min_value=LEAST_CPU_SECONDS,
        max_value=MOST_CPU_SECONDS,
        required=False,
    )

    def __init__(self, *, draft: MatchSettingsDraft | None = None, **arguments: Any) -> None:
        if draft:
            find_game(draft.game)  # or the form would quietly offer another game in its place
            options = {
                _field_name(draft.game, name): value for name, value in draft.options.items()
            }
            arguments["initial"] = vars(draft) | options
        super().__init__(**arguments)
        tables = {name: list(game.seats) for name, game in GAMES.items()}
        self.fields["seats"].widget.attrs["data-seats"] = json.dumps(tables)
        self.option_names = []
        for game in GAMES.values():
            for option in game.options:
                self.option_names.append(name := _field_name(game.name, option.name))
                self.fields[name] = option_field(option)
                self.fields[name].widget.attrs["data-game"] = game.name

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.option_names]

    def draft_fields(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        options = {name: values.pop(name) for name in self.option_names}
        game = GAMES[values["game"]]
        chosen = {each.name: options[_field_name(game.name, each.name)] for each in game.options}
        values["options"] = {name: value for name, value in chosen.items() if value is not None}
        return values


def _field_name(game: str, option: str) -> str:
    """The name of an option's field. A plug-in's has a dash, so it can be no other field's."""
    return f"{game}_{option}" if game in BUILT_IN else f"{game}-{option}"


def _wall_time(moment: datetime, zone: ZoneInfo | None = None) -> str:
    return timezone.localtime(moment, zone).strftime("%Y-%m-%dT%H:%M")


def option_field(option: Option) -> forms.Field:
    common: dict[str, Any] = {
        "label": option.label,
        "initial": option.default,
        "help_text": option.help,
    }
    if option.menu:
        return forms.TypedChoiceField(
            choices=[(value, option.text(value)) for value in option.menu],
            coerce={str(value): value for value in option.menu}.__getitem__,
            empty_value=None,
            required=False,
            **common,
        )
    return forms.IntegerField(
        min_value=option.least, max_value=option.greatest, required=False, **common
    )
