"""Skyjo's actions. Older pickles name their classes by this module."""

from engine.games._grid.actions import Draw, Flip, Keep, Reject, Take, every_action
from engine.games.skyjo._cards import SLOTS

__all__ = ["ACTIONS", "Draw", "Flip", "Keep", "Reject", "Take"]

ACTIONS = every_action(SLOTS)
