"""A moment's luck, averaged over every card that could have lain there, is exactly nothing.

Which cards those are is not asked of the estimate. Each card is tagged with its place in its
shuffle, and the game is played again with that place exchanged for each one that nobody has seen.
"""

import random
from collections import Counter

import msgspec
import numpy as np
import pytest

from engine.chance import SeededChance
from engine.game import StoredGame
from engine.games import find_game
from engine.games.expoker import JOKER
from engine.luck import share_beaten, share_of_wins


class Tagging(SeededChance):
    """Tags the cards of each shuffle. `exchange` is a shuffle's number, and two places in it."""

    def __init__(self, exchange=(None, 0, 0)):
        super().__init__("cards")
        self.exchange, self.shuffles = exchange, []

    def shuffle(self, cards, *label):
        order = super().shuffle(cards, *label)
        number, one, other = self.exchange
        if number == len(self.shuffles):
            order[one], order[other] = order[other], order[one]
        tagged = [(Number if isinstance(card, int) else Name)(card) for card in order]
        for place, card in enumerate(tagged):
            card.tag = len(self.shuffles), place
        self.shuffles.append(tagged)
        return tagged.copy()


class Number(int):
    pass


class Name(str):
    pass


def tagged_in(value):
    if isinstance(value, tuple):
        return [card for item in value for card in tagged_in(item)]
    return [value] if hasattr(value, "tag") else []


def play(game, seats, options, prefers):
    """The moves, the shuffles, and each card's first sighting as (move, event's kind, tag)."""
    rng, chance = random.Random(1), Tagging()
    state = game.start(seats, options, chance)
    moves, sightings, followed = [], {}, 0
    while True:
        for event in state.events[followed:]:
            for card in tagged_in(msgspec.structs.astuple(event)):
                sightings.setdefault(card.tag, (len(moves), event.kind, card.tag))
        followed = len(state.events)
        if state.to_move is None:
            return moves, chance.shuffles, list(sightings.values())
        liked = [action for action in state.legal() if prefers(action)]
        moves.append(rng.choice(liked or state.legal()))
        state.apply(moves[-1])


def anything(action):
    return True


def stalls(action):
    """Draws in every turn and mostly keeps to one slot, so that the pile runs out."""
    return action.kind == "draw" or (action.kind == "keep" and action.slot == 0)


def holds_on(action):
    return action.kind != "discard"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "seats", "given", "prefers"),
    [
        ("skyjo", 2, {"max_rounds": 2}, anything),
        ("skyjo", 8, {"max_rounds": 1, "max_turns": 14}, stalls),
        ("golf", 3, {"holes": 2}, anything),
        ("golf", 8, {"holes": 1, "cards": 9, "max_turns": 10}, stalls),
        ("expoker", 2, {}, holds_on),
        ("expoker", 4, {"jokers": False, "rotate_lead": False}, holds_on),
    ],
)
def test_the_luck_of_a_moment_averages_to_nothing(name, seats, given, prefers):
    game = find_game(name)
    options = game.resolve_options(given)
    moves, shuffles, sightings = play(game, seats, options, prefers)
    assert prefers is not stalls or len(shuffles) > 2
    # The first and the last sighting by each kind of event, from each shuffle.
    chosen = {}
    for at, (_, kind, (shuffle, _)) in enumerate(sightings):
        chosen.setdefault((kind, min(shuffle, 2)), []).append(at)
    with_luck = 0
    for at in sorted({some[end] for some in chosen.values() for end in (0, -1)}):
        move, kind, (shuffle, place) = sightings[at]
        seen = {tag for *_, tag in sightings[:at]}
        could_be = [card for card in shuffles[shuffle] if card.tag not in seen]
        if kind == "refilled":  # a Joker there would have meant another shuffle
            could_be = [card for card in could_be if card != JOKER]
        copies = Counter(could_be)
        if len(copies) == 1:
            continue
        worlds = [
            game.estimate(
                StoredGame(seats, options, Tagging((shuffle, place, card.tag[1])), moves[:move])
            )
            for card in copies
        ]
        moment = next(n for n, came in enumerate(worlds[0].came) if came != worlds[1].came[n])
        for measure in (share_of_wins, share_beaten):
            lucks = np.array([luck_until(world, moment, measure) for world in worlds])
            assert np.ptp(lucks[..., :-1], axis=0) == pytest.approx(0, abs=1e-5)
            mean = np.average(lucks[..., -1], axis=0, weights=list(copies.values()))
            assert mean == pytest.approx(0, abs=1e-5), (kind, move)
            with_luck += np.abs(lucks[..., -1]).max() > 1e-3
    assert with_luck >= 8


def luck_until(moments, last, measure):
    """[seat, moment], between bots of unequal skill."""
    skills = np.linspace(0, 1, len(moments.strengths))[:, None]
    return moments.luck(measure(moments.strengths + skills * moments.skill_left))[:, : last + 1]
