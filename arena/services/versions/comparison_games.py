"""A worker's job: playing the next few deals between a version and the one before."""

from collections.abc import Sequence
from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now

from arena.models import Measurement, Source, Tournament, VersionComparison
from arena.models.jobs import TRIES
from arena.services.games import availability
from arena.services.jobs import leases
from arena.services.jobs.fair_shares import Line
from arena.services.jobs.job_queue import JobKind
from arena.services.versions.evidence import Evidence
from engine import versus
from engine.bundle import Bundle
from engine.errors import GameError
from engine.estimate import Moments
from engine.luck import moments_of_records
from engine.play import match as engine
from engine.play.record import GameRecord
from engine.play.rules_guard import call_rules
from engine.sandbox import InterruptedPlayError
from engine.versus import NEW, OLD

Status = VersionComparison.Status


def play(comparison: VersionComparison, runner: engine.BotRunner) -> None:
    """Plays as many deals as a match would, or until there is a verdict, and stores the result."""
    held = leases.held(VersionComparison.objects.unfinished(), comparison)
    seated = [comparison.version_id, comparison.earlier_id, comparison.opponent_id]
    versions = [version for version in seated if version]
    sources = Source.objects.in_bulk(versions)
    if len(sources) < len(versions):  # the bot has just been deleted
        held.delete()
        return
    turn = _Turn(comparison, [sources[version].bundle for version in versions], runner)
    try:
        for _ in range(engine.DEALS_PER_MATCH):
            turn.play_deal()
            is_long = turn.evidence.seconds - comparison.seconds > engine.MATCH_SECONDS
            if is_long or turn.evidence.status != Status.PLAYING:
                break
    except InterruptedPlayError:
        if turn.evidence.deals == comparison.deals_played:
            raise
    except GameError as error:
        availability.note_failure(comparison, error)
        raise
    changes = turn.fields()
    # A new attempt number, so that this worker cannot renew the lease that it gives back.
    given_back = {"attempt": comparison.attempt + 1, "available_at": Now(), "claimed_at": None}
    with transaction.atomic():
        if not availability.confirm(comparison):
            raise InterruptedPlayError  # so it waits for a worker that has the new code
        held.update(tries_left=TRIES, **given_back, **changes)


class _Turn:
    """One worker's share of a comparison."""

    def __init__(
        self, row: VersionComparison, bundles: Sequence[Bundle], runner: engine.BotRunner
    ) -> None:
        self._row, self._bundles, self._runner = row, bundles, runner
        self._game, self._options = row.rule_set, row.rule_options
        self.evidence = Evidence(row)
        self._scorer = versus.Scorer(row.seats, row.adjusted, self.evidence.progress.learned)
        self._first_faults = [row.first_fault, row.earlier_first_fault]

    def play_deal(self) -> None:
        """Plays the next deal and adds it to the evidence: all of its games, or none."""
        row, field = self._row, range(2, len(self._bundles))
        tables = versus.tables(row.seed, self.evidence.deals, row.seats, field)
        played = [self._play(table) for table in tables]
        seconds = sum(_seconds(match) for match, _ in played)
        own_games = played[0][1]
        alike = self.evidence.plays_alike
        if alike and field:
            alike = _moves(own_games) == _moves(played[1][1])
        elif alike and _moves(own_games[:1]) != _moves(own_games[1:]):
            # A bot that uses chance differs even from itself, as each game has its own seeds.
            control, expected = self._play([OLD, OLD])
            alike, seconds = _moves(own_games) == _moves(expected), seconds + _seconds(control)

        shares, faults = [], [0, 0]
        for table, (match, records) in zip(tables, played, strict=True):
            shares.append(self._scorer.score(table, records, self._moments(records)))
            for bot, entrant in zip(table, match.entrants, strict=True):
                if bot not in field and (own := [e for e in entrant.console.entries() if e.fault]):
                    faults[bot] = len(own)
                    self._first_faults[bot] = self._first_faults[bot] or str(own[0].fault)
        self.evidence.progress.learned = self._scorer.learned
        self.evidence.add(shares, faults, alike, seconds)

    def fields(self) -> dict[str, object]:
        first = self._first_faults
        return self.evidence.fields() | {
            "first_fault": first[NEW],
            "earlier_first_fault": first[OLD],
        }

    def _play(self, table: Sequence[int]) -> tuple[engine.Match, list[GameRecord]]:
        limits = replace(settings.ARENA_LIMITS.play, cpu_seconds=self._row.time_limit)
        bundles = [self._bundles[bot] for bot in table]
        match = engine.Match(self._game, self._options, self._row.seed, bundles, limits)
        return match, list(match.play(self._runner, [self.evidence.deals]))

    def _moments(self, records: Sequence[GameRecord]) -> list[Moments]:
        if not self._row.adjusted:
            return []
        moments = moments_of_records(self._game, self._options, self._row.seed, records)
        return call_rules(self._game, lambda: list(moments))


def _moves(records: Sequence[GameRecord]) -> list[object]:
    return [(record.moves, record.faults) for record in records]


def _seconds(match: engine.Match) -> float:
    return sum(entrant.seconds for entrant in match.entrants)


def _playable() -> Q:
    """An entry's comparison also waits while its contest plays the games that decide grades."""
    rounds = Tournament.objects.filter(status=Tournament.Status.RUNNING, contest__isnull=False)
    deciding = rounds.exclude(kind=Tournament.Kind.PRACTICE).values("contest")
    graded = Measurement.objects.unfinished().filter(is_graded=True, tries_left__gt=0)
    waiting = Q(contest__in=deciding) | Q(contest__in=graded.values("contest"))
    return availability.playable(resting_too=False) & (Q(contest=None) | ~waiting)


def _line(contest: int | None, owner: int | None, *rights: bool) -> Line:
    """It takes the same share as its owner's tournaments. A whole class takes one user's."""
    if contest:
        return Line(f"comparisons in {contest}", f"comparisons in {contest}", "users")
    return Line.of_user(f"comparisons of {owner}", owner, is_organiser=any(rights))


JOBS = JobKind(
    open=VersionComparison.objects.unfinished,
    fields=["contest", "owner"],
    details=["owner__is_organiser", "owner__is_superuser"],
    line=_line,
    order=["seconds", "pk"],  # so a clear case does not wait for a close one
    do=play,
    playable=_playable,
)
