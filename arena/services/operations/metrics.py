"""How much work is waiting and how much has been done. Only totals, since anyone may read them."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, F, Min, QuerySet, Sum
from django.db.models.functions import Now
from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from arena.models import Board, Heartbeat, Match, Measurement, Tournament, Version
from arena.services.bots import checks, tryouts
from arena.services.games import availability
from arena.services.jobs import heartbeats, leases

Role = Heartbeat.Role


@dataclass(frozen=True)
class Backlog:
    name: str
    waiting: int
    running: int
    oldest_wait: float  # in seconds


def queues() -> list[Backlog]:
    started = Tournament.objects.filter(availability.playable(), status=Tournament.Status.RUNNING)
    unmade = sum(tournament.matches_total - tournament.matches_made for tournament in started)
    played = Match.objects.open(), Measurement.objects.unfinished()
    return [
        _backlog(
            Role.MATCHES, *(jobs.filter(availability.playable()) for jobs in played), unmade=unmade
        ),
        _backlog(Role.CHECKS, checks.JOBS.on_offer(), tryouts.JOBS.on_offer()),
    ]


def failed_matches() -> QuerySet[Match]:
    return Match.objects.filter(status=Match.Status.FAILED)


def exposition() -> bytes:
    """The metrics in Prometheus's format. They come from the database, so any process agrees."""
    return generate_latest(_Collector())


class _Collector(Collector):
    def collect(self) -> list[Metric]:
        return [*_gauges(), *_counters()]


def _gauges() -> list[Metric]:
    per_queue = partial(GaugeMetricFamily, labels=["queue"])
    depth = per_queue("arena_queue_depth", "Jobs waiting.")
    running = per_queue("arena_jobs_running", "Jobs that workers hold.")
    wait = per_queue(
        "arena_queue_oldest_wait_seconds", "How long the oldest waiting job has waited."
    )
    for backlog in queues():
        depth.add_metric([backlog.name], backlog.waiting)
        running.add_metric([backlog.name], backlog.running)
        wait.add_metric([backlog.name], backlog.oldest_wait)
    processes = GaugeMetricFamily(
        "arena_processes", "Processes that are alive and fit for work.", labels=["role"]
    )
    for role, slots in heartbeats.live_slots().items():
        processes.add_metric([role], slots)
    failed = GaugeMetricFamily(
        "arena_failed_matches", "Matches that were set aside.", failed_matches().count()
    )
    return [depth, running, wait, processes, failed]


def _counters() -> list[Metric]:
    ladders = Board.objects.filter(tournament=None)  # of older rules too, as a counter never falls
    games = _sum(ladders, "ladder_games") + _sum(Tournament.objects.all(), "games_played")
    # A fault is a result, and so is as private as its match.
    public = Tournament.objects.visible_to(AnonymousUser())
    faults = _sum(ladders, "ladder_faults") + _sum(public, "faults")
    retries = CounterMetricFamily(
        "arena_retries", "Attempts after a job's first.", labels=["queue"]
    )
    for queue, jobs in ((Role.MATCHES, Match.objects), (Role.CHECKS, Version.objects)):
        retries.add_metric([queue.value], _sum(jobs.filter(attempt__gt=1), F("attempt") - 1))
    return [
        CounterMetricFamily("arena_games", "Games played.", games),
        CounterMetricFamily("arena_faults", "Bots' faults in public matches.", faults),
        retries,
    ]


def _backlog(role: Heartbeat.Role, *kinds: QuerySet[Any], unmade: int = 0) -> Backlog:
    waiting, held, wait = unmade, 0, 0.0
    for jobs in kinds:
        due = leases.due(jobs).aggregate(count=Count("pk"), wait=Now() - Min("available_at"))
        waiting += due["count"]
        held += jobs.filter(available_at__gt=Now()).count()  # or in the short pause before a retry
        wait = max(wait, due["wait"].total_seconds() if due["wait"] else 0.0)
    return Backlog(role.value, waiting=waiting, running=held, oldest_wait=wait)


def _sum(rows: QuerySet[Any], of: Any) -> int:
    return int(rows.aggregate(total=Sum(of))["total"] or 0)
