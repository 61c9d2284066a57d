"""What `play`, `tournament` and `compare` share: playing tables, and telling how it goes."""

import json
import sys
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import tee
from pathlib import Path

import typer

from arena.cli.workbench.progress_bar import progress_bar
from arena.lab._bots import LocalBot, as_typed, read_bot
from arena.lab._files import check_log_can_go_to, new_log
from arena.lab._parallel import Job, Outcome, play_jobs
from engine import options as rule_options
from engine.chance import fresh_seed
from engine.errors import ArenaError
from engine.games import find_game
from engine.limits import PlayLimits, check_cpu_seconds
from engine.log.write import write_log
from engine.machine import cores
from engine.play.hints import hint_for
from engine.play.match import DEALS_PER_MATCH
from engine.play.record import GameRecord, unpack_moves
from engine.play.tally import Tally
from engine.sandbox import SandboxUnavailableError
from engine.text import printable


@dataclass(frozen=True)
class Table:
    bots: Sequence[int]  # places in the session's list
    seed: str
    deals: range


class Session:
    """Checks every argument when it is made, so that a mistake costs no games."""

    def __init__(
        self,
        game: str,
        bots: Sequence[str],
        seats: int,
        seed: str | None,
        option: list[str] | None,
        time: float,
        jobs: int | None,
        log: Path | None,
        no_sandbox: bool,
    ) -> None:
        self.game = find_game(game)
        self.game.check_seats(seats)
        self._options = self.game.resolve_options(rule_options.parse(option or []))
        check_cpu_seconds(time)
        self.bots = [read_bot(self.game, given) for given in bots]
        if log:
            check_log_can_go_to(log)
        self.sandboxed = choose_sandbox(no_sandbox, self.bots)
        self.seed = fresh_seed() if seed is None else printable(as_typed(seed))
        self.tallies = [Tally() for _ in self.bots]
        self.games = self._decisions = 0
        self._limits, self._log = PlayLimits(cpu_seconds=time), log
        self._workers = jobs or cores()
        self._faults_shown: set[tuple[object, ...]] = set()
        self.caption = "Playing"  # beside the progress bar

    def split(self, deals: int) -> Iterator[range]:
        """Into pieces small enough to keep every core busy to the end."""
        step = max(1, min(DEALS_PER_MATCH, deals // (4 * self._workers)))
        return (range(first, min(first + step, deals)) for first in range(0, deals, step))

    def play(
        self, tables: Iterable[Table], *, count: int, games: int | None, show_prints: bool = False
    ) -> Generator[tuple[Table, list[GameRecord]]]:
        """Each of `count` tables in order, once it has been counted and logged."""
        tables, ahead = tee(tables)
        workers = min(self._workers, count)
        with ExitStack() as stack:
            if self._log:
                log_file = stack.enter_context(new_log(self._log))
            stack.enter_context(sandbox_advice())
            show_progress = stack.enter_context(progress_bar(games))
            outcomes = play_jobs(map(self._job, ahead), workers, self.sandboxed)
            for table, outcome in zip(tables, stack.enter_context(closing(outcomes)), strict=True):
                self._print_consoles(table, outcome, show_prints)
                self._count(table, outcome.records)
                if self._log:
                    names = [{"name": self.bots[bot].name} for bot in table.bots]
                    log = write_log(self.game, self._options, table.seed, names, outcome.records)
                    log_file.writelines(log)
                yield table, outcome.records
                show_progress(self.games, self.caption)

    def print_heading(self) -> None:
        print(f"{self.game.title}: {self.games:,} games, seed {self.seed}", flush=True)

    def print_json(self, by_bot: Sequence[dict[str, object]] = (), **summary: object) -> None:
        rows = [
            {"name": bot.name, "wins": t.wins, "mean_score": t.mean_score, "faults": t.faults}
            for bot, t in zip(self.bots, self.tallies, strict=True)
            if t.games  # a short comparison may not reach all of its field
        ]
        for row, more in zip(rows, by_bot, strict=False):
            row.update(more)
        played = {"games": self.games, "decisions": self._decisions, "sandboxed": self.sandboxed}
        print(json.dumps({**summary, **played, "seed": self.seed, "bots": rows}), flush=True)

    def _job(self, table: Table) -> Job:
        bundles = [self.bots[bot].bundle for bot in table.bots]
        return Job(self.game.name, self._options, table.seed, bundles, self._limits, table.deals)

    def _count(self, table: Table, records: list[GameRecord]) -> None:
        for position, bot in enumerate(table.bots):
            self.tallies[bot] += Tally.of(records, position)
        self.games += len(records)
        self._decisions += sum(len(unpack_moves(self.game, record.moves)) for record in records)

    def _print_consoles(self, table: Table, outcome: Outcome, show_prints: bool) -> None:
        """The traceback of each fault that is new, and perhaps all that the bots printed."""
        entries = [
            (e, bot) for bot, own in zip(table.bots, outcome.consoles, strict=True) for e in own
        ]
        for entry, bot in sorted(entries, key=lambda pair: (pair[0].game, pair[0].move)):
            text = entry.text if show_prints else ""
            if fault := entry.fault:
                identity = (bot, fault.reason, fault.file, fault.line)
                if identity in self._faults_shown:
                    continue
                self._faults_shown.add(identity)
                hint = hint_for(fault, self.bots[bot].bundle, self.game)
                heading = f"Fault ({fault.reason}). A stand-in plays on. {hint}".rstrip()
                text = f"{heading}\n{entry.text}"
            place = f"{self.bots[bot].name}, game {self.games + entry.game}, move {entry.move}"
            for line in text.splitlines():
                print(f"[{place}] {line}", file=sys.stderr)


def choose_sandbox(declined: bool, bots: Iterable[LocalBot]) -> bool:
    """Where there is no sandbox, only house bots run without the person's consent."""
    if declined or sys.platform == "linux":
        return not declined
    if risky := ", ".join(dict.fromkeys(bot.given for bot in bots if not bot.is_house)):
        warning = (
            f"The sandbox needs Linux. Here {risky} would run unconfined, able to read and change "
            "all your files and to use the network."
        )
        if not (sys.stdin.isatty() and sys.stderr.isatty()):
            raise ArenaError(f"{warning}\nFor bots that you trust, there is --no-sandbox.")
        print(warning, "--no-sandbox skips this question.", file=sys.stderr)
        typer.confirm("Do you trust that code?", abort=True, err=True)
    return False


@contextmanager
def sandbox_advice() -> Iterator[None]:
    try:
        yield
    except SandboxUnavailableError as error:
        raise ArenaError(f"{error}\nFor bots that you trust, there is --no-sandbox.") from None
