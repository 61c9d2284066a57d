"""The list of commands, and how their errors reach the person."""

import gc
import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from arena.cli.operations import commands, maintenance
from arena.cli.workbench import (
    check,
    compare,
    debug,
    logs,
    new,
    play,
    review,
    tournament,
)
from arena.cli.workbench.designing import check_game, games, new_game, playtests
from arena.cli.workbench.submitting import submit
from engine.errors import ArenaError, InputError
from engine.log.read import LogError
from engine.text import printable


def _with_bare_switches(parameters: list[Any]) -> list[Any]:
    """Typer's help would show `--json <bool>`, though a switch takes no value."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_switches(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_switches(super().get_params(ctx))


app = typer.Typer(
    cls=_Group,
    help="Card Bot Arena: play Python bots against each other at card games.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)

for command in (
    games.games,
    new.new,
    play.play,
    compare.compare,
    tournament.tournament,
    check.check,
    review.review,
    debug.debug,
    submit.submit,
    logs.verify,
    logs.show,
    new_game.new_game,
    check_game.check_game,
    playtests.stats,
    playtests.study,
):
    app.command(cls=_Command, rich_help_panel="On your own machine")(command)
for operation in (
    commands.serve,
    commands.user,
    maintenance.doctor,
    maintenance.backup,
    maintenance.restore,
):
    app.command(cls=_Command, rich_help_panel="The service")(operation)
app.command(
    rich_help_panel="The service",
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)(commands.manage)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # here, as it is slow to import

        print(version("card-bot-arena"))
        raise typer.Exit


@app.callback()
def _before_any_command(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    gc.freeze()  # what has been imported is never garbage
    gc.enable()


def run() -> None:
    """Runs the command in `sys.argv`. An expected error is printed with no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that the terminal lacks
    try:
        app(prog_name="arena")
    except (InputError, ArenaError, LogError) as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
