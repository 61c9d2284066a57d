"""An Allegra bot. Try it with: arena play allegra mybot.py house:steady --deals 50"""

from engine.games.allegra import Action, Draw, Keep, Pass, Reject, Take, View


def act(view: View) -> Action:
    if view.decision == "turn":  # take the top discard, or draw
        slot = place(view, view.discards[-1])
        return Draw() if slot is None else Take(slot)

    if view.decision == "drawn" and view.drawn is not None:  # keep the drawn card, or reject it
        slot = place(view, view.drawn)
        if slot is not None:
            return Keep(slot)
        return Reject(face_down(view)[0]) if face_down(view) else Pass()

    return view.legal[0]  # any opening flip. It never knocks, and accepts no knock


def place(view: View, card: int) -> int | None:
    """The slot for this card, or None to turn it down. Three equal cards in a line leave play."""
    for slot, old in view.area.items():
        if old is not None and old - card >= 4:
            return slot
    if card <= 4 and face_down(view):
        return face_down(view)[0]
    return None


def face_down(view: View) -> list[int]:
    return [slot for slot, card in view.area.items() if card is None]
