"""`arena check-game`."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.workbench import shared_flags
from arena.lab._bots import HOUSE_PREFIX, as_typed
from bots import house_bots, starter, unreadable_bots
from engine import options as rule_options
from engine.bundle import Bundle
from engine.conformance.findings import RULES, Finding
from engine.errors import InputError, unknown_name
from engine.games import GAMES, find_game, game_problems
from engine.games._discovery import STARTER_FILE
from engine.play.rules_guard import CPU_SECONDS
from engine.text import printable

if TYPE_CHECKING:
    from engine.conformance.suite import Report

_ALWAYS = {"loads", "runs", "ends", "repeats", "cards"}  # the other checks rest on these


def check_game(
    name: shared_flags.GameName,
    seats: Annotated[int | None, typer.Option(metavar="K", help="Only this table size.")] = None,
    option: shared_flags.RuleOptions = None,
    seed: Annotated[
        str | None, typer.Option(help="Play only this game, and check its every move.")
    ] = None,
    effort: Annotated[
        int, typer.Option(min=1, max=1000, help="Play and check this many times as much.")
    ] = 1,
    skip: Annotated[
        list[str] | None, typer.Option(metavar="RULE", help="Leave out a rule, such as secrets.")
    ] = None,
    time: Annotated[
        float, typer.Option(min=0.1, max=3600, metavar="SECONDS", help="CPU time for one game.")
    ] = CPU_SECONDS,
) -> None:
    """Test a game's rules: that it ends, repeats, keeps its cards and leaks nothing."""
    # Here, as they are slow to import.
    from engine.conformance.processes import check_game as run_suite
    from engine.conformance.suite import Report, Request

    skipped = frozenset(skip or ())
    for rule in sorted(skipped - (RULES.keys() - _ALWAYS)):
        raise unknown_name("rule to skip", rule, (rule for rule in RULES if rule not in _ALWAYS))
    if not time > 0:
        raise InputError("--time must be a number of seconds.")
    if name not in GAMES and (problem := dict(game_problems()).get(name)):
        report = Report(Finding("loads", problem))
    elif "bots" not in skipped and (unread := unreadable_bots(name)):
        report = Report(Finding("bots", unread[0]))
    else:
        game, given = find_game(name), rule_options.parse(option or [])
        game.check_seats(game.seats[0] if seats is None else seats)
        variant = {key: value for key, value in game.resolve_options(given).items() if key in given}
        seed = None if seed is None else as_typed(seed)
        report = run_suite(
            Request(name, bots_of(name), seats, variant, seed, skipped, effort, time)
        )
    if report.finding:
        _print_finding(name, report.finding, skipped)
        raise typer.Exit(1)
    _print_success(name, report, skipped)


def bots_of(name: str) -> dict[str, Bundle]:
    """The bots that come with a game, by the names that a person knows them by."""
    first = Bundle(STARTER_FILE, {STARTER_FILE: starter(name).encode()})
    return {"The starter": first} | {HOUSE_PREFIX + n: bot for n, bot in house_bots(name).items()}


def _print_finding(name: str, finding: Finding, skipped: frozenset[str]) -> None:
    lines = [f"{name} breaks the rule `{finding.rule}`: {RULES[finding.rule]}", ""]
    lines += [f"  {text}" for text in (finding.problem, finding.line) if text]
    if case := finding.case:
        moment = {None: "", 0: ", in the deal"}.get(finding.move, f", at move {finding.move}")
        command = ["arena", "check-game", name, "--seats", str(case.players)]
        for key, value in case.variant.items():
            command += ["--option", f"{key}={str(value).lower()}"]
        command += [part for rule in sorted(skipped) for part in ("--skip", rule)]
        lines += ["", f"Seed {case.seed} shows it{moment}. To run just that game:"]
        lines.append(f"  {shlex.join([*command, '--seed', case.seed])}")
    for line in lines:
        print(printable(line))


def _print_success(name: str, report: "Report", skipped: frozenset[str]) -> None:
    for rule, meaning in RULES.items():
        print(f"{'skipped' if rule in skipped else 'ok':8}{rule:9}{meaning}")
    print(
        f"{name} passes. Tables: {report.tables:,}. Games: {report.games:,}. "
        f"Decisions: {report.decisions:,}, of which {report.stops:,} were checked closely."
    )
