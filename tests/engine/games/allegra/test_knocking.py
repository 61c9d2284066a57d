import pytest

from engine.games.allegra import Accept, Choose, Draw, Keep, Knock, Pass, Reject, Take
from tests.engine.games.allegra.table import area_but, draw, opened, reject
from tests.engine.games.stacking import play


def test_after_a_draw_the_others_are_asked_in_turn_order():
    state = opened(4, pile=[7, 4], starter=2)
    state.apply(Draw())
    view = state.view(3)
    assert (set(view.legal), view.drawn, view.mover) == ({Knock(), Pass()}, 4, 2)
    assert play(state, Knock(), Pass(), Knock()) == [3, 0, 1]
    assert (state.to_move, state.legal()) == (2, (Pass(), Accept(3), Accept(1)))
    assert state.view(0).knockers == (3, 1)


def test_nobody_is_asked_after_a_take():
    state = opened(3)
    state.apply(Take(0))
    assert (state.to_move, state.view(1).decision) == (1, "turn")


@pytest.mark.parametrize("answers", [[Pass(), Pass()], [Knock(), Pass(), Pass()]])
def test_with_no_knock_or_none_accepted_the_turn_goes_on(answers):
    state = opened(3, pile=[7, 4])
    play(state, Draw(), *answers)
    view = state.view(0)
    assert (view.drawn, view.knockers) == (4, ())
    assert {Keep(0), Reject(0)} <= set(view.legal)


def test_the_closer_is_not_asked():
    state = opened(3, up=area_but(0, 3, 0))
    reject(state, 0)
    assert draw(state) == [2]


@pytest.mark.parametrize(("own", "asked"), [([0], [2]), ([0, 1], [1, 2]), ([0, 12], [1, 2])])
def test_a_seat_needs_two_cards_outside_the_drawer_s_area(own, asked):
    assert draw(opened(3, gone=area_but(1, 3, 3, 7, 11, *own))) == asked


def accepted(partner, cards=None, **more):
    """At a table of four, seat 0 has drawn a 4 and given it to the partner."""
    state = opened(4, cards, pile=[7, 4], **more)
    play(state, Draw(), *[Knock() if s == partner else Pass() for s in (1, 2, 3)], Accept(partner))
    return state


def test_the_four_steps_of_a_trade():
    state = accepted(2, {(2, 0): 11, (3, 7): -1, (0, 5): 8})
    assert (state.to_move, state.legal()) == (2, tuple(map(Keep, range(15))))
    state.apply(Keep(0))
    view = state.view(1)
    assert (view.areas[2][0], view.aside, view.drawn, view.to_move) == (4, (11,), None, 0)
    state.apply(Choose(2, 13))
    assert (state.view(1).drawn, state.legal()) == (-1, tuple(map(Keep, range(15))))
    assert play(state, Keep(5)) == [0]
    view = state.view(1)
    assert (view.areas[0][5], view.areas[2][13], view.areas[3][7]) == (-1, 11, 11)
    assert (view.discards, view.aside, view.to_move, view.decision) == ((7, 8), (), 1, "turn")


@pytest.mark.parametrize(("partner", "barred"), [(1, {3, 7, 11}), (2, set()), (3, {12, 13, 14})])
def test_the_drawer_may_not_choose_the_card_just_laid_nor_one_that_it_shares(partner, barred):
    state = accepted(partner)
    state.apply(Keep(5))
    assert state.legal() == tuple(Choose(partner, s) for s in range(15) if s not in {5, *barred})


def test_the_drawer_may_replace_the_card_just_laid_if_it_shares_it():
    state = accepted(1, {(1, 3): 11, (1, 0): -1})
    play(state, Keep(3), Choose(1, 0), Keep(12))
    view = state.view(1)
    assert (view.area[3], view.area[0], view.discards) == (-1, 11, (7, 4))


@pytest.mark.parametrize(("chosen", "removed"), [(1, ()), (5, (4, 4, 4))])
def test_a_run_waits_for_the_end_of_the_trade_and_so_can_be_broken(chosen, removed):
    cards = {(2, 0): 4, (2, 1): 4}
    state = accepted(2, cards, up=cards)
    play(state, Keep(2), Choose(2, chosen))
    assert state.view(0).removed == ()
    state.apply(Keep(0))
    assert state.view(0).removed == removed


def test_a_trade_can_make_the_partner_the_closer():
    state = accepted(2, up=area_but(2, 4, 0, 1))
    play(state, Keep(0), Choose(2, 1), Keep(0))
    assert (state.view(0).closer, state.to_move) == (2, 1)
