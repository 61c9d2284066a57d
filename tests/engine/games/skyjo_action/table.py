"""Positions that are laid out by hand, in the middle of a round."""

from collections import Counter

from engine.games.skyjo_action import ACTION_DECK, DECK, GAME, Draw, Flip, Reject, Take
from tests.engine.games.stacking import Stacked, play

PLAIN = "1 2 3 4  5 6 7 8  9? 10? 11? 12?"  # no line of it is near to matching
LAST = "1 2 3 4  5 6 7 8  9 10 11 12?"  # it scores 78
MARKET = ("rearrange", "peek", "replay", "thief")


def cards(text):
    return [word if word == "*" else int(word) for word in text.replace("?", "").split()]


def dealt(*grids, then="", actions=(), later=(), **options):
    """A new game. Each grid gives a seat's first cards, and `then` follows the last grid."""
    given = [cards(grid) for grid in grids]
    spare = Counter(DECK) - Counter([card for own in given for card in own] + cards(then))
    filler = (card for _ in range(15) for card in spare if card != "*" and spare[card] > _)
    order = [c for own in given for c in own + [next(filler) for _ in range(12 - len(own))]]
    chance = Stacked(order + cards(then), actions, *later)
    return GAME.start(len(grids), GAME.resolve_options(options), chance)


def table(*grids, discards="0", pile="", held=(), market=MARKET, used=("peek",), **more):
    """Seat 0's go, which is the first of the round.

    In a grid `7?` is a face-down 7, and `-` a gap. `pile` and `unused` are those piles' top cards,
    first to last. With `bare` they have no others. `later` has the shuffles to come.
    """
    unused, later, bare = more.pop("unused", ()), more.pop("later", ()), more.pop("bare", False)
    state = dealt("12 12", *["0 0"] * (len(grids) - 1), **{"max_rounds": 1, **more})
    play(state, *[Flip(0), Flip(1)] * len(grids))
    for grid, text in zip(state.grids, grids, strict=True):
        words = text.split()
        grid._cards = [None if word == "-" else cards(word)[0] for word in words]
        grid._up = [None if word == "-" else "?" not in word for word in words]
    state.discards._lay(cards(discards))
    state.pile._lay([*(() if bare else DECK[:40]), *reversed(cards(pile))])
    state.action_pile._lay([*(() if bare else ACTION_DECK), *reversed(unused)])
    state.market._lay(list(market))
    state.action_discards._lay(list(used))
    for row, own in zip(state.held, held, strict=False):
        row._lay(own.split())
    state._chance, state._legal, state.ready = Stacked(*later), None, len(state.held[0])
    return state


def shown(state, seat):
    """A grid, written as `table` takes it but with single spaces."""
    grid = state.grids[seat]
    words = (f"{grid[slot]}{'?' * (slot in grid.face_down)}" for slot in range(12))
    return " ".join(word.replace("None", "-") for word in words)


def offered(state, kind):
    return [action for action in state.legal() if isinstance(action, kind)]


def idle(state, turns=1):
    """Turns that turn up no card. Gives the seats that had them."""
    return [play(state, Take(state.grids[state.to_move].slots[0]))[0] for _ in range(turns)]


def turn_up(state, slot):
    play(state, Draw(), Reject(slot))
