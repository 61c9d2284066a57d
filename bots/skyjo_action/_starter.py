"""A Skyjo Action bot. Try it with: arena play skyjo_action mybot.py house:steady --deals 50"""

from engine.games.skyjo_action import Action, Card, Draw, Keep, Pass, Reject, Take, View, points


def act(view: View) -> Action:
    if view.decision == "turn":  # take the top discard, or draw. view.legal has action cards too
        slot = place(view, view.discards[-1])
        return Draw() if slot is None else Take(slot)

    if view.drawn is not None:  # keep the drawn card, or reject it
        slot = place(view, view.drawn)
        return Reject(view.grid.face_down[0]) if slot is None else Keep(slot)

    if view.decision == "star":  # an action card is free now, but costs 10 if it is never played
        return Pass()

    return view.legal[0]  # an opening flip, or a line to clear


def place(view: View, card: Card) -> int | None:
    """The slot for this card, or None to turn it down. The lowest total wins."""
    if points(card) <= 4:
        return view.grid.face_down[0]
    return None
