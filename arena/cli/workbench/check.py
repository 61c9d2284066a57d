"""`arena check`."""

import json
import sys
from typing import Annotated

import typer

from arena.cli.workbench import shared_flags
from arena.lab._arguments import seats_or_fewest
from arena.lab._bots import HOUSE_PREFIX
from bots import yardstick
from engine.limits import MB, PlayLimits, size_text
from engine.play.upload_check import Verdict
from engine.runtime import packages


def check(
    game: shared_flags.GameName,
    given: Annotated[str, shared_flags.bot_argument("BOT", "The bot to try")],
    seats: shared_flags.Seats = None,
    option: shared_flags.RuleOptions = None,
    time: shared_flags.Time = PlayLimits.cpu_seconds,
    as_json: shared_flags.Json = False,
    no_sandbox: shared_flags.NoSandbox = False,
) -> None:
    """Give the verdict that the server would give, with the time and memory used."""
    seats = seats_or_fewest(game, seats)
    bots = [given, HOUSE_PREFIX + yardstick(game)]
    series = shared_flags.start_series(game, bots, seats, option, time, no_sandbox)
    verdict = series.check()
    print(verdict.console, end="", file=sys.stderr)
    if as_json:
        _print_json(verdict, series.sandboxed)
    else:
        _print_verdict(series.bots[0].given, verdict, series.limits, series.sandboxed)
        _print_modules(verdict)
    if verdict.fault:
        raise typer.Exit(1)


def _print_json(verdict: Verdict, sandboxed: bool) -> None:
    answer = {
        "status": "rejected" if verdict.fault else "ready",
        "error": str(verdict.fault or ""),
        "cpu_seconds": verdict.cpu_seconds,
        "memory_bytes": verdict.memory_bytes if sandboxed else None,
        "sandboxed": sandboxed,
    }
    print(json.dumps(answer))


def _print_verdict(name: str, verdict: Verdict, limits: PlayLimits, sandboxed: bool) -> None:
    print(f"{name} is rejected. {verdict.fault}" if verdict.fault else f"{name} is ready.")
    print(f"CPU time: up to {verdict.cpu_seconds:.3f} s a game, of {limits.cpu_seconds:g} s.")
    if not sandboxed:
        print("Memory is measured, and the network is refused, only in the sandbox.")
    elif not verdict.fault:
        used = verdict.memory_bytes // MB + 1
        print(f"Memory: under {used} MB, of {size_text(limits.memory_bytes)}.")


def _print_modules(verdict: Verdict) -> None:
    if offered := packages.offered():
        print(f"Further modules on offer: {', '.join(offered)}.")
    elif verdict.fault and verdict.fault.cause.startswith("ModuleNotFoundError"):
        print(f"If your arena offers that package, use its workbench, or set {packages.VARIABLE}.")
