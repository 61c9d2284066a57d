"""What a game supplies so that luck can be taken out of its results. See docs/luck.md."""

from engine.estimate.moments import Floats, Ints, Moments

__all__ = ["Floats", "Ints", "Moments"]
