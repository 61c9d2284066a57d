import json
import math
import pickle
import random
import subprocess
import sys
import traceback

import numpy
import psutil
import pytest

from arena import lab
from engine.errors import ArenaError
from engine.games.skyjo import Flip
from tests.cli.command import arena
from tests.parts import require_sandbox

SHORT = {"max_rounds": 1}

# The order of a set of actions follows the process's hash seed.
SET_BOT = "import random\ndef act(view):\n    return random.choice(list(set(view.legal)))\n"
CRASHING_BOT = "def act(view):\n    print('thinking')\n    return 1 / 0\n"


def first(view):
    return view.legal[0]


def last(view):
    return view.legal[-1]


def write(path, text):
    path.write_text(text)
    return path


@pytest.fixture(params=[True, False], ids=["sandbox", "unconfined"])
def sandbox(request):
    if request.param:
        require_sandbox()
    return request.param


@pytest.fixture(scope="module")
def by_command(tmp_path_factory):
    folder = tmp_path_factory.mktemp("command")
    bots = [write(folder / "sets.py", SET_BOT), write(folder / "crash.py", CRASHING_BOT)]
    bots.append("house:steady")
    flags = "--deals 2 --seed 7 --option jokers=false --json --jobs 1 --no-sandbox".split()
    done = arena("play", "expoker", *bots, *flags, "--log", folder / "log")
    return bots, json.loads(done.stdout), (folder / "log").read_bytes()


def test_files_give_the_log_and_the_figures_of_the_command(by_command, sandbox, tmp_path):
    bots, summary, log = by_command
    before = psutil.Process().children()
    results = lab.play("expoker", bots, deals=2, seed=7, options={"jokers": False}, sandbox=sandbox)
    results.write_log(tmp_path / "log")

    assert (tmp_path / "log").read_bytes() == log
    for bot, row in zip(results.bots, summary["bots"], strict=True):
        for name in ("name", "wins", "mean_score", "faults"):
            assert getattr(bot, name) == row[name]
        assert bot.win_share == row["wins"] / 6
    assert {game.faults for game in results.games} == {(None, "crash", None)}
    assert results.bots[1].console.count("thinking\n") == 6
    assert results.bots[1].console.count("ZeroDivisionError") == 6
    assert set(psutil.Process().children()) <= set(before)


def test_a_function_plays_as_the_same_code_does_in_a_file(tmp_path):
    source = write(tmp_path / "last.py", "def act(view):\n    return view.legal[-1]\n")
    as_file = lab.play("expoker", [source, first], deals=2, seed="s", sandbox=False)
    assert lab.play("expoker", [last, first], deals=2, seed="s") == as_file


def test_each_game_s_result_is_in_the_order_of_the_bots(tmp_path):
    results = lab.play("expoker", [first, last, lambda view: view.legal[0]], deals=2, seed=1)
    results.write_log(tmp_path / "log")
    assert [game.deal for game in results.games] == [0, 0, 0, 1, 1, 1]
    for game, logged in zip(results.games, lab.read_log(tmp_path / "log"), strict=True):
        assert [logged.names[seat] for seat in game.seats] == ["first", "last", "<lambda>"]
        assert game.scores == tuple(logged.scores[seat] for seat in game.seats)
        assert game.ranks == tuple(logged.ranks[seat] for seat in game.seats)


def test_results_can_come_back_from_a_pool_of_the_caller_s(tmp_path):
    results = lab.play("expoker", [first, lambda view: view.legal[-1]])
    results.write_log(tmp_path / "here")
    pickle.loads(pickle.dumps(results)).write_log(tmp_path / "there")
    assert (tmp_path / "there").read_bytes() == (tmp_path / "here").read_bytes()


def test_a_fresh_seed_is_reported_and_repeats_the_games():
    one, other = (lab.play("expoker", [first, last]) for _ in range(2))
    assert one.seed != other.seed
    assert lab.play("expoker", [first, last], seed=one.seed) == one


def test_numpy_integers_count_as_whole_numbers():
    by_numpy = lab.play("expoker", [first, last], deals=numpy.int64(2), seed=numpy.int64(3))
    assert by_numpy == lab.play("expoker", [first, last], deals=2, seed="3")


