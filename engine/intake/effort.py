"""Bounds the time that goes on repairs. Clean files need none, whatever their size."""

from engine.limits import KB, MB

MOST_REPAIRED_BYTES = MB  # far more than anyone types or pastes
LEAST_CHARGE = 16 * KB  # since even a tiny file takes some time


class Effort:
    """What is left for one upload."""

    def __init__(self) -> None:
        self._left = MOST_REPAIRED_BYTES

    def spend(self, size: int) -> bool:
        """Says whether a text of this size may be gone through."""
        charge = max(size, LEAST_CHARGE)
        if charge > self._left:
            return False
        self._left -= charge
        return True
