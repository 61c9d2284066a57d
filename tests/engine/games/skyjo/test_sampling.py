import random
from collections import Counter

import pytest

from engine.games.skyjo import DECK, Draw, Flip, Keep, Take
from tests.engine.games.playouts import Table, record
from tests.engine.games.samples import assert_could_have_happened, samples
from tests.engine.games.skyjo.table import deal, grid, opened, play_round, start, turn_up, worth
from tests.engine.games.stacking import play


def face_down(state):
    return [
        state._grids[seat][slot] for seat, slots in enumerate(state._face_down) for slot in slots
    ]


def test_every_unseen_card_is_as_likely_in_every_hidden_place():
    state = opened(grid(-2, -2), grid(-2, -2))
    unseen = Counter(DECK) - Counter([-2, -2, -2, -2, 12])
    drawn = samples(state.view(0), 1500)
    for place in (lambda s: s._grids[0][2], lambda s: s._grids[1][11], lambda s: s._pile[-1]):
        found = Counter(map(place, drawn))
        due = {card: len(drawn) * count / unseen.total() for card, count in unseen.items()}
        chi_squared = sum((found[card] - due[card]) ** 2 / due[card] for card in due)
        assert chi_squared < 36  # 1 in 1,000 for 14 degrees of freedom


def test_after_a_reshuffle_the_pile_holds_the_old_discards():
    state = opened(grid(5, 6), grid(), then=[[]])
    while state.view(0).pile_size:
        play(state, Draw(), Keep(0))
    play(state, Draw(), Keep(0), Draw())
    for seat in (0, 1):
        drawn = samples(state.view(seat), 10)
        for sample in drawn:
            assert sorted(sample._pile) == sorted(state._pile)
            assert sorted(face_down(sample)) == sorted(face_down(state))
        assert len({tuple(sample._pile) for sample in drawn}) == 10
        assert len({tuple(face_down(sample)) for sample in drawn}) == 10


def test_samples_around_reshuffles_could_have_happened():
    rng = random.Random(0)
    habit = (Draw(), Keep(0))
    history = record(
        Table("skyjo", 8),
        "reshuffles",
        lambda state: (
            next((action for action in habit if action in state.legal()), state.legal()[0])
            if state._reshuffles < 3
            else None
        ),
    )
    shuffles = [state._reshuffles for state in history.positions()]
    for moves in (shuffles.index(1), shuffles.index(2)):
        for stop in range(moves - 2, moves + 3):
            for seat in (0, 3, 7):
                assert_could_have_happened(history.until(stop), seat, rng)


def test_a_drawn_card_is_known_to_the_drawer_alone():
    state = opened(grid(5, 6), grid(), pile=[-2])
    play(state, Draw())
    assert {sample.view(0).drawn for sample in samples(state.view(0), 20)} == {-2}
    guesses = samples(state.view(1), 20)
    assert len({sample.view(0).drawn for sample in guesses}) > 5
    for sample in guesses:
        card = sample.view(0).drawn
        sample.apply(Keep(3))
        assert sample.view(1).grids[0][3] == card


def test_a_play_off_for_the_first_turn_goes_on():
    state = start(deal(grid(1, 2), grid(5, 6, 7), grid(6, 5)), players=3)
    play(state, *[Flip(0), Flip(1)] * 3, Flip(2))
    outcomes = set()
    for sample in samples(state.view(0), 150):
        assert play(sample, Flip(2)) == [2]
        view = sample.view(0)
        card = view.grids[2][2]
        assert (view.phase, sample.to_move) == ("flip" if card == 7 else "turn", 1 + (card > 7))
        outcomes.add((view.phase, sample.to_move))
    assert len(outcomes) == 3


@pytest.mark.parametrize("closer", [0, 1])
def test_the_last_closer_starts_and_the_totals_stand(closer):
    state = start(deal(worth(3), worth(4)))
    play_round(state, closer)
    for sample in samples(state.view(0), 10):
        assert (sample.round, sample.scores()) == (2, state.scores())
        play(sample, *[Flip(0), Flip(1)] * 2)
        assert (sample.view(0).phase, sample.to_move) == ("turn", closer)


def test_turns_count_towards_the_limit_and_an_earlier_closer_is_forgotten():
    state = start(deal(worth(3), worth(4)), deal(grid(), grid()), max_turns=10, end_score=1000)
    play_round(state, 0)
    play(state, *[Flip(0), Flip(1)] * 2, *[Take(0)] * 19)
    (sample,) = samples(state.view(0), 1)
    assert sample.round == 2
    sample.apply(Take(0))
    assert sample.round == 3
    starters = set()
    for later in samples(sample.view(0), 20):
        play(later, *[Flip(0), Flip(1)] * 2)
        starters.add(later.to_move)
    assert starters == {0, 1}


def test_a_closed_round_ends_after_the_last_turns():
    state = opened(grid(5, 6), grid())
    turn_up(state, 19)
    (sample,) = samples(state.view(1), 1)
    sample.options["max_rounds"] = sample.round
    turn_up(sample)
    assert sample.to_move is None
    assert sample.view(1).options["max_rounds"] == 1
