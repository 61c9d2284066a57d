import pytest

from bots.skyjo.steady import act
from engine.games.skyjo import Draw, Flip, Keep, Reject, Take
from tests.engine.games.skyjo.table import start


def view_of(face_up, discard=12, drawn=None, removed=()):
    view = start().view(0)
    view.grid = {slot: face_up.get(slot) for slot in range(12) if slot not in removed}
    view.phase = "turn" if drawn is None else "drawn"
    view.discards, view.drawn = (-2, discard), drawn
    return view


def test_it_opens_with_the_first_slot():
    assert act(start().view(0)) == Flip(0)


@pytest.mark.parametrize(
    ("face_up", "card", "slot"),
    [
        pytest.param({0: 5, 1: 9, 2: 7}, 3, 1, id="the highest"),
        pytest.param({0: 1, 1: 4}, 3, 1, id="a 4 is high enough"),
        pytest.param({0: 3, 1: 3}, -2, 2, id="a 3 is not, so a face-down card"),
        pytest.param({0: 0, 1: 9}, 0, 1, id="a zero is a card"),
    ],
)
def test_a_card_of_3_or_less_has_a_place_whether_discarded_or_drawn(face_up, card, slot):
    assert act(view_of(face_up, discard=card)) == Take(slot)
    assert act(view_of(face_up, drawn=card)) == Keep(slot)


def test_a_low_card_replaces_a_face_down_one_when_none_is_face_up():
    assert act(view_of({}, discard=3, removed=(0, 4, 8))) == Take(1)


def test_a_discard_above_3_is_left_however_much_it_would_save():
    assert act(view_of({0: 12, 1: 11}, discard=4)) == Draw()


@pytest.mark.parametrize(
    ("drawn", "action"), [(4, Keep(1)), (7, Keep(1)), (8, Reject(2)), (12, Reject(2))]
)
def test_a_higher_drawn_card_is_kept_only_if_it_saves_at_least_4(drawn, action):
    assert act(view_of({0: 9, 1: 11}, drawn=drawn)) == action


@pytest.mark.parametrize(
    ("face_up", "card", "slot"),
    [
        pytest.param({0: 2, 4: 2, 1: 10}, 2, 8, id="9 against 8"),
        pytest.param({0: 2, 4: 2, 1: 11}, 2, 8, id="9 against 9"),
        pytest.param({0: 2, 4: 2, 1: 12}, 2, 1, id="9 against 10"),
        pytest.param({0: 2, 4: 0, 8: 2, 1: 6}, 2, 4, id="a face-up gap, 4 against 4"),
        pytest.param({0: 2, 4: 0, 8: 2, 1: 7}, 2, 1, id="a face-up gap, 4 against 5"),
        pytest.param({7: 9, 11: 9}, 9, 3, id="a card with no other place"),
        pytest.param({2: -2, 6: -2}, -2, 0, id="negative cards, 1 against 7"),
        pytest.param({0: 6, 4: 6, 8: 1, 1: 6, 5: 6, 9: 8}, 6, 9, id="the better of two columns"),
    ],
)
def test_it_completes_a_column_instead_if_that_saves_at_least_as_much(face_up, card, slot):
    assert act(view_of(face_up, discard=card)) == Take(slot)
    assert act(view_of(face_up, drawn=card)) == Keep(slot)


def test_a_removed_column_is_no_gap():
    assert act(view_of({1: 9, 2: 9}, drawn=9, removed=(0, 4, 8))) == Reject(3)
