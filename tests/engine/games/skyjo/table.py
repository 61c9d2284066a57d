"""Skyjo games with stacked decks."""

from engine.games import find_game
from engine.games.skyjo import Draw, Flip, Reject
from tests.engine.games.stacking import Stacked, play


def grid(*first):
    """These cards from slot 0, then others that make no column with them."""
    return [*first, *(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)[len(first) :]]


def worth(total):
    """A grid of that sum, with no column. Slots 0 and 1 add up to 3, and slots 4 and 5 to -2."""
    return [2, 1, 0, total, -1, -1, 1, 1, 0, 0, -1, -2]


def deal(*grids, discard=12, pile=()):
    return [*(card for cards in grids for card in cards), discard, *pile]


def start(*shuffles, players=2, **options):
    """A game with these shuffles, and one more for a round that the test does not play."""
    game = find_game("skyjo")
    return game.start(players, game.resolve_options(options), Stacked(*shuffles, []))


def opened(*grids, discard=12, pile=(), then=(), **options):
    """A game in which every seat has turned up slots 0 and 1."""
    first = deal(*grids, discard=discard, pile=pile)
    state = start(first, *then, players=len(grids), **options)
    play(state, *[Flip(0), Flip(1)] * len(grids))
    return state


def turn_up(state, turns=1):
    """Each turn draws, rejects, and turns up the first face-down slot. Returns who had them."""
    seats = []
    for _ in range(turns):
        seats += play(state, Draw())
        state.apply(next(action for action in state.legal() if isinstance(action, Reject)))
    return seats


def open_for(state, starter):
    """Makes the opening flips on grids from `worth`, giving `starter` the highest sum."""
    for seat in range(state.players):
        play(state, *map(Flip, (0, 1) if seat == starter else (4, 5)))


def play_round(state, starter=0):
    """Plays grids from `worth` out as dealt. Whoever starts also closes."""
    open_for(state, starter)
    turn_up(state, 10 * state.players)


def last(state, event_type, seat=0):
    return [event for event in state.view(seat).events if isinstance(event, event_type)][-1]
