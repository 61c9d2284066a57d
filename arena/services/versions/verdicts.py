"""A comparison's verdict in words, for pages and the API."""

from collections.abc import Iterable

from arena.models import Version, VersionComparison, Viewer
from engine.games import GAMES
from engine.stats.sprt import DEFAULT_MARGIN

Status = VersionComparison.Status

_DECIDED = Status.BETTER, Status.WORSE, Status.SAME

_HEADLINES: dict[str, str] = {
    Status.PLAYING: "Comparing version {new} with version {old}",
    Status.BETTER: "Version {new} is better than version {old}",
    Status.WORSE: "Version {new} is worse than version {old}",
    Status.SAME: "Version {new} is about the same as version {old}",
    Status.IDENTICAL: "Version {new} plays identically to version {old}",
    Status.UNDECIDED: "The arena could not tell whether version {new} is better than version {old}",
    Status.SUPERSEDED: "Version {new} was replaced before its comparison with version {old} ended",
    Status.STOPPED: "The comparison of version {new} with version {old} was stopped",
    Status.FAILED: "The arena failed to compare version {new} with version {old}",
}
_LABELS: dict[str, str] = {
    Status.PLAYING: "comparing with v{old}",
    Status.BETTER: "better than v{old}",
    Status.WORSE: "worse than v{old}",
    Status.SAME: "about the same as v{old}",
    Status.IDENTICAL: "plays like v{old}",
    Status.UNDECIDED: "undecided against v{old}",
}


def of_versions(viewer: Viewer, versions: Iterable[Version]) -> dict[int, "Verdict"]:
    """The verdicts that the viewer may see, by version's id."""
    rows = VersionComparison.objects.visible_to(viewer).filter(version__in=versions)
    rows = rows.select_related("version", "earlier", "opponent__bot")
    unread = [f"{version}__console" for version in ("version", "earlier", "opponent")]
    return {row.pk: Verdict(row) for row in rows.defer("progress", *unread)}


class Verdict:
    def __init__(self, comparison: VersionComparison) -> None:
        self.comparison, self.kind = comparison, comparison.verdict
        self.new, self.old = comparison.version.number, comparison.earlier.number

    @property
    def is_over(self) -> bool:
        return self.kind != Status.PLAYING

    @property
    def label(self) -> str:
        """A few words, for a list of versions."""
        return _LABELS.get(self.kind, "no verdict").format(old=self.old)

    @property
    def headline(self) -> str:
        headline = _HEADLINES[self.kind].format(new=self.new, old=self.old)
        if self.comparison.due_to_faults:
            whose = "its" if self.kind == Status.WORSE else f"version {self.old}'s"
            return f"{headline}, mostly because of {whose} faults"
        return headline

    @property
    def explanation(self) -> str:
        """By how much and how surely, or why there is no saying."""
        return " ".join(filter(None, [self._state(), self._meaning(), self._figures()]))

    @property
    def faults(self) -> list[tuple[str, str]]:
        """For each version that had any: a sentence, and its first fault."""
        row = self.comparison
        both = [
            (self.new, row.faults, row.first_fault),
            (self.old, row.earlier_faults, row.earlier_first_fault),
        ]
        told = "Version {} had a fault in {:,} of its {:,} games, and came last in each."
        return [(told.format(n, count, row.games), first) for n, count, first in both if count]

    @property
    def part_used(self) -> float:
        """How much of its limits it has used, from 0 to 1."""
        row = self.comparison
        return min(1, max(row.deals_played / row.deals, row.seconds / row.most_seconds))

    def _state(self) -> str:
        row = self.comparison
        if self.kind == Status.PLAYING and row.game not in GAMES:
            return "It waits until the game is back."
        if self.kind == Status.PLAYING and not row.deals_played:
            return "It is waiting for a worker."
        if self.kind == Status.UNDECIDED and row.deals_played >= row.deals:
            return f"It reached its limit of {row.deals:,} deals."
        if self.kind == Status.UNDECIDED:
            return f"The bots used up their {row.most_seconds:g} s of thinking time."
        if self.kind == Status.STOPPED:
            return "The bot was retired, or the game's rules changed."
        if self.kind == Status.FAILED:
            return "It is no fault of the bot's. If it happens again, tell the operator."
        return ""

    def _figures(self) -> str:
        row = self.comparison
        if not row.deals_played:
            return ""
        if self.kind == Status.IDENTICAL:
            return (
                f"They made the same move every time, in {row.games:,} games. "
                "What you changed makes no difference to its play, or only rarely."
            )
        if row.lead is None:
            return f"No move has differed in {row.games:,} games."
        confidence = ", with 95% confidence" if self.kind in _DECIDED else ""
        return f"After {row.games:,} games, {row.lead}{confidence}."

    def _meaning(self) -> str:
        """What a verdict amounts to, for someone who does not think in Elo."""
        row, lead = self.comparison, self.comparison.lead
        if lead is None or self.kind not in _DECIDED:
            return ""
        if self.kind == Status.SAME:
            return f"There is no real difference: {lead.how_close(DEFAULT_MARGIN)}."
        if row.opponent_id:
            return f"It beats {'more' if lead.elo > 0 else 'fewer'} of the same opponents."
        return f"It would win {lead.wins_in_a_hundred()} of 100 games against version {self.old}."
