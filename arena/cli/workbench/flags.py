"""The arguments and flags that the local commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from arena.lab._bots import HOUSE_PREFIX
from bots import house_bots
from engine.games import GAMES

BOT_FORMS = "a file, zip, .tar.gz, folder or house:NAME"


def _complete_game(incomplete: str) -> list[str]:
    return [name for name in GAMES if name.startswith(incomplete)]


def _complete_option(incomplete: str) -> list[str]:
    names = {f"{option.name}=" for game in GAMES.values() for option in game.options}
    return sorted(name for name in names if name.startswith(incomplete))


def complete_bot(incomplete: str) -> list[str]:
    """Nothing unless it starts like a house bot, so that the shell offers files instead."""
    names = {HOUSE_PREFIX + name for game in GAMES for name in house_bots(game)}
    return sorted(name for name in names if len(incomplete) > 2 and name.startswith(incomplete))


def bot_argument(metavar: str, help: str) -> Any:
    return typer.Argument(
        metavar=metavar, help=f"{help}: {BOT_FORMS}.", autocompletion=complete_bot
    )


GameName = Annotated[
    str, typer.Argument(metavar="GAME", help=", ".join(GAMES), autocompletion=_complete_game)
]
Log = Annotated[Path, typer.Argument(metavar="LOG", help="A .jsonl file, or a zip of them.")]
Seats = Annotated[int, typer.Option(metavar="K", help="The size of a table.")]
Seed = Annotated[str | None, typer.Option(help="The same seed gives the same games.")]
RuleOptions = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY=VALUE", help="A rule option.", autocompletion=_complete_option),
]
Time = Annotated[float, typer.Option(metavar="SECONDS", help="CPU time per bot per game.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, help="Processes to use. The default is one per core.")
]
LogFile = Annotated[
    Path | None, typer.Option(help="Write the games here. Only a log is overwritten.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
NoSandbox = Annotated[
    bool, typer.Option("--no-sandbox", help="Run the bots unconfined. Only for bots you trust.")
]
