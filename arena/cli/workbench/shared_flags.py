"""The arguments and flags that the local commands share, and the series that they describe."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from arena.lab._bots import HOUSE_PREFIX, Bot, as_typed
from arena.lab._series import Series
from bots import house_bots
from engine import options as rule_options
from engine.games import BUILT_IN, GAMES
from engine.games._discovery import plug_ins_in_folders
from engine.text import printable

BOT_FORMS = "a file, zip, .tar.gz, folder or house:NAME, with any parameters as in bot.py:limit=4"


def _complete_option() -> list[str]:
    return sorted({f"{option.name}=" for game in GAMES.values() for option in game.options})


def complete_bot(incomplete: str) -> list[str]:
    """Offers house bots once the word starts like one. Until then the shell offers files."""
    names = {HOUSE_PREFIX + name for game in GAMES for name in house_bots(game)}
    return sorted(names) if len(incomplete) > 2 else []


def bot_argument(metavar: str, help: str) -> Any:
    return typer.Argument(
        metavar=metavar, help=f"{help}: {BOT_FORMS}.", autocompletion=complete_bot
    )


GameName = Annotated[
    str,
    typer.Argument(
        metavar="GAME",
        help=f"{', '.join(BUILT_IN)}, or a plug-in.",
        autocompletion=lambda: list(GAMES),
    ),
]
Log = Annotated[Path, typer.Argument(metavar="LOG", help="A .jsonl file, or a zip of them.")]
Seats = Annotated[
    int | None,
    typer.Option(metavar="K", help="The size of a table. The default is the game's smallest."),
]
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
NoLuck = Annotated[
    bool, typer.Option("--no-luck", help="Leave the luck in: use only the plain results.")
]
NoSandbox = Annotated[
    bool, typer.Option("--no-sandbox", help="Run the bots unconfined. Only for bots you trust.")
]


def start_series(
    game: str,
    bots: Sequence[Bot],
    seats: int,
    option: list[str] | None,
    time: float,
    no_sandbox: bool,
    seed: str | None = None,
    jobs: int | None = None,
) -> Series:
    """Makes the series that these flags ask for. No game is played yet."""
    for name, problem in plug_ins_in_folders().problems:
        if name == game and game in GAMES:  # so the folder is not the game that will be played
            print(f"Warning: {printable(problem)}", file=sys.stderr)
    return Series(
        game,
        bots,
        seats,
        seed=None if seed is None else as_typed(seed),
        options=rule_options.parse(option or []),
        time=time,
        jobs=jobs,
        sandbox=not no_sandbox,
        sandbox_switch="--no-sandbox",
        ask_consent=_ask_on_the_terminal,
    )


def _ask_on_the_terminal(warning: str) -> bool:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(warning, "--no-sandbox skips this question.", file=sys.stderr)
    return typer.confirm("Do you trust that code?", abort=True, err=True)
