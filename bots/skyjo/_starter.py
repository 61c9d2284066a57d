"""A Skyjo bot. Try it with: arena play skyjo mybot.py house:steady --deals 50"""

from engine.games.skyjo import Action, Draw, Keep, Reject, Take, View


def act(view: View) -> Action:
    if view.phase == "flip":  # a round opens with everyone turning up two cards
        return view.legal[0]

    face_down = [slot for slot, card in view.grid.items() if card is None]
    if view.drawn is None:  # take the top discard, or draw
        slot = place(view, view.discards[-1], face_down)
        return Draw() if slot is None else Take(slot)

    slot = place(view, view.drawn, face_down)  # keep the drawn card, or reject it
    return Reject(face_down[0]) if slot is None else Keep(slot)


def place(view: View, card: int, face_down: list[int]) -> int | None:
    """The slot for this card, or None to turn it down. The lowest total wins."""
    if card <= 4:
        return face_down[0]
    return None
