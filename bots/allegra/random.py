"""Picks any legal action. The arena seeds `random`, so its games repeat exactly."""

import random

from engine.games.allegra import Action, View


def act(view: View) -> Action:
    return random.choice(view.legal)
