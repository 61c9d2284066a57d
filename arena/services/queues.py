"""The two queues. Short jobs have workers of their own, so no tournament can hold them up."""

from arena.models import Heartbeat
from arena.services import checks, matches, plays
from arena.services.turns import Queue

MATCHES = Queue(Heartbeat.Role.MATCHES, [matches.JOBS], look_every=1.5)
SHORT_JOBS = Queue(Heartbeat.Role.CHECKS, [plays.JOBS, checks.JOBS], look_every=0.3)
