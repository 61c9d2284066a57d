"""Measures the luck in games, and takes it out of results. It needs numpy. See docs/luck.md."""

from engine.luck.adjuster import Adjuster, share_beaten, share_of_wins
from engine.luck.one_game import GameLuck, luck_of_game, luck_of_record, moments_of_records

__all__ = [
    "Adjuster",
    "GameLuck",
    "luck_of_game",
    "luck_of_record",
    "moments_of_records",
    "share_beaten",
    "share_of_wins",
]
