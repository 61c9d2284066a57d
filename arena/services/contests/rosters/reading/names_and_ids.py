"""Reads a row's name, IDs, addresses, user names and team, in forms that can be compared."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from arena.services.contests.rosters.reading.header_words import Role, rank_of

EMAIL = re.compile(r"(?<![^\s<>:,;])[^\s<>:,;@]+@[^\s<>,;@]+")
NOT_IN_A_NAME = re.compile(r"[\d:=]|```")
PLACEHOLDER = re.compile(r"[-?.\u2013\u2014]+|#?[Nn]/[Aa]|NULL")
NO_TEAM = re.compile(r"none|no (team|group)|unassigned|tb[acd]", re.IGNORECASE)
EAST_ASIAN = re.compile("[\u3040-\u9fff\uac00-\ud7a3]+")
SPACING = re.compile(r"[ ._-]+")
SPACE_BESIDE_A_WORD = re.compile(r"(?<!\d) | (?!\d)")  # but "1-2" is not "12"


@dataclass(frozen=True)
class Identity:
    name: str  # empty if the row has none
    # Each identifier is folded, and the surest of its kind comes first.
    ids: tuple[str, ...]
    emails: tuple[str, ...]
    user_names: tuple[str, ...]
    label: str  # the name, or else an identifier as it was written
    team: str

    @property
    def identifiers(self) -> list[str]:
        """All its identifiers, each with its kind, as in `id:7`."""
        kinds = {"id": self.ids, "email": self.emails, "user": self.user_names}
        return [f"{kind}:{value}" for kind, values in kinds.items() for value in values]

    @property
    def name_words(self) -> tuple[str, ...]:
        return words_in(self.name)

    @property
    def handle(self) -> str:
        """The text to make a user name from. Others see that, so it is never a name or an ID."""
        return next(iter(self.user_names + self.emails), "").partition("@")[0]


class IdentityReader:
    """Reads rows whose columns have the given roles."""

    def __init__(self, roles: Mapping[str, Role]) -> None:
        used = sorted((name for name in roles if roles[name] != Role.OTHER), key=rank_of)
        self._columns = {role: [name for name in used if roles[name] == role] for role in Role}

    def read(self, cells: Mapping[str, str]) -> Identity:
        said = {
            role: [text for name in names if (text := cells.get(name)) and not is_blank(text)]
            for role, names in self._columns.items()
        }
        # Brightspace starts these two with a #.
        ids, logins = (
            [bare for text in said[role] if (bare := text.lstrip("#"))]
            for role in (Role.ID, Role.USER_NAME)
        )
        emails = [found[0] for text in said[Role.EMAIL] + logins if (found := EMAIL.search(text))]
        name, first, last, team = (
            next(iter(said[role]), "")
            for role in (Role.NAME, Role.FIRST_NAME, Role.LAST_NAME, Role.TEAM)
        )
        name = _full_name(name, first, last)
        return Identity(
            name=name,
            ids=tuple(map(bare_id, ids)),
            emails=tuple(map(folded, emails)),
            user_names=tuple(map(folded, logins)),
            label=name or next(iter(logins + emails + ids), ""),
            team="" if NO_TEAM.fullmatch(team) else team,
        )


def is_blank(cell: str) -> bool:
    return not cell or bool(PLACEHOLDER.fullmatch(cell))


def folded(text: str) -> str:
    """The text without the differences of case and width."""
    return unicodedata.normalize("NFKC", text).casefold()


def bare_id(number: str) -> str:
    """An ID, folded. Saving a list again may drop its leading zeros, or add a decimal."""
    return folded(number).lstrip("#").removesuffix(".0").lstrip("0") or "0"


def words_in(name: str) -> tuple[str, ...]:
    """The words of a name, sorted, so that "DOE, Jane" and "Jane Doe" have the same."""
    return tuple(sorted(re.findall(r"[^\s,._]+", folded(name).replace("\u2019", "'"))))


def team_key(name: str) -> str:
    """The same for every spelling of a team's name, such as "Team 1" and "team-1"."""
    return (SPACE_BESIDE_A_WORD.sub("", SPACING.sub(" ", folded(name))) or name)[:200]


def _full_name(name: str, first: str, last: str) -> str:
    """Puts a name together from the columns for a whole, a first and a last name."""
    if name:
        part = first or last
        if (first and last) or not part or f" {part} " in f" {name.replace(',', ' ')} ":
            return name
        # Beside "Vorname", "Name" is the last name. Beside "Apellidos", "Nombre" is the first.
        first, last = first or name, last or name
    if EAST_ASIAN.fullmatch(last + first):
        return last + first
    return f"{first} {last}".strip()
