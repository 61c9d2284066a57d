import pytest

from bots.golf.steady import act
from engine.games.golf import Draw, Flip, Keep, Reject, Take
from tests.engine.games.golf.table import NINE, SIX, start


def view_of(grid, discard="Q", drawn=None):
    """In `grid`, ? is face down and - is removed."""
    cards = grid.split()
    view = start(*[SIX if len(cards) == 6 else NINE] * 2).view(0)
    view.grid = {slot: None if c == "?" else c for slot, c in enumerate(cards) if c != "-"}
    view.phase = "turn" if drawn is None else "drawn"
    view.discards, view.drawn = (discard,), drawn
    return view


def test_it_opens_with_the_first_slot():
    assert act(start(SIX, SIX).view(0)) == Flip(0)


@pytest.mark.parametrize(
    ("grid", "card", "slot"),
    [
        pytest.param("6 J ? ? ? ?", "3", 1, id="a low card replaces the highest"),
        pytest.param("A 4 ? ? ? ?", "K", 2, id="or a face-down card, which counts 5"),
        pytest.param("Q 6 ? Q ? ?", "A", 1, id="a pair is not broken"),
        pytest.param("2 A K ? ? ?", "2", 4, id="2s are not paired"),
        pytest.param("A 9 ? ? ? ?", "9", 4, id="a high card makes a pair"),
        pytest.param("K ? 3 ? ? A", "K", 3, id="a column wins a tie"),
        pytest.param("- 8 A - 8 ? - ? ?", "8", 7, id="the third of nine"),
    ],
)
def test_a_card_with_a_place_whether_discarded_or_drawn(grid, card, slot):
    assert act(view_of(grid, discard=card)) == Take(slot)
    assert act(view_of(grid, drawn=card)) == Keep(slot)


@pytest.mark.parametrize(
    ("grid", "card", "if_drawn"),
    [
        pytest.param("A 10 ? ? ? ?", "6", Keep(1), id="it saves 4"),
        pytest.param("A 10 ? ? ? ?", "7", Reject(2), id="it saves 3"),
        pytest.param("A K ? ? ? ?", "4", Reject(2), id="a 4 is not low"),
        pytest.param("A J ? ? ? ?", "Q", Reject(2), id="a Queen is no Jack"),
        pytest.param("A 9 K ? ? ? ? ? ?", "9", Reject(3), id="two of nine are no column"),
    ],
)
def test_any_other_discard_is_left(grid, card, if_drawn):
    assert act(view_of(grid, discard=card)) == Draw()
    assert act(view_of(grid, drawn=card)) == if_drawn
