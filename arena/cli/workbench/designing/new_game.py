"""`arena new-game`."""

import shutil
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from arena.lab._files import explained
from engine.errors import InputError
from engine.games import game_folder
from engine.games._discovery import STARTER_FILE, VARIABLE, fault_in_name
from engine.games._source import GAME_FILE

_TEMPLATES = Path(__file__).with_name("game_template")


def new_game(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its name, such as gin_rummy.")],
) -> None:
    """Write a small, whole game of your own to start from."""
    if fault := fault_in_name(name):
        raise InputError(f"A game cannot be called {name!r:.60}. {fault}")
    folder = Path(name)
    if (taken := game_folder(name)) and taken.path != folder.absolute():
        raise InputError(f"The game in {taken.path} is already called {name}. Choose another name.")
    with explained("write", folder):
        try:
            folder.mkdir()
        except FileExistsError:
            advice = "Choose another name, or move that first."
            raise InputError(
                f"{name} already exists here, and was left as it is. {advice}"
            ) from None
        try:
            _fill(folder, name)
        except OSError:
            shutil.rmtree(folder)  # or half a game would block the next try
            raise
    print(f"Wrote the folder {name}. Its rules are in {folder / GAME_FILE}. Try it with:")
    print(f"  export {VARIABLE}=.")
    print(f"  arena play {name} {folder / STARTER_FILE} house:random --deals 50")
    print(f"After each change to the rules, test them with: arena check-game {name}")


def _fill(folder: Path, name: str) -> None:
    title = name.replace("_", " ").strip().capitalize()
    for template in _TEMPLATES.glob("*.txt"):
        text = Template(template.read_text("utf-8")).substitute(name=name, title=title)
        (folder / template.stem).write_text(text, "utf-8")
