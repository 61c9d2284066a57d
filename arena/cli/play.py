"""`arena play`."""

import json
import os
import sys
from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table
from rich.text import Text

from arena.cli.files import LocalBot, as_typed, check_spares_bots, explained, read_bot
from engine import options as rule_options
from engine.chance import fresh_seed
from engine.errors import ArenaError
from engine.games import GAMES, find_game
from engine.limits import PlayLimits, check_cpu_seconds
from engine.log.write import write_log
from engine.match import DEALS_PER_MATCH
from engine.parallel import Job, Outcome, play_jobs
from engine.record import unpack_moves
from engine.sandbox import SandboxUnavailableError
from engine.tally import Tally
from engine.text import printable


def play(
    game_name: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES))],
    given_bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT...", help="One per seat: a file, zip, folder or house:NAME."),
    ],
    deals: Annotated[int, typer.Option(min=1, help="Each is played once per seat.")] = 1,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same games.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="A rule option.")
    ] = None,
    time: Annotated[
        float, typer.Option(metavar="SECONDS", help="CPU time per bot per game.")
    ] = PlayLimits.cpu_seconds,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes to use. The default is one per core.")
    ] = None,
    log: Annotated[Path | None, typer.Option(help="Write the games here, overwriting.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Run the bots unconfined. Only for your own.")
    ] = False,
) -> None:
    """Play some deals at one table."""
    game = find_game(game_name)
    game.check_seats(len(given_bots))
    options = game.resolve_options(rule_options.parse(option or []))
    check_cpu_seconds(time)
    bots = [read_bot(game, given) for given in given_bots]
    if log:
        check_spares_bots(log, bots)
    sandboxed = _choose_sandbox(no_sandbox)
    seed = fresh_seed() if seed is None else printable(as_typed(seed))

    workers = min(jobs or os.cpu_count() or 1, deals)
    step = max(1, min(DEALS_PER_MATCH, deals // (4 * workers)))
    bundles, limits = [bot.bundle for bot in bots], PlayLimits(cpu_seconds=time)
    queue = (
        Job(game.name, options, seed, bundles, limits, range(first, min(first + step, deals)))
        for first in range(0, deals, step)
    )
    tallies, decisions = [Tally() for _ in bots], 0
    consoles = _ConsolePrinter(bots)
    with ExitStack() as stack:
        if log:
            stack.enter_context(explained("write", log))
            log_file = stack.enter_context(log.open("wb"))
        progress = stack.enter_context(_progress_bar())
        task = progress.add_task("Playing", total=deals * len(bots))
        for outcome in stack.enter_context(closing(_outcomes(queue, workers, sandboxed))):
            consoles.print(outcome)
            tallies = [t + Tally.of(outcome.records, place) for place, t in enumerate(tallies)]
            decisions += sum(len(unpack_moves(game, record.moves)) for record in outcome.records)
            if log:
                names = [{"name": bot.name} for bot in bots]
                log_file.writelines(write_log(game, options, seed, names, outcome.records))
            progress.advance(task, len(outcome.records))

    if as_json:
        _print_json(bots, tallies, decisions, sandboxed, seed)
    else:
        print(f"{game.title}: {tallies[0].games:,} games, seed {seed}", flush=True)
        _print_table(bots, tallies)


def _choose_sandbox(declined: bool) -> bool:
    if declined:
        return False
    if sys.platform != "linux":
        print("The sandbox needs Linux, so these bots run unconfined.", file=sys.stderr)
        return False
    return True


def _outcomes(jobs: Iterable[Job], workers: int, sandboxed: bool) -> Generator[Outcome]:
    try:
        yield from play_jobs(jobs, workers, sandboxed)
    except SandboxUnavailableError as error:
        raise ArenaError(f"{error}\nFor bots that you trust, there is --no-sandbox.") from None


def _progress_bar() -> Progress:
    return Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())


class _ConsolePrinter:
    """Prints what bots print, and the traceback of each fault that is new."""

    def __init__(self, bots: Sequence[LocalBot]) -> None:
        self._bots = bots
        self._games_before = 0
        self._faults_shown: set[tuple[object, ...]] = set()

    def print(self, outcome: Outcome) -> None:
        entries = [(e, position) for position, own in enumerate(outcome.consoles) for e in own]
        for entry, position in sorted(entries, key=lambda pair: (pair[0].game, pair[0].move)):
            text = entry.text
            if fault := entry.fault:
                identity = (position, fault.reason, fault.file, fault.line)
                if identity in self._faults_shown:
                    continue
                self._faults_shown.add(identity)
                text = f"Fault ({fault.reason}). A stand-in plays on.\n{text}"
            name, game = self._bots[position].name, self._games_before + entry.game
            for line in text.splitlines():
                print(f"[{name}, game {game}, move {entry.move}] {line}", file=sys.stderr)
        self._games_before += len(outcome.records)


def _print_json(
    bots: Sequence[LocalBot], tallies: Sequence[Tally], decisions: int, sandboxed: bool, seed: str
) -> None:
    rows = [
        {"name": bot.name, "wins": t.wins, "mean_score": t.mean_score, "faults": t.faults}
        for bot, t in zip(bots, tallies, strict=True)
    ]
    summary = {"games": tallies[0].games, "decisions": decisions, "sandboxed": sandboxed}
    print(json.dumps({**summary, "seed": seed, "bots": rows}), flush=True)


def _print_table(bots: Sequence[LocalBot], tallies: Sequence[Tally]) -> None:
    figures = (
        Column(title, justify="right") for title in ("Wins", "Share", "Mean score", "Faults")
    )
    table = Table(Column("Bot", overflow="fold"), *figures, box=None, pad_edge=False)
    for bot, tally in zip(bots, tallies, strict=True):
        table.add_row(
            Text(bot.given),
            f"{tally.wins:,.1f}",
            f"{tally.wins / tally.games:.1%}",
            f"{tally.mean_score:.1f}",
            f"{tally.faults:,}",
        )
    Console().print(table)
