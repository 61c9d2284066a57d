"""`arena check-game`, with the processes that it starts."""

import shlex

import pytest

from tests.cli.command import arena, refusal
from tests.engine.conformance.planting import plant as plant
from tests.engine.conformance.test_planted_bugs import CHOICES, DISCARD, ON_THE_KIT, after

ONE_GAME = ["--seed", "1", "--option", "rounds=1"]


def broken(*flags):
    return arena("check-game", "planted", *flags, status=1).stdout


@pytest.mark.slow
def test_it_names_the_rule_the_line_and_a_command_that_shows_it_again(plant):
    _, code, edits = ON_THE_KIT["a drawn card in a sentence"]
    lines = (plant(edits) / "game.py").read_text().splitlines()
    (number,) = [number for number, line in enumerate(lines, 1) if code in line]
    printed = broken("--option", "turns=2")
    assert printed.startswith("planted breaks the rule `secrets`")
    assert f"game.py, line {number}: {code}" in printed
    command = shlex.split(printed.splitlines()[-1])
    assert command[-4:-1] == ["--option", "turns=2", "--seed"]
    assert "`secrets`" in arena(*command[1:], status=1).stdout
    assert "skipped secrets" in arena(*command[1:], "--skip", "secrets").stdout


@pytest.mark.slow
def test_the_order_of_a_set_is_caught_in_another_process(plant):
    plant({CHOICES: "print('hi'); return [Discard(card) for card in set(self.hands[seat])]"})
    printed = broken(*ONE_GAME, "--skip", "secrets")
    assert "`repeats`" in printed
    assert "order of a set" in printed


@pytest.mark.slow
def test_a_step_that_cannot_be_interrupted_is_stopped(plant):
    plant(after(DISCARD, "sum(range(2 * 10**9))"))  # long, but it does end
    printed = broken(*ONE_GAME, "--time", "0.2")
    assert "`ends`" in printed
    assert "sum(range(" in printed
    assert "--seed 1" in printed


@pytest.mark.slow
def test_a_game_that_ends_the_process_is_reported(plant):
    plant(after(DISCARD, "__import__('os')._exit(0)"))
    assert "`runs`" in broken(*ONE_GAME)


def test_a_game_that_does_not_load_is_explained(plant):
    plant({"class Take(kit.Action)": "class Take(kit.Acton)"})
    printed = broken()
    assert "`loads`" in printed
    assert "game.py, line 10: AttributeError" in printed


def test_a_house_bot_that_cannot_be_read_is_named(plant):
    (bots := plant({}) / "bots").mkdir()
    (bots / "a b.py").write_text("x = 1")
    assert "The house bot a b" in broken()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["skyjoo"], "Did you mean skyjo?"),
        (["skyjo", "--seats", "9"], "2 to 8 seats"),
        (["skyjo", "--option", "max_rounds=0"], "from 1 to 200"),
        (["skyjo", "--skip", "secret"], "Did you mean secrets?"),
        (["skyjo", "--skip", "ends"], "no rule to skip"),
        (["skyjo", "--time", "nan"], "--time"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    assert cause in refusal("check-game", *arguments)
