"""Expoker hides hands, a bid until it is shown, the order of the deck, and traded cards."""

import msgspec

from tests.engine.games.playouts import Move


def exchange(history, seat, rng):
    """Renames the unseen cards throughout, and deals the rest of the deck in a new order."""
    unseen = sorted(set(history.shuffles[0]) - _seen_cards(history, seat))
    bids = [action.card for action in history.actions if action.kind == "bid"]
    while True:
        names = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
        if not any(names.get(card, card)[0] in "JQK" for card in bids):
            break

    shuffles = [[names.get(card, card) for card in cards] for cards in history.shuffles]
    dealt = _dealt_from_last_shuffle(history)
    deck = shuffles[-1][dealt:]
    shuffles[-1][dealt:] = rng.sample(deck, len(deck))
    actions = [
        msgspec.structs.replace(action, card=names.get(action.card, action.card))
        if action.kind in ("bid", "give")
        else action
        for action in history.actions
    ]
    return shuffles, actions


def secret_moves(history, seat):
    """Only the newest moves, since later play can depend on an earlier choice."""
    moves = _moves(history)
    last = len(moves) - 1
    if moves[last].action.kind == "bid":
        is_shown = history.events[-1].kind == "round_started"
        return set() if is_shown or moves[last].seat == seat else {last}
    if moves[last].action.kind == "give":
        gifts = {place for place in (last - 1, last) if moves[place].action.kind == "give"}
        return set() if any(moves[place].seat == seat for place in gifts) else gifts
    return set()


def explain(sample, history):
    hands = [card for e in sample.events if e.kind == "hand_dealt" for card in e.cards]
    shuffles = [hands, []] if history.table.options["jokers"] else [hands]
    for event in sample.events:
        shuffles[-1] += _dealt_to_table(event)
        if event.kind == "reshuffled":
            shuffles[-1].append("JOKER")
            shuffles.append([])
    shuffles[-1] += sample._deck

    secrets = (e.card for e in sample.events if e.kind in ("bid_placed", "gift_chosen"))
    actions = [
        type(action)(next(secrets)) if action.kind in ("bid", "give") else action
        for action in history.actions
    ]
    return shuffles, actions


def _moves(history):
    return [entry for entry in history.script if isinstance(entry, Move)]


def _seen_cards(history, seat):
    seen = set(history.shuffles[0][3 * seat : 3 * seat + 3])
    for event in history.events:
        seen.update(_dealt_to_table(event))
        if event.kind == "bids_shown":
            seen.update(card for _, card in event.bids)

    moves = _moves(history)
    for place, move in enumerate(moves):
        if move.action.kind in ("swap", "capture", "sweep", "discard"):
            seen.add(move.action.card)
        trade = moves[place + 1 : place + 3] if move.action.kind == "trade" else []
        if len(trade) == 2 and seat in (trade[0].seat, trade[1].seat):
            seen.update(gift.action.card for gift in trade)
    return seen


def _dealt_to_table(event):
    if event.kind == "round_started":
        return event.table
    return (event.card,) if event.kind == "refilled" else ()


def _dealt_from_last_shuffle(history):
    dealt = 0 if history.table.options["jokers"] else 3 * history.table.players
    for event in history.events:
        dealt = 0 if event.kind == "reshuffled" else dealt + len(_dealt_to_table(event))
    return dealt
