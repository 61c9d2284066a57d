import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.games import GAMES
from engine.options import Option, describe, parse, resolve

OFFERED = (Option("rounds", 9, "", 2, 1000), Option("jokers", True, ""))


def test_every_option_gets_a_value_in_the_game_s_order():
    assert list(resolve(OFFERED, {"jokers": False}).items()) == [("rounds", 9), ("jokers", False)]


@pytest.mark.parametrize("value", [2, 1000])
def test_the_least_and_the_greatest_value_are_allowed(value):
    assert resolve(OFFERED, {"rounds": value})["rounds"] == value


@pytest.mark.parametrize("value", [1, 1001, 5.0, "5", True, None, [5]])
def test_a_number_is_refused_with_its_range(value):
    with pytest.raises(InputError, match="rounds must be a whole number from 2 to 1,000"):
        resolve(OFFERED, {"rounds": value})


def test_true_is_not_the_number_one():
    with pytest.raises(InputError):
        Option("rounds", 9, "", 1, 10).check(True)


@pytest.mark.parametrize("value", [0, 1, "true", None])
def test_a_switch_takes_only_true_or_false(value):
    with pytest.raises(InputError, match="jokers must be true or false"):
        resolve(OFFERED, {"jokers": value})


def test_options_are_told_in_words():
    offered = (Option("end_score", 1, "", 1, 5000), *OFFERED[1:])
    assert describe(offered, {"end_score": 2000, "jokers": False}) == "End score: 2,000, jokers: no"


def test_an_unknown_option_gets_a_hint_and_the_choices():
    with pytest.raises(InputError, match=r"Did you mean jokers\? Choose from: rounds, jokers\."):
        resolve(OFFERED, {"joker": False})


def test_parse_reads_numbers_and_switches_and_the_last_value_counts():
    given = parse(["a=1", " b = False ", "c=TRUE", "d=-3", "e=x=y", "f=", "a=2"])
    assert repr(given) == "{'a': 2, 'b': False, 'c': True, 'd': -3, 'e': 'x=y', 'f': ''}"


def test_parse_explains_a_missing_equals_sign():
    with pytest.raises(InputError, match="KEY=VALUE, not 'jokers'"):
        parse(["jokers"])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_game_s_defaults_lie_within_their_limits(game):
    assert game.resolve_options({}) == {option.name: option.default for option in game.options}


PIECES = [
    "rounds",
    "jokers",
    "=",
    " ",
    "-",
    "_",
    "0",
    "7",
    "true",
    "²",
    "٣",
    "\0",
    "\x1b",
    "\udcff",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
ASSIGNMENTS = TEXTS | st.builds("{}={}".format, st.sampled_from(["rounds", "jokers"]), TEXTS)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(ASSIGNMENTS, max_size=2))
@example(["rounds=" + "9" * 4000])
@example(["rounds=" + "9" * 5000])
@example(["x" * 5000 + "=1"])
def test_any_text_gives_sound_options_or_a_short_tame_input_error(assignments):
    try:
        options = resolve(OFFERED, parse(assignments))
    except InputError as error:
        message = str(error)
    else:
        assert 2 <= options["rounds"] <= 1000
        assert isinstance(options["jokers"], bool)
        return
    assert message.isprintable()
    assert len(message) < 400
