"""Rule options: what a game offers, and checking what a person asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.errors import InputError, unknown_name

Options = dict[str, int | bool]


@dataclass(frozen=True)
class Option:
    name: str
    default: int
    help: str
    least: int = 0
    greatest: int = 1
    choices: tuple[int, ...] = ()  # if not every number from least to greatest will do

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def menu(self) -> tuple[int, ...]:
        """Every value of an option that picks a variant of the game. Empty for a plain number."""
        return (True, False) if self.is_switch else self.choices

    def text(self, value: int) -> str:
        return ("no", "yes")[value] if self.is_switch else f"{value:,}"

    def check(self, value: object) -> int:
        if self.is_switch:
            if isinstance(value, bool):
                return value
            wanted = "true or false"
        elif self.choices:
            if type(value) is int and value in self.choices:
                return value
            wanted = " or ".join(map(str, self.choices))
        else:
            if type(value) is int and self.least <= value <= self.greatest:
                return value
            wanted = f"a whole number from {self.least:,} to {self.greatest:,}"
        raise InputError(f"The option {self.name} must be {wanted}, not {value!r:.40}.")


def describe(offered: Sequence[Option], values: Options) -> str:
    """Such as "End score: 100, jokers: yes"."""
    told = (f"{option.label}: {option.text(values[option.name])}" for option in offered)
    return ", ".join(told).capitalize()


def resolve(offered: Sequence[Option], given: Mapping[str, object]) -> Options:
    """Every option, in the game's order, with its default where none is given."""
    names = [option.name for option in offered]
    for name in given:
        if name not in names:
            raise unknown_name("option", name, names)
    return {o.name: o.check(given.get(o.name, o.default)) for o in offered}


def parse(assignments: Sequence[str]) -> dict[str, object]:
    """Reads `KEY=VALUE` texts, for `resolve` to check."""
    given: dict[str, object] = {}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"Write an option as KEY=VALUE, not {assignment!r:.60}.")
        given[name.strip()] = _value(text.strip())
    return given


def _value(text: str) -> object:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        return int(text)
    except ValueError:
        return text
