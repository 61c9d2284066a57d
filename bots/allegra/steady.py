"""The yardstick: a rule that a person can follow on paper. Its play never changes.

A card goes where it saves most, if it is low, completes a run, or was drawn and saves enough.
It knocks for a card that completes a run or is as low as any that it could lose. It accepts a
knock from a seat that shows a card as good. It treats a shared column like any other.
"""

from engine.games.allegra import (
    Accept,
    Action,
    Area,
    Choose,
    Draw,
    Keep,
    Knock,
    Pass,
    Reject,
    Take,
    View,
    completes_run,
)

FACE_DOWN = 5  # what a face-down card is taken to be worth
LOW = 3  # such a card finds a place if it saves anything
WORTH_A_SWAP = 4  # what a higher drawn card must save


def act(view: View) -> Action:
    if view.decision == "flip":
        return view.legal[0]
    area = view.area
    if view.decision == "choose":
        theirs = view.area_of(view.arguments[0])
        takings = [action for action in view.legal if isinstance(action, Choose)]
        return max(takings, key=lambda action: use(area, theirs[action.slot]))

    card = view.discards[-1] if view.drawn is None else view.drawn
    slot = max(area, key=lambda slot: saving(area, slot, card))
    saved, is_run = saving(area, slot, card), completes_run(area, slot, card)
    is_wanted = saved > 0 and (card <= LOW or is_run)
    if view.decision == "turn":
        return Take(slot) if is_wanted else Draw()
    if view.decision == "knock":
        is_cheap = card <= min(map(worth, at_stake(view, view.seat)))
        return Knock() if is_wanted and (is_run or is_cheap) else Pass()
    if view.decision == "answer":
        gains = {k: max(use(area, theirs) for theirs in at_stake(view, k)) for k in view.knockers}
        partner = max(gains, key=gains.__getitem__)
        return Accept(partner) if gains[partner] >= saved else Pass()
    if view.decision != "drawn" or is_wanted or saved >= WORTH_A_SWAP:
        return Keep(slot)
    if face_down := [slot for slot in area if area[slot] is None]:
        return Reject(face_down[0])
    return Keep(slot) if saved > 0 else Pass()


def at_stake(view: View, knocker: int) -> list[int | None]:
    """The knocker's cards that the drawer could take."""
    area = view.area_of(knocker)
    return [area[slot] for slot in area if view.shared_with(slot, knocker) != view.mover]


def use(area: Area, card: int | None) -> int:
    """The most that this card could save."""
    if card is None:
        return max(map(worth, area.values())) - FACE_DOWN
    return max(saving(area, slot, card) for slot in area)


def saving(area: Area, slot: int, card: int) -> int:
    """How many points the area loses if the card is laid in that slot."""
    return worth(area[slot]) + (2 * card if completes_run(area, slot, card) else -card)


def worth(card: int | None) -> int:
    return FACE_DOWN if card is None else card
