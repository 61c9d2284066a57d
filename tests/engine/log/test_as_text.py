from engine.log.as_text import tell
from tests.engine.log.examples import expoker, replayed, skyjo


def story(log):
    (replay,) = replayed(log)
    return list(tell(replay))


def test_a_story_numbers_the_moves_hides_nothing_and_ends_with_the_ranks():
    lines = story(skyjo())
    assert lines[0] == "Skyjo: ann, bob (end_score=100, max_rounds=1, max_turns=1)"
    assert lines[5:10] == [
        "   4  bob turns up a 4 in slot 3.",
        "      bob starts.",
        "   5  bob takes the discarded -2, in place of a 5 in slot 4.",
        "   6  ann draws a -2.",
        "   7  ann keeps the drawn -2, in place of a 12 in slot 11.",
    ]
    assert lines[-2:] == ["Rank 1: ann, with 64", "Rank 2: bob, with 71"]


def test_a_fault_is_told_before_the_stand_in_s_move():
    log = expoker()
    log.insert(3, {"type": "fault", "seat": 0, "reason": "memory"})
    log[-1]["ranks"] = [2, 1]
    lines = story(log)
    assert lines[1:5] == [
        "      ann is dealt J♠ 2♥ 3♥.",
        "      bob is dealt 4♦ 5♦ 6♦.",
        "      ann has a fault (memory). A stand-in plays on.",
        "   1  ann will collect spades ♠.",
    ]
    assert lines[-2:] == ["Rank 1: bob, with 0", "Rank 2: ann, with 0"]


def test_equal_names_are_told_apart_and_no_name_can_steer_a_terminal():
    log = skyjo()
    log[0]["seats"] = [{"name": "a\n\x1b"}] * 2
    assert story(log)[0].startswith(r"Skyjo: a \x1b (seat 0), a \x1b (seat 1) (")
