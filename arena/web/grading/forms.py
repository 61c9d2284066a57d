"""The forms with which a teacher sets milestones, uploads a benchmark bot and sets a grade."""

from decimal import Decimal
from typing import Any

from django import forms

from arena.models import Contest, Milestone
from arena.models.bots.versions import NAME_LENGTH
from arena.models.grading import LEAST_GRADED_DEALS
from arena.services.grading import editing, overrides
from arena.services.grading.editing import Draft, MilestoneDraft
from arena.services.grading.lines import number_text

Kind = Milestone.Kind

_SPARE_ROWS = 3


def _number(label: str, most: Decimal | int | None, advice: str = "") -> forms.DecimalField:
    return forms.DecimalField(
        label=label, required=False, min_value=0, max_value=most, decimal_places=2, help_text=advice
    )


class RegradingForm(forms.Form):
    """Asks for a confirmation if the results are published."""

    def __init__(self, contest: Contest, **arguments: Any) -> None:
        super().__init__(**arguments)
        if contest.published_at:
            label = "Regrade: change grades that entrants have already seen"
            self.fields["regrade"] = forms.BooleanField(label=label, required=False)


class MilestonesForm(RegradingForm):
    works = _number("Points for an entry that works", editing.MOST_POINTS, "It passes its check.")
    rank = _number(
        "Most points for its rank",
        editing.MOST_POINTS,
        "The first in the final gets all of them and the last none, in equal steps.",
    )
    late_percent_per_day = _number("Late penalty, in % per day", 100, "A part of a day is a day.")
    most_late_percent = _number("Largest penalty, in %", 100, "Of the points earned.")
    deals = forms.IntegerField(
        label="Graded deals against each bot",
        help_text=f"At least {LEAST_GRADED_DEALS}. More leave less to luck, and take longer.",
    )

    def __init__(self, contest: Contest, **arguments: Any) -> None:
        saved = editing.as_draft(contest)
        beats = [each for each in saved.milestones if each.kind == Kind.BEATS]
        super().__init__(contest, initial=_initial(saved, beats), **arguments)
        choices = [("", "None"), *((name, name) for name in editing.opponents(contest))]
        self._rows = range(min(len(beats) + _SPARE_ROWS, editing.MOST_MILESTONES))
        for row in self._rows:
            self.fields |= {
                f"opponent{row}": forms.ChoiceField(label="Beats", choices=choices, required=False),
                f"percent{row}": forms.IntegerField(
                    label="% of games", required=False, min_value=1, max_value=100
                ),
                f"points{row}": _number("Points", editing.MOST_POINTS),
            }

    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in _names(row)] for row in self._rows]

    def clean(self) -> None:
        for row in self._rows:
            given = {name: self.cleaned_data.get(name) for name in _names(row)}
            lacking = [name for name, value in given.items() if not value]
            for name in lacking if len(lacking) < len(given) else []:
                if name not in self.errors:
                    self.add_error(name, "Fill this in, or empty the whole row.")

    def draft(self) -> Draft:
        given = self.cleaned_data
        plain = [MilestoneDraft(kind=k, points=given[k]) for k in ("works", "rank") if given[k]]
        rows = ([given[name] for name in _names(row)] for row in self._rows)
        beats = [
            MilestoneDraft(kind=Kind.BEATS, opponent=opponent, percent=percent, points=points)
            for opponent, percent, points in rows
            if opponent
        ]
        names = ("late_percent_per_day", "most_late_percent", "deals")
        terms = {name: given[name] for name in names if given[name] is not None}
        return Draft(milestones=[*plain, *beats], **terms)


def _names(row: int) -> list[str]:
    return [f"opponent{row}", f"percent{row}", f"points{row}"]


def _initial(saved: Draft, beats: list[MilestoneDraft]) -> dict[str, object]:
    values: dict[str, object] = {
        "late_percent_per_day": number_text(saved.late_percent_per_day),
        "most_late_percent": number_text(saved.most_late_percent),
        "deals": saved.deals,
    }
    values |= {each.kind: number_text(each.points) for each in saved.milestones}
    for row, each in enumerate(beats):
        filled = (each.opponent, each.percent, number_text(each.points))
        values |= zip(_names(row), filled, strict=True)
    return values


class SecretBotForm(RegradingForm):
    name = forms.CharField(
        max_length=NAME_LENGTH,
        help_text="Entrants see this name. Use an existing one to replace that bot.",
    )
    file = forms.FileField(
        allow_empty_file=True,  # the service says more about an empty one
        help_text="One .py file, or a zip or .tar.gz with bot.py, helper modules and data files.",
    )


class OverrideForm(forms.Form):
    points = forms.DecimalField(
        min_value=0, decimal_places=2, help_text="The final grade. No penalty is taken from it."
    )
    reason = forms.CharField(
        max_length=overrides.REASON_LENGTH,
        help_text="The entrant sees this once the results are published.",
    )
