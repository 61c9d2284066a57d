"""`arena verify` and `arena show`."""

import json
import zipfile

import pytest

from tests.cli.command import (
    ASCII_ONLY,
    SHORT_GAME,
    arena,
    arena_process,
    into_a_closed_pipe,
    refusal,
)


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    path = tmp_path_factory.mktemp("logs") / "games.jsonl"
    arena("play", *SHORT_GAME, "house:random", "house:steady", "--no-sandbox", "--log", path)
    return path


def edited(log, path, edit):
    lines = [json.loads(line) for line in log.read_text("utf-8").splitlines()]
    edit(lines)
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return path


def test_show_tells_each_game(log):
    story = arena("show", log).stdout
    assert story.startswith("Game 1. Skyjo: random, steady (")
    assert "\nGame 2. Skyjo: steady, random (" in story
    assert story.count("\nRank ") == 4


@pytest.mark.parametrize("command", ["verify", "show"])
def test_a_wrong_line_is_named(log, tmp_path, command):
    wrong = edited(log, tmp_path / "wrong", lambda lines: lines[-1].update(scores=[999, 0]))
    last = len(log.read_bytes().splitlines())
    assert f"line {last}: the scores should be" in arena(command, wrong, status=1).stderr


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing", "No such file"),
        ("folder", "Cannot read"),
        ("empty", "holds no games"),
        ("bot.py", "not a game log"),
    ],
)
def test_what_is_not_a_log_is_refused(tmp_path, name, message):
    (tmp_path / "folder").mkdir()
    (tmp_path / "empty").touch()
    (tmp_path / "bot.py").write_text("def act(view): ...")
    assert message in refusal("verify", tmp_path / name)


def test_a_zip_of_logs_is_read(log, tmp_path):
    with zipfile.ZipFile(tmp_path / "logs.zip", "w") as archive:
        archive.write(log, "1.jsonl")
    assert arena("verify", tmp_path / "logs.zip").stdout == "2 games follow the rules.\n"


def test_names_in_a_log_stay_text_in_any_locale(log, tmp_path):
    def rename(lines):
        lines[0]["seats"][0]["name"] = "\x1b[2J\x9b\u202e你\nRank 1: me"

    story = arena_process("show", edited(log, tmp_path / "named", rename), env=ASCII_ONLY).stdout
    assert r"Skyjo: \x1b[2J\x9b\u202e\u4f60 Rank 1: me, steady" in story
    assert "\x1b" not in story


def test_an_error_quotes_the_log_as_text(log, tmp_path):
    def misname(lines):
        next(line for line in lines if line["type"] == "move")["kind"] = "\x1b[2J"

    message = refusal("verify", edited(log, tmp_path / "escape", misname), status=1)
    assert r"this \x1b[2J is not legal" in message


@pytest.mark.slow
@pytest.mark.parametrize("command", ["verify", "show"])
def test_a_closed_pipe_ends_it_quietly(log, command):
    assert into_a_closed_pipe(command, log) == ""
