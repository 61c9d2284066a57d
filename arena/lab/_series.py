"""A series of matches on this machine. All local play goes through it, from scripts or commands."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import tee
from typing import TYPE_CHECKING, NamedTuple

from arena.lab._arguments import at_least_one, game_and_options, seed_text
from arena.lab._bots import Bot, enter_bot
from arena.lab._workers.function_bots import FunctionRunner, is_function
from arena.lab._workers.pool import Job, T, run_jobs
from engine.errors import ArenaError
from engine.host_resources import cores
from engine.limits import PlayLimits, check_cpu_seconds
from engine.log.write import write_log
from engine.play.console import Entry
from engine.play.match import DEALS_PER_MATCH, BotRunner, Match
from engine.play.record import GameRecord
from engine.play.tally import Tally
from engine.play.upload_check import Verdict, try_bot
from engine.sandbox import SandboxUnavailableError

if TYPE_CHECKING:
    from engine.estimate import Moments


@dataclass(frozen=True)
class PlannedMatch:
    bots: Sequence[int]  # places in the series' list of bots
    seed: str
    deals: range
    with_moments: bool = False  # whether its worker also finds the luck in each game


@dataclass(frozen=True)
class PlayedMatch:
    bots: Sequence[int]
    records: list[GameRecord]
    consoles: list[list[Entry]]  # in the order of `bots`. Each counts the match's games from 1
    games_before: int  # in the series
    log: Callable[[], Iterable[bytes]]
    moments: "list[Moments]"  # by game, if the plan asked for them


class Outcome(NamedTuple):
    records: list[GameRecord]
    consoles: list[list[Entry]]  # by bot
    moments: "list[Moments]"


def play_match(match: Match, deals: range, with_moments: bool, runner: BotRunner) -> Outcome:
    # A function's threads would inherit the one core.
    pinned = not any(is_function(entrant.bundle) for entrant in match.entrants)
    records = list(match.play(runner, deals, pinned))
    moments = []
    if with_moments:
        from engine.luck import moments_of_records  # here, as numpy is slow to import

        moments = list(moments_of_records(match.game, match.options, match.seed, records))
    return Outcome(records, [entrant.console.entries() for entrant in match.entrants], moments)


class Series:
    """Some bots at one game, the settings that they play under, and their results so far.

    Every argument is checked when it is made, so that a mistake costs no games. On a system with
    no sandbox, bot files run only if `sandbox` is false or `ask_consent` answers the warning with
    true. `sandbox_switch` is how messages spell the way to turn the sandbox off.
    """

    def __init__(
        self,
        game: str,
        bots: Sequence[Bot],
        seats: int,
        *,
        seed: str | int | None = None,
        options: Mapping[str, object] | None = None,
        time: float = PlayLimits.cpu_seconds,
        jobs: int | None = None,
        sandbox: bool = True,
        sandbox_switch: str = "sandbox=False",
        ask_consent: Callable[[str], bool] = lambda warning: False,
    ) -> None:
        self.game, self.options = game_and_options(game, seats, options)
        check_cpu_seconds(time)
        self.seats, self.seed, self.limits = seats, seed_text(seed), PlayLimits(float(time))
        self._functions = FunctionRunner()
        self.bots = [enter_bot(self.game, bot, self._functions) for bot in bots]
        jobs = None if jobs is None else at_least_one("jobs", jobs)
        # Several workers would call a function from several threads.
        self.workers = 1 if any(map(callable, bots)) else jobs or cores()
        self.sandboxed = sandbox and sys.platform == "linux"
        self._sandbox_advice = f"For bots that you trust, there is {sandbox_switch}."
        if sandbox and not self.sandboxed:
            self._require_consent(ask_consent)

        self.tallies = [Tally() for _ in self.bots]
        self.games = 0
        self.planned_games: int | None = None  # None where the results decide when to stop
        self.listeners: list[Callable[[PlayedMatch], object]] = []  # told of each match, in order

    def split(self, deals: int) -> Iterator[range]:
        """Divides deals into matches that are small enough to keep every core busy to the end."""
        step = max(1, min(DEALS_PER_MATCH, deals // (4 * self.workers)))
        return (range(first, min(first + step, deals)) for first in range(0, deals, step))

    def play(self, plans: Iterable[PlannedMatch]) -> Generator[PlayedMatch]:
        """Plays the matches, and yields each in order. To stop early, close the generator."""
        plans, ahead = tee(plans)
        with closing(self._run(map(self._job, ahead))) as outcomes:
            for plan, (records, consoles, moments) in zip(plans, outcomes, strict=True):
                names = [{"name": self.bots[bot].name} for bot in plan.bots]
                log = partial(write_log, self.game, self.options, plan.seed, names, records)
                match = PlayedMatch(plan.bots, records, consoles, self.games, log, moments)
                self.games += len(records)
                for position, bot in enumerate(plan.bots):
                    self.tallies[bot] += Tally.of(records, position)
                for listener in self.listeners:
                    listener(match)
                yield match

    def check(self) -> Verdict:
        """Gives the first bot the server's check, with the second in every other seat."""
        table = [self.bots[0].bundle, *[self.bots[1].bundle] * (self.seats - 1)]
        job = partial(
            try_bot, game=self.game, options=self.options, table=table, limits=self.limits
        )
        [verdict] = self._run([job])
        return verdict

    def _job(self, plan: PlannedMatch) -> Job[Outcome]:
        bundles = [self.bots[bot].bundle for bot in plan.bots]
        match = Match(self.game, self.options, plan.seed, bundles, self.limits)
        return partial(play_match, match, plan.deals, plan.with_moments)

    def _run(self, jobs: Iterable[Job[T]]) -> Generator[T]:
        if all(is_function(bot.bundle) for bot in self.bots):
            yield from (job(self._functions) for job in jobs)
            return
        try:
            yield from run_jobs(jobs, self.workers, self.sandboxed, self._functions)
        except SandboxUnavailableError as error:
            raise ArenaError(f"{error}\n{self._sandbox_advice}") from None

    def _require_consent(self, ask: Callable[[str], bool]) -> None:
        files = ", ".join(dict.fromkeys(bot.given for bot in self.bots if bot.is_from_a_path))
        warning = (
            f"The sandbox needs Linux. Here {files} would run unconfined, able to read and change "
            "all your files and to use the network."
        )
        if files and not ask(warning):
            raise ArenaError(f"{warning}\n{self._sandbox_advice}")
