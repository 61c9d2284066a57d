"""Games of Allegra with the cards where a test wants them."""

from collections import Counter

from engine.games.allegra import DECK, GAME, Draw, Flip, Pass, Reject
from tests.engine.games.stacking import Stacked, play


def deck(players, cards, pile):
    """`cards` has some by (seat, slot), and `pile` begins with the first discard.

    The other slots get cards that differ from all that are near, so they make no run.
    """
    left, dealt = Counter(DECK) - Counter([*cards.values(), *pile]), dict(cards)
    for seat in range(players):
        for slot in range(12):
            near = [(seat, other) for other in (slot - 4, slot - 1, slot + 1, slot + 4)]
            near += [((seat + 1) % players, slot + 3), ((seat - 1) % players, slot - 3)]
            if (seat, slot) not in dealt:
                card = next(c for c, _ in left.most_common() if c not in map(dealt.get, near))
                dealt[seat, slot] = card
                left[card] -= 1
    return [dealt[at] for at in sorted(dealt)] + list(pile)


def dealt(players=2, cards=None, pile=(), later=(), **options):
    chance = Stacked(deck(players, cards or {}, pile), *later)
    return GAME.start(players, GAME.resolve_options({"rounds": 1, **options}), chance)


def opened(players=2, cards=None, pile=(), up=(), gone=(), starter=0, **more):
    """At the first turn. All have flipped slots 9 and 10, and the starter's are the highest.

    The cards at `up` are then turned up, and those at `gone` removed, as play might have done.
    """
    flips = {(seat, slot): slot - 8 for seat in range(players) for slot in (9, 10)}
    state = dealt(players, flips | {(starter, 10): 3} | (cards or {}), pile, **more)
    play(state, *[Flip(9), Flip(10)] * (players - 1), Flip(9))
    for seat, slot in up:
        if (seat, slot) != (players - 1, 10):
            state.turn_up(state.grids[seat].at(slot))
    for seat, slot in gone:
        state.move(state.grids[seat].at(slot), state.removed)
    state.apply(Flip(10))
    assert state.to_move == starter
    return state


def area_but(seat, players, *slots):
    """Where the cards of a seat's area lie, but for those slots."""
    places = [(seat, slot) for slot in range(12)] + [((seat + 1) % players, s) for s in (3, 7, 11)]
    return [place for slot, place in enumerate(places) if slot not in slots]


def draw(state):
    """Draws, with nobody knocking. Returns the seats that were asked."""
    state.apply(Draw())
    asked = []
    while state.view(0).decision == "knock":
        asked += play(state, Pass())
    return asked


def reject(state, slot=None):
    """A turn that changes no card: it turns up that slot, or the last that it can."""
    seat = state.to_move
    draw(state)
    state.apply(state.legal()[-1] if slot is None else Reject(slot))
    return seat


def finish(state):
    """Plays the round out with `reject`, and returns the seats that had a turn."""
    seats, number = [], state.round
    while state.to_move is not None and state.round == number:
        seats.append(reject(state))
    return seats
