"""The functions give what the commands give."""

import json
from dataclasses import asdict

import pytest

from arena import lab
from tests.cli.command import SHORT_GAME, arena
from tests.parts import require_sandbox

SHORT = {"options": {"max_rounds": 1}, "seed": 1}
BOTS = ["house:steady", "house:random"]


def command(name, *arguments):
    require_sandbox()
    return json.loads(arena(name, *SHORT_GAME, *arguments, "--seed=1", "--jobs=1", "--json").stdout)


@pytest.mark.slow
def test_compare(tmp_path):
    printed = command("compare", *BOTS, "--no-luck")
    result = lab.compare("skyjo", *BOTS, **SHORT, luck=False, jobs=1, log=tmp_path / "log")
    assert result.verdict == "better"
    assert [name for name, value in asdict(result).items() if printed.get(name) != value] == [
        "faults"
    ]
    assert len(list(lab.read_log(tmp_path / "log"))) == result.games


@pytest.mark.slow
def test_tournament(capsys):
    printed = command("tournament", *BOTS, "--deals=3")
    result = lab.tournament("skyjo", BOTS, deals=3, **SHORT, jobs=1, progress=True)
    assert json.loads(json.dumps(asdict(result)["bots"])) == printed["bots"]
    assert [bot.rank for bot in result.bots] == [1, 2]
    assert capsys.readouterr().err.endswith("\rPlayed 6 of 6 games\n")


@pytest.mark.slow
def test_play_on_several_cores_with_progress_and_intervals():
    printed, steps = command("play", *BOTS, "--deals=3", "--no-luck")["bots"][0], []
    more = {"jobs": 2, "luck": False, "progress": lambda *step: steps.append(step)}
    bot = lab.play("skyjo", BOTS, deals=3, **SHORT, **more).bots[0]
    assert printed.items() <= asdict(bot).items()
    assert steps == [(2, 6), (4, 6), (6, 6)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lab.play("skyjo", BOTS, jobs=0), "jobs must be at least 1"),
        (lambda: lab.compare("skyjo", *BOTS, margin="5"), "margin must be from 1 to 100"),
        (lambda: lab.compare("skyjo", *BOTS, against="house:steady"), "against must be a list"),
        (lambda: lab.tournament("skyjo", BOTS, seats=3), "needs 3 bots"),
        (lambda: lab.with_parameters(print, limit=1), "functools.partial"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(lab.InputError, match=message):
        call()
