"""The yardstick: takes the action that leaves the best hand. Its play never changes.

On score alone a bot throws its cards away. So a hand is also valued for what it may still
become, and that counts for less as the deck runs down.
"""

from engine.games.expoker import (
    JOKER,
    Action,
    Bid,
    Capture,
    Discard,
    Give,
    Swap,
    Sweep,
    Target,
    Trade,
    View,
    can_capture,
    rank,
    score,
)


def act(view: View) -> Action:
    return max(view.legal, key=lambda action: merit(view, action))


def merit(view: View, action: Action) -> float:
    if isinstance(action, Target):
        return score(view.hand, action.suit) + 8 * ("A" + action.suit in view.hand)
    if isinstance(action, Trade):
        return view.hand_sizes[action.partner]
    return value(hand_after(view, action), str(view.targets[view.seat]), view.deck_size)


def hand_after(view: View, action: Action) -> list[str]:
    hand = list(view.hand)
    match action:
        case Swap(card, table_card):
            hand.remove(card)
            if rank(card) == "K":
                hand += [other for other in view.table if other != JOKER]
            else:
                hand.append(table_card)
        case Capture(_, table_card):
            hand.append(table_card)
        case Sweep(card):
            hand.remove(card)
            hand += [other for other in view.table if can_capture(card, other)]
        case Bid(card):  # as if it wins
            hand.remove(card)
            hand.append(JOKER)
        case Discard(card) | Give(card):
            hand.remove(card)
    return hand


def value(hand: list[str], target: str, deck_size: int) -> float:
    strong_cards = sum(rank(card) == "K" or card == "A" + target for card in hand)
    points_lost = -sum(min(0, score([card], target)) for card in hand)
    promise = 4 * len(hand) + 12 * (JOKER in hand) + 6 * strong_cards + 0.7 * points_lost
    return score(hand, target) + deck_size / 40 * promise
