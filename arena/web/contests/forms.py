"""The forms on contests' pages."""

import json
from typing import Any

from django import forms

from arena.models import Course
from arena.models.bots.versions import NAME_LENGTH
from arena.services.contests import life_cycle, rulings
from arena.web.bots.uploading import CodeForm
from arena.web.common.fields import MatchSettingsForm, WallTimeField, ZonedForm
from bots import YARDSTICK, house_bots
from engine.games import GAMES


class EntryForm(CodeForm):
    name = forms.CharField(
        label="Your bot's name",
        max_length=NAME_LENGTH,
        required=False,
        help_text="Others see this. Leave it empty for a neutral one.",
    )
    field_order = ["name"]


class JoinForm(forms.Form):
    team_code = forms.CharField(
        required=False, help_text="From a team-mate who has joined. Leave it empty to start a team."
    )


class TeamCodeForm(forms.Form):
    team_code = forms.CharField(help_text="Your team-mate finds it on this contest's page.")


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
        max_value=life_cycle.LARGEST_TEAM,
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
        max_value=life_cycle.MOST_BENCHMARK_DEALS,
    )
    allows_reviews = forms.BooleanField(
        label="Allow reviews",
        initial=True,
        required=False,
        help_text="A review shows an entry's mistakes, with better moves. Without this, only staff "
        "get reviews of the contest's games and entries.",
    )

    def __init__(self, *, course: Course | None, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.course = course
        games = {name: list(house_bots(name)) for name in GAMES}
        self.fields["benchmarks"].widget.attrs["data-house-bots"] = json.dumps(games)
        if course:
            del self.fields["private"]

    def draft(self) -> life_cycle.Draft:
        return life_cycle.Draft(course=self.course, **self.draft_fields())


class RosterForm(forms.Form):
    file = forms.FileField(
        label="Roster",
        allow_empty_file=True,
        help_text="A CSV file or a workbook, with a column of names, e-mail addresses or IDs. You "
        "see what will change before anything is imported.",
    )


class TeamFileForm(RosterForm):
    file = forms.FileField(
        label="File of teams",
        allow_empty_file=True,
        help_text="A CSV file or a workbook, with a column of names, e-mail addresses or IDs, and "
        "a column called Team. You see what will change first.",
    )


class ExtensionForm(ZonedForm):
    until = WallTimeField(label="New deadline")
    field_order = ["until"]


class DisqualificationForm(forms.Form):
    reason = forms.CharField(
        max_length=rulings.REASON_LENGTH, help_text="The entrant is shown this."
    )
