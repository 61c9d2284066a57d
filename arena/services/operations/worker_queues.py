"""The workers' two queues. Short jobs have their own, so no tournament can hold them up."""

from arena.models import Heartbeat
from arena.services.bots import checks
from arena.services.jobs.job_queue import Queue
from arena.services.matches import human_play, playing

MATCHES = Queue(Heartbeat.Role.MATCHES, [playing.JOBS], look_every=1.5)
SHORT_JOBS = Queue(Heartbeat.Role.CHECKS, [human_play.JOBS, checks.JOBS], look_every=0.3)
