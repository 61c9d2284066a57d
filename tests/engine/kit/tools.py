"""Starting and playing games of the kit, and checking a sample without the kit's help."""

import importlib.util
import random
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from engine import kit
from engine.chance import SeededChance, StackedChance

EXAMPLES = Path(__file__).parents[3] / "examples" / "games"


@cache
def example(name):
    """An example's module, under a name that does not make it a game of this process."""
    spec = importlib.util.spec_from_file_location(name, EXAMPLES / name / "game.py")
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def start(game, players=None, seed="1", shuffles=None, **options):
    chance = SeededChance(str(seed)) if shuffles is None else StackedChance(shuffles)
    return game.start(players or game.seats[0], game.resolve_options(options), chance)


def positions(game, players=None, seed=1, **options):
    """One state of a random game, yielded before each move and at the end."""
    state, rng = start(game, players, seed, **options), random.Random(seed)
    while state.to_move is not None:
        yield state
        state.apply(rng.choice(state.legal()))
    yield state


def layout(state):
    return {name: place[:] for name, place in state._places.items()}


def assert_view_is_true(state, seat):
    """Whatever the seat believes of a place is so, and it knows all that lies open to it."""
    view = state.view(seat)
    for name, place in state._places.items():
        known = getattr(view, name.partition("[")[0])
        known = known if place.owner is None else known[place.owner]
        assert len(known) == len(place)
        if isinstance(place, kit.Hand):
            assert Counter(card for card in known if card is not None) <= Counter(place)
            if place.owner == seat or place._open:
                assert known == tuple(place)
            continue
        if isinstance(place, kit.Grid):
            assert (known.slots, known.face_down) == (tuple(place.slots), tuple(place.face_down))
        for slot, card in enumerate(place[:]):
            must_know = place._up[slot] or (place._private and place.owner == seat)
            assert known[slot] == card if must_know else known[slot] in (card, None)


def assert_could_have_happened(state):
    """Follows the last round's events with every card named, and ends with the state's cards."""
    first = max(i for i, event in enumerate(state.events) if isinstance(event, kit.RoundStarted))
    places = state._plan.setting(state.players, state.options).places
    held = {name: Counter(place) for name, place in places.items()}
    order = {name: place[:] for name, place in places.items()}  # None if unknown, or a gap

    def see(name, slots, cards):
        assert Counter(cards) <= held[name]
        for slot, card in zip(slots, cards, strict=False):
            assert order[name][slot] in (card, None)
            order[name][slot] = card

    for event in state.events[first:]:
        match event:
            case kit.Shuffled(name):
                order[name] = [None] * len(order[name])
            case kit.Turned(cards, name, slots) | kit.Shown(cards, name, slots):
                see(name, slots, cards)
            case kit.RuledOut(cards, name):
                assert not Counter(cards) & held[name]
            case kit.Swapped(one, slot, other, other_slot):
                mine, theirs = order[one][slot], order[other][other_slot]
                order[one][slot], order[other][other_slot] = theirs, mine
                held[one].update({theirs: 1}), held[one].subtract([mine])
                held[other].update({mine: 1}), held[other].subtract([theirs])
            case kit.Moved(cards, source, source_slots, target, target_slots):
                assert Counter(cards) <= held[source]
                held[source].subtract(cards)
                held[target].update(cards)
                for slot, card in zip(source_slots, cards, strict=False):
                    assert order[source].pop(slot) in (card, None)
                    if isinstance(places[source], kit.Grid):
                        order[source].insert(slot, None)
                for slot, card in zip(target_slots, cards, strict=False):
                    if isinstance(places[target], kit.Grid):
                        assert order[target].pop(slot) is None
                    order[target].insert(slot, card)
    for name, place in state._places.items():
        assert Counter(place) == held[name]
        if not isinstance(place, kit.Hand):
            assert all(a in (b, None) for a, b in zip(order[name], place[:], strict=True))


def assert_samples_well(state, seat, rng):
    view = state.view(seat)
    sample = view.sample(rng)
    assert sample.view(seat) == view
    assert (sample.to_move, sample.scores()) == (state.to_move, state.scores())
    assert sample._agenda == state._agenda
    assert_could_have_happened(sample)
    for other in range(state.players):
        assert_view_is_true(sample, other)
    if sample.to_move is not None:
        assert sample.view(sample.to_move).legal == sample.legal() != ()
    return sample
