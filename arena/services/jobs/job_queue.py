"""Claims the job that `fair_shares` puts first, does it, and charges its account for the time."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db import Error as DatabaseError
from django.db.models import F, Min, Q, QuerySet, Subquery, Value
from django.db.models.functions import Greatest, Now

from arena.models import Share
from arena.services.jobs import leases
from arena.services.jobs.fair_shares import LONG_SECONDS, Demand, Line, Running
from engine.sandbox.template_pool import Sandbox

_FORGOTTEN_AFTER = timedelta(days=1)


@dataclass(frozen=True)
class JobKind:
    """What a worker needs to know about matches, checks or people's games."""

    open: Callable[[], QuerySet[Any]]  # the jobs that are not yet done
    fields: Sequence[str]  # whose values tell which line a job waits in
    line: Callable[..., Line]  # given those values, and then those of `details`
    order: Sequence[str]  # within a line
    do: Callable[[Any, Sandbox], None]
    playable: Callable[[], Q] = Q  # the jobs of games that this process may play
    details: Sequence[str] = ()
    when_claimed: Mapping[str, object] = field(default_factory=dict)
    when_given_back: Mapping[str, object] = field(default_factory=dict)

    def on_offer(self) -> QuerySet[Any]:
        """The open jobs that this process could do. The rest wait, and use up no tries."""
        return self.open().filter(self.playable())


@dataclass(frozen=True)
class ClaimedJob:
    kind: JobKind
    job: Any
    line: Line
    demand: Demand  # as it was before the job was claimed


@dataclass(frozen=True)
class Queue:
    """The kinds of job that one set of workers is shared between."""

    name: str
    kinds: Sequence[JobKind]
    look_every: float  # seconds, at which a running job looks whether it must stop

    def do_next(self, sandbox: Sandbox, on_renewal: Callable[[], None] = lambda: None) -> bool:
        """Does the next job, and returns whether there was one."""
        claimed = self.claim()
        if claimed is None:
            return False
        kind, job = claimed.kind, claimed.job

        def must_give_way() -> bool:
            return self._read_demand()[0].must_give_way((type(job), job.pk))

        watch = leases.Watch(self.look_every, sandbox.interruption, must_give_way, on_renewal)
        with (
            self._charging(claimed.line, claimed.demand),
            leases.working_on(kind.open(), job, watch, **kind.when_given_back),
        ):
            kind.do(job, sandbox)
        return True

    def claim(self) -> ClaimedJob | None:
        demand, lines = self._read_demand()
        for line in demand.in_turn():
            kind, values = lines[line]
            jobs = kind.on_offer().filter(**values)
            if job := leases.claim(jobs, order=kind.order, **kind.when_claimed):
                return ClaimedJob(kind, job, line, demand)
        return None

    def _read_demand(self) -> tuple[Demand, dict[Line, tuple[JobKind, dict[str, object]]]]:
        """The demand, and how to find the jobs of each waiting line."""
        waiting, running, lines = {}, [], {}
        for kind in self.kinds:
            jobs, names = kind.open().order_by(), [*kind.fields, *kind.details]
            due = leases.due(kind.on_offer().order_by()).values_list(*names)
            for *values, waited in due.annotate(waited=Now() - Min("available_at")):
                waiting[line := kind.line(*values)] = waited.total_seconds()
                lines[line] = kind, dict(zip(kind.fields, values, strict=False))
            held = leases.running(jobs).values_list("pk", Now() - F("claimed_at"), *names)
            for pk, age, *values in held:
                running.append(Running((jobs.model, pk), kind.line(*values), age.total_seconds()))
        return self._with_shares(waiting, running), lines

    def _with_shares(self, waiting: dict[Line, float], running: list[Running]) -> Demand:
        if not waiting:
            return Demand(waiting, running)
        lines = [*waiting, *(each.line for each in running)]
        names = {name for line in lines for name in (line.name, line.account)}
        latest = self._shares().order_by("-served_at").values("pk")[:1]
        shares = list(self._shares().filter(Q(name__in=names) | Q(pk=Subquery(latest))))
        return Demand(
            waiting,
            running,
            used={share.name: share.used for share in shares},
            clock=max((share.served_at for share in shares), default=0.0),
            slow={share.name for share in shares if share.is_slow},
        )

    @contextmanager
    def _charging(self, line: Line, demand: Demand) -> Iterator[None]:
        """Adds the block's time to the line's account, and notes whether it was long."""
        started, spent = time.monotonic(), demand.spent(line)
        if spent < demand.clock:  # it has been idle
            caught_up = demand.used.get(line.account, 0.0) + demand.clock - spent
            self._change(line.account, used=Greatest("used", Value(caught_up)))
        yield
        seconds = time.monotonic() - started
        self._change(
            line.account,
            used=F("used") + seconds * demand.weight(line),
            served_at=Greatest("served_at", Value(max(spent, demand.clock))),
        )
        if (seconds > LONG_SECONDS) != (line.name in demand.slow):
            self._change(line.name, is_slow=seconds > LONG_SECONDS)

    def _change(self, name: str, **changes: object) -> None:
        with suppress(DatabaseError):  # which the job itself will meet, and report
            row = self._shares().filter(name=name)
            if not row.update(changed_at=Now(), **changes):
                Share.objects.get_or_create(queue=self.name, name=name)
                row.update(**changes)

    def _shares(self) -> QuerySet[Share]:
        return Share.objects.filter(queue=self.name)


def forget_idle_accounts() -> None:
    Share.objects.filter(changed_at__lt=Now() - _FORGOTTEN_AFTER).delete()
