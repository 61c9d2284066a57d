"""What must hold whatever the rules do, shown on a game that does everything at random."""

import copy
import math
import pickle
import random
from collections import Counter

import pytest

from engine.game import seen_by
from engine.sandbox import wire
from tests.engine.kit.jumble import GAME as JUMBLE
from tests.engine.kit.tools import (
    assert_could_have_happened,
    assert_samples_well,
    assert_view_is_true,
    example,
    layout,
    positions,
)

TABLES = {
    "jumble-unique": (JUMBLE, 3, {"kinds": 24}),
    "jumble-copies": (JUMBLE, 2, {"kinds": 6}),
    "jumble-four": (JUMBLE, 4, {"kinds": 12}),
    "goofspiel": (example("goofspiel").GAME, 3, {"cards": 5}),
    "kuhn_poker": (example("kuhn_poker").GAME, 2, {}),
    "hearts": (example("hearts").GAME, 4, {"end_score": 27}),
}
every_table = pytest.mark.parametrize(("game", "players", "options"), TABLES.values(), ids=TABLES)
# For what `arena check-game` shows of the examples.
JUMBLES = {name: table for name, table in TABLES.items() if table[0] is JUMBLE}
every_jumble = pytest.mark.parametrize(
    ("game", "players", "options"), JUMBLES.values(), ids=JUMBLES
)


@every_table
def test_a_view_holds_only_what_is_true_and_no_card_is_lost(game, players, options):
    for seed in range(2):
        decks = set()
        for state in positions(game, players, seed, **options):
            decks.add(frozenset(Counter(state.all_cards()).items()))
            assert_view_is_true(state, len(state.events) % players)
        assert len(decks) == 1
        assert_could_have_happened(state)


@every_table
def test_a_sample_agrees_with_all_that_the_seat_saw(game, players, options):
    rng = random.Random(0)
    for seed in range(3):
        for state in positions(game, players, seed, **options):
            if rng.random() < 0.2 or game.name == "kuhn_poker":
                assert_samples_well(state, rng.randrange(players), rng)


@every_table
def test_a_sample_plays_on_and_any_seat_can_sample_it_again(game, players, options):
    rng, state = random.Random(0), next(positions(game, players, **options))
    while state.to_move is not None:
        if rng.random() < 0.2:
            state = assert_samples_well(state, rng.randrange(players), rng)
        state.apply(rng.choice(state.legal()))


@every_table
def test_a_view_samples_alike_however_often_it_was_sampled_or_pickled(game, players, options):
    for move, state in enumerate(positions(game, players, **options)):
        if move % 17 == 1:
            used, fresh = state.view(0), pickle.loads(pickle.dumps(state.view(0)))
            used.sample(random.Random(1))
            one, other = used.sample(random.Random(2)), fresh.sample(random.Random(2))
            assert (layout(one), one.events) == (layout(other), other.events)


@every_jumble
def test_a_copy_plays_on_as_the_original_does_and_leaves_it_alone(game, players, options):
    twins, copiers = (
        [],
        [lambda s: s.clone(), copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))],
    )
    state, rng, actions = next(positions(game, players, **options)), random.Random(0), []
    while state.to_move is not None:
        if len(actions) % 19 == 1:
            twins += [(len(actions), copier(state)) for copier in copiers]
            for action in state.legal():
                state.clone().apply(action)
        actions.append(rng.choice(state.legal()))
        state.apply(actions[-1])
    control = next(positions(game, players, **options))
    for move, twin in [(0, control), *twins]:
        for action in actions[move:]:
            twin.apply(action)
        assert (layout(twin), twin.events) == (layout(state), state.events)
        assert twin.view(1) == state.view(1)


@every_jumble
def test_a_seat_s_events_over_the_wire_rebuild_its_view(game, players, options):
    decoder, told = wire.decision_decoder(game), 0
    observer = game.observer(1, players, game.resolve_options(options))
    for state in positions(game, players, **options):
        if state.to_move == 1:
            _, events = decoder.decode(wire.encode((0.0, seen_by(1, state.events[told:]))))
            told = len(state.events)
            observer.see_all(events)
            assert observer.view(events, math.inf, True) == state.view(1)
            assert state.view(1).legal == state.legal()


@every_table
def test_a_person_can_follow_the_game_and_pick_every_action(game, players, options):
    names = [f"Bot{seat}" for seat in range(players)]
    for state in positions(game, players, **options):
        view = state.view(state.to_move or 0)
        keys = {card.key for area in game.draw(view, None, names) for card in area.cards}
        choices = game.choices(view, names)
        assert len({choice.label for choice in choices}) == len(view.legal)
        assert all(keys.issuperset(choice.clicks) for choice in choices)
        assert game.draw(view, state, names)
        assert state.to_move is None or game.prompt(view)
    for sentence in game.tell([*state.events, *seen_by(0, state.events)], names):
        assert sentence.endswith(".")
        assert "None" not in sentence


@every_table
def test_features_have_one_length_at_every_table_size(game, players, options):
    lengths = set()
    for seats in game.seats:
        for move, state in enumerate(positions(game, seats, **options)):
            if move % 10 == 0:
                numbers = game.features(state.view(move % seats))
                assert all(type(number) is float and -1 <= number <= 1 for number in numbers)
                lengths.add(len(numbers))
    # Goofspiel's deck grows with the seats, but has no new kind of card.
    assert len(lengths) == 1
