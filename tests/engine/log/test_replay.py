"""Logs from other programs: what is accepted, and which line a mistake is blamed on."""

import pytest

from engine.errors import InputError
from engine.games.skyjo import Draw, Flip, Keep, Take
from engine.log.read import LogError
from tests.engine.log.examples import SEATS, expoker, move, replayed, skyjo


def fault(seat, reason="time"):
    return {"type": "fault", "seat": seat, "reason": reason}


def assert_blames(line, problem, log):
    with pytest.raises(LogError, match=rf"^line {line}: .*{problem}") as caught:
        replayed(log)
    assert caught.value.line == line


def test_a_skyjo_log_with_only_the_fields_that_it_needs():
    (replay,) = replayed(skyjo())
    assert (replay.game.name, replay.names, replay.seed) == ("skyjo", ["ann", "bob"], None)
    assert replay.options == {"end_score": 100, "max_rounds": 1, "max_turns": 1}
    assert [step.seat for step in replay.steps] == [0, 0, 1, 1, 1, 0, 0]
    assert [step.action for step in replay.steps[3:]] == [Flip(3), Take(4), Draw(), Keep(11)]
    assert (replay.scores, replay.ranks) == ((64, 71), (1, 2))


def test_an_expoker_log_with_a_null_seed_and_no_options():
    (replay,) = replayed(expoker())
    assert (replay.seed, replay.options["jokers"], replay.ranks) == (None, True, (1, 1))
    kinds = " ".join(event.kind for event in replay.steps[2].events)
    assert kinds == "swapped jack_cleared refilled reshuffled refilled refilled"


@pytest.mark.parametrize("example", [skyjo, expoker])
def test_unknown_types_and_fields_are_skipped_everywhere(example):
    noise = [{"type": "comment", "seat": "any"}, {"type": "event", "kind": "nonsense"}]
    log = [part for line in example() for part in (*noise, line | {"note": {"a": [None]}})]
    log[2]["seats"] = [seat | {"owner": "zoe"} for seat in SEATS]
    assert replayed(log + noise) == replayed(example())


def test_a_file_holds_one_game_after_another():
    games = replayed(skyjo() + expoker() + skyjo())
    assert [replay.game.name for replay in games] == ["skyjo", "expoker", "skyjo"]


def test_a_fault_ranks_its_seat_last_and_leaves_the_scores():
    log = skyjo()
    log.insert(7, fault(0))
    assert_blames(11, r"ranks should be \[2, 1\], not \[1, 2\]", log)
    log[-1]["ranks"] = [2, 1]
    (replay,) = replayed(log)
    assert [step.fault for step in replay.steps] == [None] * 5 + ["time", None]
    assert (replay.scores, replay.ranks) == ((64, 71), (2, 1))


