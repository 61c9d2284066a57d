"""A Golf bot. Try it with: arena play golf mybot.py house:steady --deals 50"""

from engine.games.golf import Action, Draw, Keep, Reject, Take, View, points


def act(view: View) -> Action:
    if view.phase == "flip":  # a round opens with everyone turning up two cards, or three of nine
        return view.legal[0]

    face_down = [slot for slot, card in view.grid.items() if card is None]
    if view.drawn is None:  # take the top discard, or draw
        slot = place(view, view.discards[-1], face_down)
        return Draw() if slot is None else Take(slot)

    slot = place(view, view.drawn, face_down)  # keep the drawn card, or reject it
    return Reject(face_down[0]) if slot is None else Keep(slot)


def place(view: View, card: str, face_down: list[int]) -> int | None:
    """The slot for this card, or None to turn it down. A column of equal ranks scores 0."""
    if points(card) <= 4:
        return face_down[0]
    return None
