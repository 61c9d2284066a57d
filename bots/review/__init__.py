"""Grades a seat's moves by what it could see, and sums its habits. See docs/review.md.

It is here because it asks the experts. It needs numpy, and runs no uploaded code.
"""

from bots.review.habits import Habits, HabitTotal, describe_habit, in_points
from bots.review.one_game import GameReview, Mistake, has_expert, review_game, review_record

__all__ = [
    "GameReview",
    "HabitTotal",
    "Habits",
    "Mistake",
    "describe_habit",
    "has_expert",
    "in_points",
    "review_game",
    "review_record",
]
