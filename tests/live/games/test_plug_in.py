"""A plug-in's whole life in a real service: installed, played, taken home, removed and restored."""

import os
import re
import subprocess
import sys

import pytest

from tests.live.servers import clean_environment, wait_for
from tests.live.test_whole_job import checked
from tests.plug_ins import HIGHEST, GamesFolder, for_seats

pytestmark = pytest.mark.slow

BOT = f"from engine.games.trio import Play\n{HIGHEST}"


def test_it_is_played_and_taken_home_and_survives_its_removal(make_arena, tmp_path):
    arena = make_arena(ARENA_GAMES="games")  # from where it starts, and not its children
    games = GamesFolder(arena.folder / "games")
    games.add("trio", for_seats(3), files={"bots/steady.py": BOT})
    games.add("bad", files={"game.py": "raise SystemExit"})
    arena.start("--workers", "1")
    assert re.search("The game bad in .* line 1: SystemExit", arena.output)

    api = arena.client("ada", admin=True)
    bot = api.post("bots/", data={"name": "mine", "game": "trio"}, files={"file": BOT}).json()["id"]
    assert checked(api, bot)[0]["status"] == "ready"
    cup = api.post("tournaments/", json={"name": "cup", "game": "trio", "deals": 2}).json()["id"]
    wait_for(lambda: api.get(f"tournaments/{cup}/").json()["status"] == "finished", "the cup")
    rows = api.get("leaderboards/trio/").json()["results"]
    assert [(row["games"], row["faults"]) for row in rows] == [(6, 0)] * 3
    log = api.get("matches/1/log/").content
    (tmp_path / "cup.jsonl").write_bytes(log)

    # The wheel alone, with this environment's libraries, and nothing of the checkout or the folder.
    wheel, home = (
        f"{arena.url}/workbench/{api.get('about/').json()['workbench']}",
        tmp_path / "home",
    )
    install = ["uv", "--quiet", "pip", "install", "--no-deps", "--target", home, wheel]
    subprocess.run([sys.executable, "-m", *install, "--python", sys.executable], check=True)
    libraries = os.path.dirname(os.path.dirname(pytest.__file__))
    environment = clean_environment(PYTHONPATH=f"{home}:{libraries}")
    for command, said in (
        ("verify cup.jsonl", "6 games follow the rules"),
        ("check trio house:steady", "is ready"),
    ):
        line = [sys.executable, "-S", "-m", "arena.cli", *command.split()]
        done = subprocess.run(line, env=environment, cwd=tmp_path, capture_output=True, text=True)
        assert said in done.stdout, done.stderr
    arena.stop()

    arena.environment["ARENA_GAMES"] = ""
    arena.run("backup", tmp_path / "backup")
    other = make_arena()
    assert "The game trio is not installed" in other.run("restore", tmp_path / "backup").stderr
    other.start("--only", "web")
    refused = other.client().get("matches/1/log/")
    assert (refused.status_code, "Trio is not available" in refused.text) == (409, True)
    other.stop()
    other.environment["ARENA_GAMES"] = str(games.path)
    other.start("--only", "web")
    assert other.client().get("matches/1/log/").content == log
