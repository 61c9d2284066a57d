"""Names a mistake in Expoker, by how the move differs from the better one."""

from typing import Any

from bots.expoker.steady import hand_after
from bots.review.judging import Habit
from engine.games.expoker import (
    JOKER,
    Bid,
    Capture,
    Discard,
    Swap,
    Sweep,
    View,
    rank,
    score,
)

WRONG_TARGET = Habit(
    "naming the wrong suit",
    "Name a suit whose high cards you hold, since they capture, and which no rival collects.",
)
WRONG_PARTNER = Habit(
    "trading with the wrong seat",
    "A seat of the other colour wants to be rid of the cards that you collect.",
)
WRONG_GIFT = Habit(
    "giving the wrong card",
    "Give a card that costs you points, and that your partner cannot use.",
)
OUTSIDE_A_TURN = {"target": WRONG_TARGET, "trade": WRONG_PARTNER, "give": WRONG_GIFT}
MISSED_BID = Habit(
    "not bidding for a Joker",
    "With a Joker, the second suit of your colour scores too. Bid a strong card for it.",
)
POOR_BID = Habit(
    "bidding when it does not pay",
    "A bid uses up the turn, and a winning one the card. A second Joker adds nothing.",
)
WRONG_BID = Habit(
    "bidding the wrong card",
    "Bid a card that beats what the rivals are known to hold, and that you can spare.",
)
DISCARDING = Habit(
    "discarding when a card could be used",
    "A smaller hand has fewer moves for the rest of the game. Swap or capture instead.",
)
MISSED_KING = Habit(
    "missing a King's haul",
    "A King that you swap takes the whole table. Play it when the table suits you.",
)
SPENDING = {
    "K": Habit(
        "spending a King on a poor table",
        "A King takes the bad cards too, and is left for the next seat. Wait for a better table.",
    ),
    "Q": Habit(
        "forcing a trade that does not pay",
        "Play a Queen when you hold a card to be rid of. You get the partner's worst in return.",
    ),
    "J": Habit(
        "spending a Jack too cheaply",
        "Keep a Jack for a table that a seat after you would profit from.",
    ),
    "A": Habit(
        "giving up an Ace",
        "An Ace scores nothing, but captures every number of its suit and wins bids.",
    ),
}
MISSED_COURT = {
    "Q": Habit(
        "missing a good trade",
        "Swapping a Queen lets you hand your worst card to a rival.",
    ),
    "J": Habit(
        "not clearing the table with a Jack",
        "Swapping a Jack takes one card, and denies the rest to the seats after you.",
    ),
}
MISSED_PICK_UP = Habit(
    "leaving a King or an Ace on the table",
    "They score nothing, but win cards later. Swap a low card for one.",
)
MISSED_SWEEP = Habit("missing a sweep", "One strong card can take two or three of its suit.")
POOR_SWEEP = Habit(
    "sweeping away a strong card",
    "A sweep costs the card that makes it. A capture keeps it for the next table.",
)
MISSED_CAPTURE = Habit(
    "passing up a capture",
    "A capture costs nothing, and the extra card can be swapped later.",
)
BAD_CARDS = Habit(
    "taking on cards that cost points",
    "Numbers of the other colour count against you. Take one only if you can pass it on.",
)
MISSED_POINTS = Habit(
    "passing up points",
    "Score the hand that each move would leave, with the second suit if you hold a Joker.",
)
GREED = Habit(
    "taking points now over a better hand",
    "While the deck lasts, strong cards and the second suit of your colour are worth points too.",
)
WRONG_CARDS = Habit(
    "choosing badly between moves that score alike",
    "Take what the seats after you collect, leave what they cannot use, and keep strong cards.",
)


def habit_of(view: View, played: Any, better: Any) -> Habit:
    """The first difference that explains the loss, with the weightiest tried first."""
    did, should = type(played), type(better)
    if habit := OUTSIDE_A_TURN.get(view.phase):
        return habit
    if Bid in (did, should):
        return WRONG_BID if did is should else POOR_BID if did is Bid else MISSED_BID
    if did is Discard and should is not Discard:
        return DISCARDING
    spent, due = _swapped_away(played), _swapped_away(better)
    if spent != due:
        if due == "K":
            return MISSED_KING
        if habit := SPENDING.get(spent) or MISSED_COURT.get(due):
            return habit
    if Sweep in (did, should) and did is not should:
        return POOR_SWEEP if did is Sweep else MISSED_SWEEP
    if should is Capture and did is not Capture:
        return MISSED_CAPTURE
    if _picks_up_power(better) and not _picks_up_power(played):
        return MISSED_PICK_UP
    target = str(view.targets[view.seat])
    got, possible = (score(hand_after(view, action), target) for action in (played, better))
    if got < possible:
        taken = getattr(played, "table_card", JOKER)
        return BAD_CARDS if score([taken], target) < 0 else MISSED_POINTS
    return GREED if got > possible else WRONG_CARDS


def _swapped_away(action: Any) -> str:
    """The rank that a swap puts on the table."""
    return str(rank(action.card)) if type(action) is Swap else ""


def _picks_up_power(action: Any) -> bool:
    return type(action) is Swap and rank(action.table_card) in ("K", "A")
