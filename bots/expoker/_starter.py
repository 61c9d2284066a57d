"""An Expoker bot. Try it with: arena play expoker mybot.py house:steady --deals 50"""

from engine.games.expoker import Action, Capture, Discard, Give, Swap, Target, View, score


def act(view: View) -> Action:
    return max(view.legal, key=lambda action: gain(view, action))


def gain(view: View, action: Action) -> float:
    """How much better this action leaves the hand. The highest score wins."""
    if isinstance(action, Target):  # the suit to collect, which is named once
        return score(view.hand, action.suit)

    def worth(card: str) -> int:
        return score([card], str(view.targets[view.seat]))

    if isinstance(action, Capture):
        return worth(action.table_card) + 3  # another card gives more choices later
    if isinstance(action, Swap):
        return worth(action.table_card) - worth(action.card)
    if isinstance(action, Discard | Give):
        return -worth(action.card) - 10  # with no cards left, a seat cannot act
    return -5  # sweeps, bids and the choice of a partner are yours to work out
