"""Which workers and schedulers are alive, and whether they are fit for work."""

import socket
from collections.abc import Sequence

from django.db.models import Sum
from django.db.models.functions import Now

from arena.models import Heartbeat
from arena.models.jobs import BEAT

Role = Heartbeat.Role


def beat(
    *,
    role: str,
    name: str,
    slots: int,
    layers: Sequence[str] = (),
    problem: str = "",
    notice: str = "",
) -> None:
    state = {"slots": slots, "layers": list(layers), "problem": problem, "notice": notice}
    row = Heartbeat.objects.filter(role=role, name=name)
    if row.filter(seen_at__gt=Now() - 1.5 * BEAT, **state).exists():
        return  # these are an idle arena's only writes, so they are kept few
    # No transaction: a process that froze inside one would hold up all that share the row.
    state["seen_at"] = Now()
    if not row.update(**state):
        Heartbeat.objects.get_or_create(role=role, name=name, defaults=state)


def name_for(parent: int) -> str:
    """The heartbeat name shared by all children of one process, `arena serve` or Celery."""
    return f"{socket.gethostname()}:{parent}"


def forget_children_of(parent: int) -> None:
    Heartbeat.objects.filter(name=name_for(parent)).delete()


def delete_stale() -> None:
    Heartbeat.objects.filter(seen_at__lt=Now() - 240 * BEAT).delete()


def live_slots() -> dict[str, int]:
    """For each role, how many processes are alive and fit for work."""
    fit = Heartbeat.objects.alive().filter(problem="").order_by()
    return dict.fromkeys(Role.values, 0) | dict(fit.values_list("role").annotate(Sum("slots")))


def match_slots() -> int:
    """How many matches can be played at once; 1 if no worker has been heard from yet."""
    return live_slots()[Role.MATCHES] or 1
