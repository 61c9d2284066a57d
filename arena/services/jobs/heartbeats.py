"""Which workers and schedulers are alive, and whether they are fit for work."""

import socket
from collections.abc import Sequence

from django.db.models import Sum
from django.db.models.functions import Now

from arena.models import GameRules, Heartbeat
from arena.models.jobs import BEAT
from engine.games import GAMES


def beat(
    *, role: str, name: str, slots: int, layers: Sequence[str] = (), problem: str = ""
) -> None:
    state = {"slots": slots, "layers": list(layers), "problem": problem}
    row = Heartbeat.objects.filter(role=role, name=name)
    if row.filter(seen_at__gt=Now() - 1.5 * BEAT, **state).exists():
        return  # these are an idle arena's only writes, so they are kept few
    # No transaction: a process that froze inside one would hold up all that share the row.
    state["seen_at"] = Now()
    if not row.update(**state):
        Heartbeat.objects.get_or_create(role=role, name=name, defaults=state)


def name_for(parent: int) -> str:
    """A parent, `arena serve` or Celery, stands for all the processes that it runs."""
    return f"{socket.gethostname()}:{parent}"


def forget_children_of(parent: int) -> None:
    Heartbeat.objects.filter(name=name_for(parent)).delete()


def forget_the_dead() -> None:
    Heartbeat.objects.filter(seen_at__lt=Now() - 240 * BEAT).delete()


def match_slots() -> int:
    """How many matches can be played at once; 1 if no worker has been heard from yet."""
    fit = Heartbeat.objects.alive().filter(role=Heartbeat.Role.MATCHES, problem="")
    return fit.aggregate(slots=Sum("slots"))["slots"] or 1


def rules_problem() -> str:
    """Why this release must not play this arena's games, if it must not."""
    for row in GameRules.objects.all():
        own = GAMES[row.game].rules if row.game in GAMES else "none"
        if own != row.rules:
            return (
                f"The arena plays version {row.rules} of the {row.game} rules, and this worker has "
                f"{own}. Install the release that the web server runs."
            )
    return ""
