"""Expoker games with stacked decks. Cards are written in one string, such as `"9S 4S JOKER"`."""

from itertools import zip_longest

from engine.games import find_game
from engine.games.expoker import Swap, Target
from tests.engine.games.stacking import Stacked, play

NUMBERS = [f"{number}{suit}" for number in range(2, 11) for suit in "SCHD"]
OTHERS = [rank + suit for rank in "JQKA" for suit in "SCHD"]


def dealt(*hands, top="", bottom="", reshuffles=(), **options):
    """A game before its targets, and its Chance. Jokers that are not placed lie at the bottom."""
    game = find_game("expoker")
    options = game.resolve_options(options)
    held, top, bottom = " ".join(hands).split(), top.split(), bottom.split()
    placed = [*held, *top, *bottom]
    numbers, others = ([c for c in cards if c not in placed] for cards in (NUMBERS, OTHERS))
    # A number card in every three lets `idle_until` pass its time.
    threes = zip_longest(numbers[::2], numbers[1::2], others)
    deck = [*top, *(card for three in threes for card in three if card), *bottom]
    if options["jokers"]:
        chance = Stacked(held, deck + ["JOKER"] * (2 - deck.count("JOKER")), *split(reshuffles))
    else:
        chance = Stacked(held + deck)
    return game.start(len(hands), options, chance), chance


def split(texts):
    return [text.split() for text in texts]


def begun(*hands, targets="SSSS", **stacking):
    """A game at its first turn."""
    state, _ = dealt(*hands, **stacking)
    play(state, *map(Target, targets[: len(hands)]))
    return state


def idle_until(state, round_number):
    """Swaps number cards of one colour, so each hand needs a red one and a black one."""
    while state.round < round_number:
        state.apply(idle_swap(state))


def idle_swap(state):
    return next(
        action
        for action in state.legal()
        if isinstance(action, Swap)
        and {action.card, action.table_card} <= set(NUMBERS)
        and (action.card[-1] in "SC") == (action.table_card[-1] in "SC")
    )


def hand(state, seat):
    return set(state.view(seat).hand)


def cards(text):
    return set(text.split())


def table(state):
    return sorted(state.view(0).table)


def offered(state, kind):
    return {action for action in state.legal() if isinstance(action, kind)}
