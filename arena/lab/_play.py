"""Playing deals at one table, and starting a game to step by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from arena.lab._arguments import at_least_one, game_and_options, seats_or_fewest, seed_text
from arena.lab._bots import Bot
from arena.lab._following import Progress, following
from arena.lab._results import Results, summarise
from arena.lab._series import PlannedMatch, PlayedMatch, Series
from arena.lab._shares import Shares
from engine.chance import SeededChance
from engine.errors import InputError
from engine.game import State
from engine.limits import PlayLimits
from engine.play.match import deal_seed


def play(
    game: str,
    bots: Sequence[Bot],
    *,
    deals: int = 1,
    seed: str | int | None = None,
    options: Mapping[str, object] | None = None,
    time: float = PlayLimits.cpu_seconds,
    sandbox: bool = True,
    luck: bool = True,
    jobs: int | None = 1,
    progress: Progress = False,
) -> Results:
    """Plays each deal once per rotation of the seats, as `arena play` does.

    A bot is a path, `"house:NAME"` or a function `act(view)`. A function runs in this process
    with no limits, and its exception or illegal action is raised rather than made a fault.
    `luck=False` leaves out the adjusted shares, and saves their cost. `jobs=None` uses every core.
    """
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise InputError(f"bots must be a list with one bot for each seat, not {bots!r:.60}.")
    deals, seats = at_least_one("deals", deals), len(bots)
    series = Series(
        game, bots, seats, seed=seed, options=options, time=time, jobs=jobs, sandbox=sandbox
    )
    matches: list[PlayedMatch] = []
    series.listeners.append(lambda match: matches.append(replace(match, moments=[])))
    with following(series, progress):
        shares = play_for_shares(series, deals, luck)
    return summarise(series, matches, shares)


def play_for_shares(series: Series, deals: int, luck: bool) -> Shares:
    """Plays the series' bots at one table, on all its workers."""
    series.planned_games = deals * series.seats
    shares, table = Shares(series, luck), range(series.seats)
    plans = (PlannedMatch(table, series.seed, p, shares.has_luck) for p in series.split(deals))
    for match in series.play(plans):
        shares.add(match)
    return shares


def new_game(
    game: str,
    seats: int | None = None,
    *,
    seed: str | int | None = None,
    options: Mapping[str, object] | None = None,
) -> State[Any]:
    """A game at its first decision. It has the cards of the first deal of `play` with that seed."""
    seats = seats_or_fewest(game, seats)
    rules, resolved = game_and_options(game, seats, options)
    return rules.start(int(seats), resolved, SeededChance(deal_seed(seed_text(seed), 0)))
