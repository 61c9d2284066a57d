"""`arena new` and `arena check`."""

import json
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.workbench import flags
from arena.cli.workbench.hashing import restart_as_a_bots_process
from arena.cli.workbench.session import choose_sandbox, sandbox_advice
from arena.lab._bots import read_bot
from arena.lab._files import explained
from bots import YARDSTICK, house_bots, starter
from engine import options as rule_options
from engine.errors import InputError
from engine.games import find_game
from engine.limits import MB, PlayLimits, check_cpu_seconds, size_text
from engine.play.match import BotRunner
from engine.play.trial import Verdict, try_bot


def new(
    game: flags.GameName,
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="Its name.")] = Path("mybot.py"),
) -> None:
    """Write a short working bot to start from."""
    source = starter(find_game(game).name)
    with explained("write", file):
        try:
            with file.open("x", encoding="utf-8") as written:
                written.write(source)
        except FileExistsError:
            advice = f"Name another file, as in: arena new {game} second.py"
            raise InputError(f"{file} already exists, and was left as it is. {advice}") from None
    print(f"Wrote {file}. Try it with: arena play {game} {file} house:{YARDSTICK} --deals 50")


def check(
    game_name: flags.GameName,
    given: Annotated[str, flags.bot_argument("BOT", "The bot to try")],
    seats: flags.Seats = 2,
    option: flags.RuleOptions = None,
    time: flags.Time = PlayLimits.cpu_seconds,
    as_json: flags.Json = False,
    no_sandbox: flags.NoSandbox = False,
) -> None:
    """Give the verdict that the server would give, with the time and memory used."""
    if no_sandbox or sys.platform != "linux":
        restart_as_a_bots_process()
    game = find_game(game_name)
    game.check_seats(seats)
    options = game.resolve_options(rule_options.parse(option or []))
    check_cpu_seconds(time)
    bot, limits = read_bot(game, given), PlayLimits(cpu_seconds=time)
    table = [bot.bundle, *[house_bots(game.name)[YARDSTICK]] * (seats - 1)]
    sandboxed = choose_sandbox(no_sandbox, [bot])
    with ExitStack() as stack, sandbox_advice():
        verdict = try_bot(_runner(stack, sandboxed), game, options, table, limits)

    print(verdict.console, end="", file=sys.stderr)
    if as_json:
        _print_json(verdict, sandboxed)
    else:
        _print_verdict(bot.given, verdict, limits, sandboxed)
    if verdict.fault:
        raise typer.Exit(1)


def _runner(stack: ExitStack, sandboxed: bool) -> BotRunner:
    if sandboxed:
        from engine.sandbox.runner import Sandbox

        return stack.enter_context(closing(Sandbox()))
    from engine.runtime.in_process import InProcess

    return InProcess()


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
