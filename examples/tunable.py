"""A Skyjo bot whose three numbers are first guesses. tune.py finds better ones."""

from engine.games.skyjo import Action, Draw, Keep, Reject, Take, View

TAKE = 1  # a discard this low is taken
KEEP = 7  # a drawn card this low is kept
GAIN = 8  # what a card must save to replace one that is face up


def act(view: View) -> Action:
    if view.phase == "flip":
        return view.legal[0]
    face_down = next(slot for slot, card in view.grid.items() if card is None)
    face_up = [(card, slot) for slot, card in view.grid.items() if card is not None]
    highest, its_slot = max(face_up, default=(-99, face_down))
    card = view.discards[-1] if view.drawn is None else view.drawn
    slot = its_slot if highest - card >= GAIN else face_down
    if view.drawn is None:
        return Take(slot) if card <= TAKE else Draw()
    return Keep(slot) if card <= KEEP else Reject(face_down)
