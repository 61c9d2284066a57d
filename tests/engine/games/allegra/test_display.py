from engine.games.allegra import GAME, Accept, Choose, Draw, Keep, Knock, Pass
from engine.kit import Band
from tests.engine.games.allegra.table import opened
from tests.engine.games.stacking import play

NAMES = ["Ann", "Bob", "Cat"]


def test_a_shared_column_is_drawn_in_both_areas_with_one_colour_and_the_other_s_name():
    view = opened(3, {(1, 7): 11}, up=[(1, 7)]).view(0)
    ann, bob, cat = GAME.draw(view, None, NAMES)[-3:]
    assert ann.numbers == (12, 0, 1, 2, 3, 13, 4, 5, 6, 7, 14, 8, 9, 10, 11)
    assert ann.bands == (Band(0, "with Bob", 1), Band(4, "with Cat", 0))
    assert bob.bands == (Band(0, "with Cat", 2), Band(4, "with Ann", 1))
    assert ann.cards[5].label == "Slot 13, shared with Bob: 11"
    assert bob.cards[9].label == "Slot 7, shared with Ann: 11"
    assert cat.cards[1].label == "Slot 0: face down"


def test_a_trade_in_words():
    state = opened(3, {(1, 0): 11, (2, 7): -1, (0, 5): 8}, pile=[7, 4])
    start = len(state.events)
    play(state, Draw(), Knock(), Pass(), Accept(1), Keep(0), Choose(1, 13), Keep(5))
    assert " ".join(GAME.tell(state.events[start:], NAMES)) == (
        "Ann draws a 4. Bob knocks, to ask for the card. Cat passes. "
        "Ann accepts Bob's knock. "
        "Bob lays the 4 in slot 0, and keeps the 11 from there in hand. "
        "Ann takes a -1 from Bob's slot 13 in return. "
        "Ann keeps the -1, in place of an 8 in slot 5. The held 11 fills the gap."
    )
