"""Golf games with stacked decks. A grid is its cards in slot order, such as "A 2 3 4 5 6"."""

from engine.games import find_game
from engine.games.golf import Flip
from tests.engine.games.stacking import Stacked, play

SIX = "3 4 5 6 7 8"  # 33 points
NINE = "3 4 5 6 7 8 9 10 J"  # 62 points


def start(*grids, discard="Q", pile="", later=([],), **options):
    """`later` has the shuffles after the deal."""
    game, deal = find_game("golf"), " ".join((*grids, discard, pile)).split()
    options = game.resolve_options({"cards": len(grids[0].split()), **options})
    return game.start(len(grids), options, Stacked(deal, *later))


def open_round(state):
    """Every seat turns up its first slots. Returns who flipped."""
    seats = []
    while (action := state.legal()[0]).kind == "flip":
        seats += play(state, action)
    return seats


def opened(*grids, **more):
    state = start(*grids, **more)
    open_round(state)
    return state


def play_out(state):
    """Plays the round with the grids as dealt: every drawn card is rejected."""
    number = state.round
    while state.to_move is not None and state.round == number:
        legal = state.legal()
        state.apply(legal[-1] if legal[0].kind == "keep" else legal[0])
    return state


def flips(*slots):
    return map(Flip, slots)
