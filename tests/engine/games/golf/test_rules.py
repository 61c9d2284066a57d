"""Where Golf differs from Skyjo, whose tests cover the mechanics that they share."""

from collections import Counter
from random import Random

import pytest

from engine.errors import InputError
from engine.games import find_game, golf, skyjo
from engine.games.golf import ColumnRemoved, Draw, Flip, Keep, Reject, RoundEnded, Take
from tests.engine.games.golf.table import NINE, SIX, flips, open_round, opened, play_out, start
from tests.engine.games.samples import samples
from tests.engine.games.stacking import play

GOLF = find_game("golf")
both_grids = pytest.mark.parametrize("grid", [SIX, NINE], ids=["six", "nine"])


def events(state, kind):
    return [event for event in state.events if isinstance(event, kind)]


def test_options_and_seats():
    assert GOLF.resolve_options({}) == {"cards": 6, "holes": 9, "max_turns": 100}
    assert list(GOLF.seats) == [2, 3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize("cards", [5, 7, 8, 10, 6.0, "6", True])
def test_a_grid_has_six_cards_or_nine(cards):
    with pytest.raises(InputError, match="cards must be 6 or 9, not"):
        GOLF.resolve_options({"cards": cards})


def test_the_actions_events_and_view_are_skyjo_s():
    its_own = {"ACTIONS", "COLUMNS", "DECK", "GAME", "State", "View", "features"}
    for name in set(skyjo.__all__) - its_own:
        assert getattr(golf, name) is getattr(skyjo, name)
    assert golf.View.__struct_fields__ == skyjo.View.__struct_fields__


@both_grids
def test_two_packs_with_jokers_are_shuffled(grid):
    due = dict.fromkeys("A 2 3 4 5 6 7 8 9 10 J Q K".split(), 8) | {"JOKER": 4}
    assert Counter(start(grid, grid)._chance.shuffled[0]) == Counter(golf.DECK) == due


def test_points():
    cards = "A 2 3 4 5 6 7 8 9 10 J Q K JOKER".split()
    assert [*map(golf.points, cards)] == [1, -2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 0, -2]


def test_columns():
    assert golf.columns({"cards": 6}) == ((0, 3), (1, 4), (2, 5))
    assert golf.columns({"cards": 9}) == ((0, 3, 6), (1, 4, 7), (2, 5, 8))


@pytest.mark.parametrize(
    ("grids", "pile_size"),
    [(("A 2 3 4 5 6", "7 8 9 10 J Q", "K A 2 3 4 5"), 89), ((NINE, "A 2 K Q J 9 8 7 6"), 89)],
)
def test_each_seat_is_dealt_the_next_cards_then_come_the_discard_and_the_pile(grids, pile_size):
    state = start(*grids, discard="JOKER", pile="K", holes=1)
    view = state.view(0)
    assert view.grids == (dict.fromkeys(range(len(grids[0].split()))),) * len(grids)
    assert (view.discards, view.pile_size) == (("JOKER",), pile_size)
    view = play_out(state).view(0)
    assert view.grids == tuple(dict(enumerate(grid.split())) for grid in grids)
    assert view.discards[:2] == ("JOKER", "K")


def test_each_seat_in_turn_flips_two_of_six_or_three_of_nine():
    assert open_round(start(SIX, SIX, SIX)) == [0, 0, 1, 1, 2, 2]
    assert open_round(start(NINE, NINE, NINE)) == [0, 0, 0, 1, 1, 1, 2, 2, 2]


def test_the_legal_actions_reach_only_the_grid_s_slots():
    assert start(SIX, SIX).legal() == (*flips(0, 1, 2, 3, 4, 5),)
    state = opened(NINE, NINE)
    assert state.legal() == (Draw(), *map(Take, range(9)))
    state.apply(Draw())
    assert state.legal() == (*map(Keep, range(9)), *map(Reject, range(3, 9)))


@both_grids
def test_the_first_turn_passes_round_the_table_whoever_closed_or_shows_most(grid):
    state, starters = start(grid, grid, "Q" + grid[1:], later=[[]] * 4, holes=5), []
    while state.to_move is not None:
        assert open_round(state)[0] == 0
        starters.append(state.to_move)
        play_out(state)
    assert starters == [0, 1, 2, 0, 1]


def test_a_sample_knows_who_starts_a_later_round():
    state = play_out(start(SIX, SIX, SIX))
    sample = state.view(2).sample(Random(0))
    open_round(sample)
    assert (sample.round, sample.to_move, sample.scores()) == (2, 1, (33, 33, 33))


@pytest.mark.parametrize(
    ("grid", "score"),
    [
        pytest.param("A 2 K JOKER 10 J", 17, id="each card's points"),
        pytest.param("9 4 5 9 7 8", 24, id="a pair"),
        pytest.param("9 Q A 9 Q A", 0, id="three pairs"),
        pytest.param("2 4 5 2 7 8", 24, id="two 2s"),
        pytest.param("3 4 JOKER 6 7 JOKER", 20, id="two Jokers"),
        pytest.param("J 4 5 Q 7 8", 44, id="a Jack and a Queen"),
        pytest.param("J 4 5 10 7 8", 44, id="a Jack and a 10"),
        pytest.param("2 4 5 JOKER 7 8", 20, id="a 2 and a Joker"),
        pytest.param("9 9 9 3 4 5", 39, id="a row is no column"),
        pytest.param("2 K 2 JOKER 2 K", -8, id="below zero"),
        pytest.param("9 4 5 9 7 8 9 10 J", 44, id="three of nine"),
        pytest.param("9 4 5 9 7 8 3 10 J", 65, id="a pair of nine counts"),
        pytest.param("3 2 5 6 2 8 9 2 J", 41, id="three 2s"),
        pytest.param("J 4 5 J 7 8 Q 10 K", 64, id="two Jacks and a Queen"),
        pytest.param("2 4 5 2 7 8 JOKER 10 K", 28, id="two 2s and a Joker"),
    ],
)
def test_what_a_grid_scores(grid, score):
    other, its_score = (SIX, 33) if len(grid.split()) == 6 else (NINE, 62)
    assert play_out(start(grid, other, holes=1)).scores() == (score, its_score)
    assert golf.score(dict(enumerate(grid.split()))) == score


def test_score_counts_nothing_for_face_down_cards_or_removed_columns():
    assert golf.score({0: "9", 1: None, 2: "5", 3: None, 4: None, 5: "5"}) == 9
    assert golf.score({0: "9", 2: "A", 3: "9", 5: None, 6: None, 8: None}) == 19


def test_a_pair_of_six_stays_and_can_be_broken():
    state = opened("9 4 5 6 7 8", SIX, discard="9", pile="K")
    play(state, Take(3))
    view = state.view(0)
    assert (view.grid[0], view.grid[3], view.discards) == ("9", "9", ("6",))
    play(state, Draw(), Reject(2), Take(0))
    assert events(play_out(state), RoundEnded)[0].scores == (33, 33)
    assert not events(state, ColumnRemoved)


def test_three_of_nine_go_on_top_of_the_turn_s_discard():
    state = start("9 4 5 9 7 8 3 10 J", NINE, discard="9")
    play(state, *flips(0, 3, 1), *flips(0, 1, 2), Take(6))
    view = state.view(0)
    assert (list(view.grid), view.discards) == ([1, 2, 4, 5, 7, 8], ("3", "9", "9", "9"))
    assert events(state, ColumnRemoved) == [ColumnRemoved(0, (0, 3, 6), "9")]


def test_three_of_nine_go_in_the_opening_too_even_jokers():
    state = start("3 JOKER 5 6 JOKER 8 9 JOKER J", NINE)
    play(state, *flips(1, 4, 7))
    view = state.view(1)
    assert (list(view.grids[0]), view.discards) == ([0, 2, 3, 5, 6, 8], ("Q", *["JOKER"] * 3))
    assert (view.legal[0], len(view.legal)) == (Flip(0), 9)


def test_three_of_nine_stay_while_one_is_face_down_and_go_at_the_last_reveal():
    state = start("9 4 5 9 7 8 9 10 J", NINE, holes=1, max_turns=1)
    play(state, *flips(0, 3, 1), *flips(0, 1, 2), Draw(), Reject(2))
    assert len(state.view(0).grid) == 9
    play(state, Draw(), Reject(3))
    assert (len(state.view(0).grid), state.scores()) == (6, (44, 62))


def test_the_closer_is_not_doubled_and_the_others_get_one_more_turn():
    state = opened(SIX, "A A A K K K", holes=1)
    play(state, *[action for slot in (2, 3, 4, 5) for action in (Draw(), Reject(slot)) * 2][:-2])
    assert (state.view(1).closer, state.to_move) == (0, 1)
    play(state, Draw(), Reject(5))
    assert events(state, RoundEnded) == [RoundEnded(1, (33, 3), (33, 3), None)]
    assert state.ranks() == (2, 1)


def test_a_round_that_nobody_closes_ends_after_max_turns_each():
    state = opened(SIX, SIX, max_turns=3)
    play(state, *[Take(0)] * 5)
    assert state.round == 1
    play(state, Take(0))
    assert state.round == 2


@pytest.mark.parametrize(("options", "rounds"), [({}, 9), ({"holes": 1}, 1), ({"holes": 18}, 18)])
def test_the_game_lasts_its_holes_however_high_the_totals(options, rounds):
    state = start(SIX, SIX, later=[f"{SIX} {SIX}".split()] * (rounds - 1), **options)
    while state.to_move is not None:
        play_out(state)
    assert (state.round, state.scores(), state.ranks()) == (rounds, (33 * rounds,) * 2, (1, 1))


@both_grids
def test_an_empty_pile_is_made_anew_and_samples_know_its_cards(grid):
    state = opened(*[grid] * 8)
    while state.view(0).pile_size:
        play(state, Draw(), Keep(0))
    *old, top = state.view(0).discards
    play(state, Draw())
    assert (state._chance.shuffled[-1], state.view(0).discards) == (old, (top,))
    for sample in samples(state.view(0), 3):
        assert sorted(sample._pile) == sorted(old)


@pytest.mark.parametrize(
    ("grid", "texts", "note"),
    [
        ("JOKER 10 5 6 7 8", ["★", "10", "", "", "", ""], "Total 0, showing 8"),
        ("K A Q 6 7 8 9 10 J", ["K", "A", "Q", "", "", "", "", "", ""], "Total 0, showing 11"),
    ],
)
def test_the_picture_of_a_grid(grid, texts, note):
    *_, own, _ = GOLF.draw(opened(grid, grid).view(0), None, ["a", "b"])
    assert ([card.text for card in own.cards], own.columns, own.note) == (texts, 3, note)
    assert own.cards[0].label == f"Slot 0: {grid.split()[0]}"
