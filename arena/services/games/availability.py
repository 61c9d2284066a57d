"""Keeps each process to the games for which it runs the arena's own code.

A game may be removed, broken or edited, or differ on one machine. It is all the same to a process:
the game is withheld, its pages say so, and its work waits for a process that has it.
"""

from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from arena.models import GameRules, RulesVersion
from arena.models.games import MatchSettings
from engine.errors import GameError
from engine.games import BUILT_IN, GAMES, code_of, every_version, game_problems
from engine.games._discovery import VARIABLE, plug_ins
from engine.games._loading import withhold

MOST_FAILURES = 5  # in a row. Then a game's matches rest, so that they leave the workers to others
REST = timedelta(minutes=10)

Version = tuple[str, int]  # a game's name and its rules version


@dataclass(frozen=True)
class _Standing:
    """How this process stands with the arena's games."""

    unplayable: frozenset[Version] = frozenset()
    resting: frozenset[Version] = frozenset()
    titles: dict[str, str] = field(default_factory=dict)
    differences: dict[str, str] = field(default_factory=dict)  # from the site, by game


_standing = _Standing()


def refresh() -> None:
    """Compares this process's games with the arena's, and withholds those that differ."""
    global _standing
    games = {row.game: row for row in GameRules.objects.all()}
    must_rest = Q(failures_in_a_row__gte=MOST_FAILURES, failed_at__gt=Now() - REST)
    rows = RulesVersion.objects.annotate(rests=must_rest).defer("samples")
    codes = {(row.game, row.rules): row.code for row in rows}
    resting = {(row.game, row.rules) for row in rows if row.rests}
    titles = {name: row.title or name for name, row in games.items()}

    names = {*games, *BUILT_IN, *plug_ins().folders, *(name for name, _ in game_problems())}
    own = {(name, game.rules) for name in names for game in every_version(name)}
    differing = {version for version in own if not _is_the_arenas(version, codes.get(version))}
    missing = {name for name in names if not every_version(name)}
    withheld = [*differing, *((name, None) for name in {*missing, VARIABLE})]
    withhold({each: _not_available(titles.get(each[0], each[0])) for each in withheld})

    # With rules older than the arena's, this process may be out of date in other ways too.
    behind = {name for name, row in games.items() if (name, row.rules) not in own}
    unplayable = {v for v in {*codes, *own} if v not in own or v in differing or v[0] in behind}
    differences = {
        name: _difference(row)
        for name, row in games.items()
        if not row.problem and (name in behind or (name, row.rules) in differing)
    }
    _standing = _Standing(frozenset(unplayable), frozenset(resting), titles, differences)


def forget() -> None:
    """Undoes `refresh`."""
    global _standing
    _standing = _Standing()
    withhold({})


def playable(prefix: str = "", *, resting_too: bool = True) -> Q:
    """The condition that this process may play a row's `game` and `rules`."""
    left_out = _standing.unplayable | (frozenset() if resting_too else _standing.resting)
    condition = Q()
    for game, rules in sorted(left_out):
        condition &= ~Q((f"{prefix}game", game), (f"{prefix}rules", rules))
    return condition


def games_not_playable() -> list[str]:
    """The games whose newest rules this process may not play."""
    names = {name for name, _ in _standing.unplayable}
    return [n for n in names if n not in GAMES or (n, GAMES[n].rules) in _standing.unplayable]


def differences() -> dict[str, str]:
    """By game, how this process differs from a site that can play it, and what to do."""
    return _standing.differences


def can_play_any() -> bool:
    return not _standing.titles or bool(_standing.titles.keys() - games_not_playable())


def is_known(name: str) -> bool:
    """Whether the arena has this game, or has had it."""
    return name in GAMES or name in _standing.titles


def title(name: str) -> str:
    return GAMES[name].title if name in GAMES else _standing.titles.get(name, name)


def confirm(played: MatchSettings) -> bool:
    """Notes that a match was played to its end. False if the game's code has been replaced since.

    Call it in the transaction that counts the match.
    """
    if played.game in BUILT_IN:
        return True
    return bool(_row(played).filter(code=code_of(played.game)).update(failures_in_a_row=0))


def note_failure(played: MatchSettings, error: GameError) -> None:
    failures = F("failures_in_a_row") + 1
    _row(played).update(failures_in_a_row=failures, last_failure=str(error), failed_at=Now())


def _row(played: MatchSettings) -> QuerySet[RulesVersion]:
    return RulesVersion.objects.filter(game=played.game, rules=played.rules)


def _is_the_arenas(version: Version, recorded: str | None) -> bool:
    # A built-in game has no record until the site has started once on this release.
    return recorded == code_of(version[0]) or (recorded is None and version[0] in BUILT_IN)


def _not_available(title: str) -> str:
    return (
        f"{title} is not available on this arena just now. Its bots, ratings and matches are kept, "
        "and its games go on when the operator brings it back."
    )


def _difference(row: GameRules) -> str:
    name, versions = row.game, every_version(row.game)
    remedy = f"Give it the site's {VARIABLE} and the same files, and restart every part."
    if name in BUILT_IN:
        remedy = "Install the release that the web server runs."
    if not versions:
        cause = dict(game_problems()).get(name, f"It does not have the game {name}.")
        return f"{cause} {remedy}"
    if (own := versions[-1].rules) != row.rules:
        return (
            f"The arena plays version {row.rules} of the {name} rules, and it has {own}. {remedy}"
        )
    return f"Its code for {name} is not the code that the site started with. {remedy}"
