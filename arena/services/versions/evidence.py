"""What the deals of a comparison show so far. It is stored between two workers' turns."""

from collections.abc import Sequence

import msgspec

from arena.models import VersionComparison
from engine.stats.lead import Lead
from engine.stats.sprt import Comparison
from engine.versus import NEW, OLD

Status = VersionComparison.Status

# Bots that use chance win and lose even when they play alike, and would keep the test going.
ALIKE_DEALS = 100


class Progress(msgspec.Struct):
    shares: list[list[float]] = []  # by deal, as `Comparison.add` takes them
    learned: list[list[float]] = []  # by the `Scorer`
    # The new version's lead, summed over all deals, and over those where each version had a fault.
    lead: float = 0.0
    lead_with_faults: list[float] = msgspec.field(default_factory=lambda: [0.0, 0.0])


class Evidence:
    """Takes the deals one by one, so that it ends at the same one however they are batched."""

    def __init__(self, row: VersionComparison) -> None:
        self._row, stored = row, bytes(row.progress)
        self.progress = msgspec.msgpack.decode(stored, type=Progress) if stored else Progress()
        self.plays_alike, self.seconds = row.plays_alike, row.seconds
        self._faults = [row.faults, row.earlier_faults]
        self._test = Comparison(adjusted=row.adjusted)
        for shares in self.progress.shares:
            self._test.add(*shares)

    @property
    def deals(self) -> int:
        return self._test.deals

    @property
    def status(self) -> Status:
        verdict = self._test.verdict
        if self.plays_alike:  # then any lead is chance
            if verdict == "same" or self.deals >= ALIKE_DEALS:
                return Status.IDENTICAL
        elif verdict != "undecided":
            return Status(verdict)
        is_spent = self.deals >= self._row.deals or self.seconds >= self._row.most_seconds
        return Status.UNDECIDED if is_spent else Status.PLAYING

    def add(self, shares: list[float], faults: Sequence[int], alike: bool, seconds: float) -> None:
        """One deal. `faults` counts the games in which each version had one."""
        lead = self._test.add(*shares)
        self.progress.shares.append(shares)
        self.progress.lead += lead
        for version in (NEW, OLD):
            self._faults[version] += faults[version]
            self.progress.lead_with_faults[version] += lead if faults[version] else 0
        self.plays_alike &= alike
        self.seconds += seconds

    def fields(self) -> dict[str, object]:
        """The row's new values."""
        progress, is_over = self.progress, self.status != Status.PLAYING
        behind, ahead = (NEW, OLD) if progress.lead < 0 else (OLD, NEW)
        return {
            "status": self.status,
            "progress": b"" if is_over else msgspec.msgpack.encode(progress),
            "deals_played": self.deals,
            "seconds": self.seconds,
            "plays_alike": self.plays_alike,
            "faults": self._faults[NEW],
            "earlier_faults": self._faults[OLD],
            "due_to_faults": self.status in (Status.BETTER, Status.WORSE)
            and self._faults[behind] > 2 * self._faults[ahead]
            and progress.lead_with_faults[behind] * progress.lead > progress.lead**2 / 2,
            **vars(Lead.of(self._test)),
        }
