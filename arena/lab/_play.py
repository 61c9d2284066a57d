"""Playing whole games, and starting one to step by hand."""

import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any

from arena.lab._arguments import seed_text, table, whole_number
from arena.lab._bots import read_bot
from arena.lab._results import Results, summarise
from arena.lab._runner import Act, MixedRunner
from engine.bundle import Bundle
from engine.chance import SeededChance
from engine.errors import ArenaError, InputError
from engine.game import Game, State
from engine.limits import PlayLimits, check_cpu_seconds
from engine.play.match import Match, deal_seed
from engine.sandbox import SandboxUnavailableError
from engine.text import one_line

Bot = str | os.PathLike[str] | Act


def play(
    game: str,
    bots: Sequence[Bot],
    *,
    deals: int = 1,
    seed: str | int | None = None,
    options: Mapping[str, object] | None = None,
    time: float = PlayLimits.cpu_seconds,
    sandbox: bool = True,
) -> Results:
    """Plays each deal once per rotation of the seats, as `arena play` does.

    A bot is a path, `"house:NAME"` or a function `act(view)`. A function runs in this process
    with no limits, and its exception or illegal action is raised rather than made a fault.
    """
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise InputError(f"bots must be a list with one bot for each seat, not {bots!r:.60}.")
    rules, resolved = table(game, len(bots), options)
    if whole_number("deals", deals) < 1:
        raise InputError(f"deals must be at least 1, not {deals}.")
    check_cpu_seconds(time)
    pinned = sandbox and not any(map(callable, bots))  # a function's threads would inherit it
    with closing(MixedRunner(sandbox)) as runner:
        names, bundles = zip(*[_enter(rules, bot, runner, sandbox) for bot in bots], strict=True)
        match = Match(rules, resolved, seed_text(seed), bundles, PlayLimits(float(time)))
        try:
            records = list(match.play(runner, range(deals), pinned))
        except SandboxUnavailableError as error:
            raise ArenaError(f"{error}\nFor bots that you trust, there is sandbox=False.") from None
    return summarise(match, names, records)


def new_game(
    game: str,
    seats: int = 2,
    *,
    seed: str | int | None = None,
    options: Mapping[str, object] | None = None,
) -> State[Any]:
    """A game at its first decision. It has the cards of the first deal of `play` with that seed."""
    rules, resolved = table(game, seats, options)
    return rules.start(int(seats), resolved, SeededChance(deal_seed(seed_text(seed), 0)))


def _enter(game: Game, bot: Bot, runner: MixedRunner, sandbox: bool) -> tuple[str, Bundle]:
    if isinstance(bot, str | os.PathLike):
        local = read_bot(game, os.fspath(bot))
        if sandbox and sys.platform != "linux" and not local.is_house:
            raise ArenaError(
                f"The sandbox needs Linux, so {local.given} was not run.\n"
                "For bots that you trust, there is sandbox=False."
            )
        return local.name, local.bundle
    if not callable(bot):
        raise InputError(f"A bot is a path, house:NAME or a function act(view), not {bot!r:.60}.")
    return one_line(getattr(bot, "__name__", type(bot).__name__)), runner.add_function(bot)
