import math
import random
import zipfile

import msgspec
import pytest

from arena import lab
from engine.games import GAMES


def write_log(path, game="expoker", seats=2):
    """Plays one deal, and gives the view and action of every decision."""
    rng, decisions = random.Random(0), []

    def act(view):
        action = rng.choice(view.legal)
        decisions.append((msgspec.structs.replace(view, time_left=math.inf), action))
        return action

    lab.play(game, [act] * seats, seed=0).write_log(path)
    return decisions


@pytest.fixture
def log(tmp_path):
    write_log(tmp_path / "games.jsonl")
    return tmp_path / "games.jsonl"


@pytest.mark.parametrize("name", GAMES)
def test_the_views_and_moves_are_those_that_the_bots_had_and_made(name, tmp_path):
    decisions = write_log(tmp_path / "log", name, seats=3)
    assert decisions == [
        (view, move.action)
        for game in lab.read_log(tmp_path / "log")
        for move, view in zip(game.moves, game.views(), strict=True)
    ]


@pytest.mark.parametrize("name", GAMES)
def test_one_seat_can_be_followed_through_the_moves_of_all(name, tmp_path):
    write_log(tmp_path / "log", name)
    game, state = next(lab.read_log(tmp_path / "log")), lab.new_game(name, seed=0)
    for move, view in zip(game.moves, game.views(1), strict=True):
        assert (move.seat, view) == (state.to_move, state.view(1))
        state.apply(move.action)
    assert (game.game, game.options) == (name, state.options)
    assert (game.scores, game.ranks) == (state.scores(), state.ranks())


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_is_not_at_the_table_is_refused(log, seat):
    with pytest.raises(lab.InputError, match="no seat"):
        next(lab.read_log(log)).views(seat)


def test_a_stand_in_s_moves_are_marked(tmp_path):
    bot = tmp_path / "tires.py"
    bot.write_text("calls = [0, 0]\ndef act(view):\n    return view.legal[calls.pop()]\n")
    lab.play("skyjo", [bot, "house:random"], seed=0, sandbox=False).write_log(tmp_path / "log")
    game = next(lab.read_log(tmp_path / "log"))
    own, other = ([move.stand_in for move in game.moves if move.seat == s] for s in (0, 1))
    assert game.faults == ("crash", None)
    assert own == [False, False] + [True] * (len(own) - 2)
    assert set(other) == {False}


def test_a_zip_gives_the_games_of_each_log(log, tmp_path):
    with zipfile.ZipFile(tmp_path / "logs.zip", "w") as archive:
        archive.write(log, "1.jsonl")
        archive.write(log, "2.jsonl")
    games = list(lab.read_log(str(log)))
    assert len(games) == 2
    assert list(lab.read_log(tmp_path / "logs.zip")) == games * 2


def test_a_game_that_breaks_the_rules_is_refused_by_its_line(log):
    lines = log.read_text().splitlines()
    lines[-1] = '{"type":"result","scores":[999,0],"ranks":[1,2]}'
    log.write_text("\n".join(lines))
    with pytest.raises(lab.LogError, match=f"line {len(lines)}: the scores should be"):
        list(lab.read_log(log))


def test_a_missing_or_foreign_file_is_explained(tmp_path):
    with pytest.raises(lab.InputError, match=r"Cannot read .*absent"):
        list(lab.read_log(tmp_path / "absent"))
    with pytest.raises(lab.InputError, match="not a game log"):
        list(lab.read_log(__file__))
