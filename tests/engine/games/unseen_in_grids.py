"""Skyjo and Golf hide face-down cards, the order of the pile, and a drawn card until its play."""

from itertools import count

from tests.engine.games.playouts import Move, Shuffle


def exchange(history, seat, rng):
    shuffles = []
    for cards, seen in zip(history.shuffles, _seen_places(history, seat), strict=True):
        unseen = [card for place, card in enumerate(cards) if place not in seen]
        rng.shuffle(unseen)
        shuffles.append([c if place in seen else unseen.pop() for place, c in enumerate(cards)])
    return shuffles, history.actions


def secret_moves(history, seat):
    return set()


def explain(sample, history):
    """A finished round was seen whole but for the rest of its pile, so its real shuffles do."""
    start = max(place for place, e in enumerate(sample.events) if e.kind == "round_started")
    deal = max(place for place, cards in enumerate(history.shuffles) if _is_deal(cards, history))
    dealt, piles = {}, [[sample.events[start].discard]]
    for event in sample.events[start:]:
        if event.kind in ("took", "kept"):
            dealt.setdefault((event.seat, event.slot), event.discarded)
        elif event.kind in ("flipped", "rejected", "revealed"):
            dealt.setdefault((event.seat, event.slot), event.card)
        elif event.kind == "drew":
            piles[-1].append(event.card)
        elif event.kind == "reshuffled":
            piles.append([])
    piles[-1] += sample._pile[::-1][event.kind == "drew" :]
    for seat, grid in enumerate(sample._grids):
        for slot, card in grid.items():
            dealt.setdefault((seat, slot), card)
    grids = [card for _, card in sorted(dealt.items())]
    return [*history.shuffles[:deal], grids + piles[0], *piles[1:]], history.actions


def _is_deal(cards, history):
    return len(cards) == len(history.shuffles[0])


def _seen_places(history, seat):
    """For each shuffle, the places from the top whose cards the seat has seen."""
    size = len(history.start().view(0).grid)
    in_grids = size * history.table.players
    seen, in_deal = [], set()
    for entry in history.script:
        match entry:
            case Shuffle(cards) if _is_deal(cards, history):
                in_deal.update(range(in_grids))  # the last round ended with every grid face up
                in_deal = in_pile = {in_grids}
                seen.append(in_deal)
                pile = count(in_grids + 1)
            case Shuffle():
                in_pile, pile = set(), count()
                seen.append(in_pile)
            case Move(mover, action):
                drawer = mover if action.kind == "draw" else None
                if action.kind != "draw":
                    in_deal.add(size * mover + action.slot)
                if action.kind in ("keep", "reject"):
                    in_pile.add(next(pile))
    if drawer == seat:
        in_pile.add(next(pile))
    return seen