def test_a_function_s_exception_is_raised_with_its_traceback_and_leaves_no_process(sandbox):
    def broken(view):
        return {}["weight"]

    before = psutil.Process().children()
    with pytest.raises(KeyError, match="weight") as caught:
        lab.play("skyjo", ["house:random", broken], sandbox=sandbox)
    assert traceback.extract_tb(caught.tb)[-1].name == "broken"
    assert set(psutil.Process().children()) <= set(before)


@pytest.mark.parametrize("returned", [None, 0, Flip(99), numpy.zeros(3)], ids=repr)
def test_a_function_s_illegal_action_is_raised(returned):
    with pytest.raises(lab.IllegalActionError, match=r"Return one of view.legal: Flip\(slot=0\)"):
        lab.play("skyjo", [lambda view: returned, first])


def test_a_function_has_a_finite_time_left():
    seen = []
    lab.play("expoker", [lambda view: seen.append(view.time_left) or first(view), last], time=5)
    assert seen[0] == 5
    assert all(map(math.isfinite, seen))


def test_the_caller_s_random_stream_is_left_alone():
    before = random.getstate()
    lab.play("skyjo", [first, "house:random"], options=SHORT, sandbox=False)
    assert random.getstate() == before


def test_an_unconfined_bot_that_exits_does_not_end_the_caller(tmp_path):
    bot = write(tmp_path / "quits.py", "import os\ndef act(view):\n    os._exit(0)\n")
    with pytest.raises(ArenaError, match="worker process died"):
        lab.play("skyjo", [bot, "house:random"], sandbox=False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "skyo"}, "Did you mean skyjo"),
        ({"bots": [first]}, "2 to 8 seats, not 1"),
        ({"bots": "house:random"}, "must be a list"),
        ({"bots": first}, "must be a list"),
        ({"bots": [first, 3]}, "A bot is a path"),
        ({"bots": [first, "house:stedy"]}, "Did you mean steady"),
        ({"bots": [first, "absent.py"]}, "absent.py"),
        ({"deals": 0}, "at least 1"),
        ({"deals": 1.5}, "whole number"),
        ({"seed": 0.5}, "whole number"),
        ({"options": {"end_scor": 1}}, "Did you mean end_score"),
        ({"options": {"end_score": 0}}, "from 1 to 100,000"),
        ({"options": ["end_score=1"]}, "must be a dict"),
        ({"time": 0}, "time limit must be from"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises(lab.InputError, match=message):
        lab.play(**{"game": "skyjo", "bots": [first, last], **arguments})


def test_a_log_that_cannot_be_written_is_explained(tmp_path):
    with pytest.raises(lab.InputError, match="Cannot write"):
        lab.play("expoker", [first, last]).write_log(tmp_path / "absent" / "log")


def test_a_new_game_has_the_cards_of_the_first_deal():
    state = lab.new_game("expoker", 3, seed=4, options={"jokers": False})
    while state.to_move is not None:
        state.apply(state.legal()[0])
    game = lab.play("expoker", [first] * 3, seed=4, options={"jokers": False}).games[0]
    assert game.scores == tuple(state.scores()[seat] for seat in game.seats)
    assert lab.new_game("expoker").view(0) != lab.new_game("expoker").view(0)


def test_a_script_needs_no_main_guard_nor_linux_and_loads_no_service(tmp_path):
    script = """
import sys
from arena import lab
print("started")
sys.platform = "darwin"
print(len(lab.play("expoker", ["house:random", "house:steady"]).games))
print({"django", "celery", "pettingzoo", "engine.sandbox.template_pool"} & set(sys.modules))
"""
    command = [sys.executable, write(tmp_path / "tune.py", script)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("started\n2\nset()\n", "")


def test_a_log_overwrites_only_a_log(tmp_path):
    results = lab.play("skyjo", [first, last], options=SHORT)
    (tmp_path / "mybot.py").write_text(SET_BOT)
    with pytest.raises(lab.InputError, match="is not a game log"):
        results.write_log(tmp_path / "mybot.py")
    assert (tmp_path / "mybot.py").read_text() == SET_BOT
    for _ in range(2):
        results.write_log(tmp_path / "log")
    assert len(list(lab.read_log(tmp_path / "log"))) == 2
