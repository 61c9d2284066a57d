"""`arena submit`."""

import io
import sys
import time
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from arena.cli.workbench import shared_flags
from arena.lab._bots import name_of, read_bot
from arena.lab._files import explained
from arena.lab._parameters import split_parameters
from engine.errors import ArenaError, InputError
from engine.games import BUILT_IN, code_of, find_game
from engine.intake import read_upload
from engine.limits import MB, UploadLimits
from engine.text import printable

if TYPE_CHECKING:
    from arena.cli.workbench.submitting.api_client import Client

_POLL_SECONDS = 0.5
_PATIENCE_SECONDS = 300
_ALREADY_ACCEPTED = UploadLimits(1024 * MB, 4096 * MB, 100_000)  # whatever the server's own are


def submit(
    game: shared_flags.GameName,
    given: Annotated[Path, typer.Argument(metavar="BOT", help="A file, zip, .tar.gz or folder.")],
    name: Annotated[
        str | None,
        typer.Option(
            help="The file's by default, or a neutral one in a contest. "
            "A name that you have adds a version."
        ),
    ] = None,
    contest: Annotated[
        int | None, typer.Option(metavar="ID", min=1, help="Enter it in a contest that you joined.")
    ] = None,
    server: Annotated[
        str | None, typer.Option(metavar="URL", envvar="ARENA_URL", help="Saved for next time.")
    ] = None,
    token: Annotated[
        str | None,
        typer.Option(
            metavar="KEY", envvar="ARENA_TOKEN", help="From your account page. Saved too."
        ),
    ] = None,
) -> None:
    """Upload a bot, wait for its check, and print the result and the link."""
    from arena.cli.workbench.submitting.api_client import Client  # here, as httpx is slow to import

    find_game(game)
    file = _file_to_send(game, given)
    with Client.connect(server, token) as client:
        _warn_if_the_game_differs(client, game)
        # Coursework is often named after its author, so an entry does not take its file's name.
        fields = {
            "name": name or ("" if contest else name_of(Path(split_parameters(str(given))[0])))
        }
        if contest:
            if (its_game := client.get(f"contests/{contest}/")["game"]) != game:
                raise InputError(f"Contest {contest} is for {its_game}, not {game}.")
            entry, is_new = client.upload(f"contests/{contest}/entry/", fields, file)
            bot = client.get(f"bots/{entry['bot']}/")
        else:
            bot, is_new = client.upload("bots/", {**fields, "game": game}, file)
        link, index = f"{client.address}/bots/{bot['id']}/", len(bot["versions"]) - 1
        if is_new:
            print("Uploaded. Waiting for the check...", file=sys.stderr)
        elif _is_the_active_version(client, bot, file):
            print(_unchanged(bot, bot["active_version"]), "That version is now active.")
            index = [version["number"] for version in bot["versions"]].index(bot["active_version"])
        else:
            number = bot["versions"][index]["number"]
            print(_unchanged(bot, number), "That version is still being checked.", flush=True)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (version := bot["versions"][index])["status"] == "pending":
            if time.monotonic() > deadline:
                raise ArenaError(f"It is stored, but no worker has checked it yet. Watch {link}")
            time.sleep(_POLL_SECONDS)
            bot = client.get(f"bots/{bot['id']}/")

    verdict = f"{bot['name']}, version {version['number']}, is {version['status']}."
    print(printable(f"{verdict} {version['error']}".rstrip()), link, sep="\n")
    if version["status"] != "ready":
        raise typer.Exit(1)
    if comparison := version.get("comparison"):  # which an older arena lacks
        print(_about(comparison, link))


def _about(comparison: Any, link: str) -> str:
    if comparison["verdict"] != "playing":
        return printable(comparison["text"])
    return f"Is it better than version {comparison['earlier']}? See {link}#verdict"


def _warn_if_the_game_differs(client: "Client", game: str) -> None:
    if game in BUILT_IN:
        return
    theirs = {
        each["name"]: each.get("code") for each in client.get("games/?page_size=100")["results"]
    }
    if theirs.get(game) not in (None, code_of(game)):
        update = f"To update yours, see {client.address}/workbench/"
        print(
            f"Warning: this arena has other code for {game} than you have. {update}",
            file=sys.stderr,
        )


def _unchanged(bot: Any, number: int) -> str:
    same = f"These files are the same as version {number} of {bot['name']}"
    return printable(f"{same}, so no version was added.")


def _is_the_active_version(client: "Client", bot: Any, file: tuple[str, bytes]) -> bool:
    """Whether files that added no version are the active one's. If not, they are the newest's."""
    active, newest = bot["active_version"], bot["versions"][-1]
    if active is None or newest["status"] == "ready":
        return active is not None
    stored = client.download(f"bots/{bot['id']}/versions/{active}/source/")
    ours, theirs = (read_upload(file[0], both, _ALREADY_ACCEPTED) for both in (file[1], stored))
    return ours.digest == theirs.digest


def _file_to_send(game: str, path: Path) -> tuple[str, bytes]:
    """The name and bytes to upload. A folder is zipped; a file is left to the server's checks."""
    if path.is_file():
        with explained("read", path):
            return printable(path.name), path.read_bytes()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in read_bot(find_game(game), str(path)).bundle.files.items():
            archive.writestr(name, content)
    return "bot.zip", packed.getvalue()