@pytest.mark.parametrize(
    ("example", "line", "change", "problem"),
    [
        (skyjo, 1, {"format": 2}, "reads format 1, not 2"),
        (skyjo, 1, {"game": "poker"}, "no game 'poker'"),
        (skyjo, 1, {"rules": 99}, "version 99 of the skyjo rules"),
        (skyjo, 1, {"seats": SEATS[:1]}, "2 to 8 seats, not 1"),
        (skyjo, 1, {"seats": ["ann", "bob"]}, "malformed"),
        (skyjo, 1, {"options": {"jokers": False}}, "no option 'jokers'"),
        (skyjo, 1, {"options": {"end_score": 0}}, "end_score must be"),
        (expoker, 1, {"options": {"jokers": 1}}, "jokers must be true or false"),
        (skyjo, 2, {"cards": [*range(-2, 13)] * 10}, r"missing \[0, 0, 0, 0, 0\], extra \[-2, "),
        (skyjo, 2, {"cards": []}, "not the 150 cards"),
        (skyjo, 2, {"cards": [True]}, "malformed"),
        (expoker, 3, {"cards": expoker()[1]["cards"]}, r"missing \['JOKER', 'JOKER'\]"),
        (expoker, 7, {"cards": expoker()[2]["cards"]}, "not the 44 cards"),
        (skyjo, 4, {"slot": 0}, "this flip is not legal for seat 0"),
        (skyjo, 4, {"slot": True}, "not legal"),
        (skyjo, 4, {"slot": 1.0}, "not legal"),
        (skyjo, 4, {"slot": "1"}, "not legal"),
        (skyjo, 7, {"kind": "keep"}, r"Legal: Draw\(\), Take\(slot=0\)"),
        (skyjo, 7, {"seat": 0}, "seat 1 is to move, not seat 0"),
        (skyjo, 7, {"seat": True}, "malformed"),
        (expoker, 6, {"table_card": "7H"}, "this swap is not legal"),
        (expoker, 13, {"seat": 1}, "seat 0 is to move"),
        (skyjo, 10, {"scores": [64, 70]}, r"scores should be \[64, 71\]"),
        (skyjo, 10, {"scores": [64]}, "scores should be"),
        (skyjo, 10, {"ranks": [2, 1]}, r"ranks should be \[1, 2\]"),
        (expoker, 14, {"ranks": [1, 2]}, r"ranks should be \[1, 1\]"),
    ],
)
def test_a_wrong_value_is_blamed_on_its_line(example, line, change, problem):
    log = example()
    log[line - 1] |= change
    assert_blames(line, problem, log)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (1, "format"),
        (1, "game"),
        (1, "seats"),
        (2, "cards"),
        (3, "seat"),
        (3, "slot"),
        (10, "ranks"),
    ],
)
def test_a_missing_field(line, name):
    log = skyjo()
    del log[line - 1][name]
    assert_blames(line, name, log)


@pytest.mark.parametrize(
    ("example", "line", "problem"),
    [
        (skyjo, 1, "expected a game line, but this is a shuffle"),
        (skyjo, 2, "expected a shuffle of 150 cards, but this is a move"),
        (skyjo, 9, "expected a move by seat 0, but this is a result"),
        (expoker, 7, "expected a shuffle of 44 cards, but this is a move"),
    ],
)
def test_a_missing_line_is_blamed_on_the_one_in_its_place(example, line, problem):
    log = example()
    del log[line - 1]
    assert_blames(line, problem, log)


@pytest.mark.parametrize(
    ("line", "extra", "problem"),
    [
        (2, fault(0), "expected a shuffle"),
        (3, fault(1), "just before its seat's move, but seat 0 is to move"),
        (3, fault(0, "bored"), "malformed"),
        (10, fault(0), "expected the result"),
        (3, skyjo()[1], "expected a move by seat 0, but this is a shuffle"),
        (5, skyjo()[0], "but this is a game line"),
        (10, move(1, "draw"), "expected the result"),
        (11, move(1, "draw"), "expected a game line"),
    ],
)
def test_a_line_out_of_place(line, extra, problem):
    log = skyjo()
    log.insert(line - 1, extra)
    assert_blames(line, problem, log)


def test_a_seat_faults_only_once():
    log = skyjo()
    log.insert(2, fault(0))
    log.insert(4, fault(0))
    assert_blames(5, "already faulted", log)


@pytest.mark.parametrize("example", [skyjo, expoker])
def test_a_log_that_stops_early_names_its_last_line(example):
    for length in range(1, len(example())):
        assert_blames(length, "ends too soon", example()[:length])


def test_lines_are_counted_through_earlier_games_and_skipped_lines():
    log = [*expoker(), {"type": "comment"}, *skyjo()]
    log[-1]["scores"] = [0, 0]
    assert_blames(25, "scores should be", log)


@pytest.mark.parametrize("log", [b"", b"\n \n", b'{"type":"comment"}\n'])
def test_a_file_without_games_is_not_a_log(log):
    with pytest.raises(InputError, match="holds no games"):
        replayed(log)
