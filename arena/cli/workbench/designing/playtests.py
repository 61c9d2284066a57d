"""`arena stats` and `arena study`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.workbench import shared_flags
from arena.cli.workbench.output import Report, print_table
from arena.lab._arguments import seed_text
from arena.lab._playtests import running, tables
from arena.lab._playtests.results import Stats
from arena.lab._series import Series
from engine import options as rule_options
from engine.errors import InputError
from engine.limits import PlayLimits

Html = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Write a report with plots. Only a report is overwritten."),
]


def stats(log: shared_flags.Log, html: Html = None, as_json: shared_flags.Json = False) -> None:
    """Say what a log's games show: seat advantage, lengths, scores, comebacks and skill."""
    result = running.stats(log, html=html)
    if as_json:
        print(json.dumps(asdict(result)), flush=True)
    else:
        print("In brackets are 95% intervals.")
        _print_variants([result])


def study(
    game: shared_flags.GameName,
    bots: Annotated[list[str], shared_flags.bot_argument("BOT...", "They fill the seats in turn")],
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=V1,V2", help="A rule option, or seats, and the values to try."),
    ] = None,
    seats: Annotated[
        int | None,
        typer.Option(metavar="K", help="The default is one for each bot, or the game's fewest."),
    ] = None,
    deals: Annotated[int, typer.Option(min=1, help="For each variant.")] = running.DEFAULT_DEALS,
    seed: shared_flags.Seed = None,
    option: shared_flags.RuleOptions = None,
    time: shared_flags.Time = PlayLimits.cpu_seconds,
    jobs: shared_flags.Jobs = None,
    html: Html = None,
    as_json: shared_flags.Json = False,
    no_sandbox: shared_flags.NoSandbox = False,
) -> None:
    """Play the variants of a game on the same deals, and show what each changes."""
    shared_seed = seed_text(None) if seed is None else seed

    def start(table: Sequence[str], size: int, options: Mapping[str, object]) -> Series:
        nonlocal no_sandbox
        written = [f"{name}={value}" for name, value in options.items()]
        flags = written, time, no_sandbox, shared_seed, jobs
        series = shared_flags.start_series(game, table, size, *flags)
        no_sandbox = not series.sandboxed  # so that consent is asked for once
        return series

    fixed = rule_options.parse(option or [])
    plan = running.plan_study(game, bots, seats, fixed, _values_to_try(vary or []), start)
    result = running.run_study(plan, deals, lambda series: Report(series).following(None), html)
    if as_json:
        print(json.dumps({**asdict(result), "sandboxed": not no_sandbox}), flush=True)
    else:
        print(f"The seed is {result.seed}. In brackets are 95% intervals.")
        _print_variants(result.variants)


def _values_to_try(assignments: Sequence[str]) -> dict[str, list[object]]:
    values: dict[str, list[object]] = {}
    for assignment in assignments:
        name, _, listed = (part.strip() for part in assignment.partition("="))
        if not (texts := [text for text in listed.split(",") if text.strip()]):
            raise InputError(f"Write --vary as KEY=V1,V2, not {assignment!r:.60}.")
        values.setdefault(name, []).extend(rule_options.parse([f"{name}={t}"])[name] for t in texts)
    return values


def _print_variants(variants: Sequence[Stats]) -> None:
    for variant in variants:
        print("", tables.heading(variant), *tables.sentences(variant), sep="\n")
        for table in tables.tables(variant):
            print()
            print_table(table.header, table.rows)
    if changes := tables.table_of_changes(variants):
        print()
        print_table(changes.header, changes.rows)
