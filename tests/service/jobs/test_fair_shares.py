"""Who gets a worker next, and who gives one up. Time is simulated; the rules are the real ones."""

from collections import Counter
from dataclasses import dataclass

import pytest

from arena.services.jobs.fair_shares import LONG_SECONDS, Demand, Line, Running

TICK = 0.25


def user(name, group="users"):
    return Line(name, name, group)


ANN, BOB, CY, OLIVE = user("ann"), user("bob"), user("cy"), user("olive", "organisers")
LADDER, PERSON = user("ladder", "ladder"), Line("person", "person", "people", is_urgent=True)


@dataclass
class Job:
    line: Line
    began: float
    served_at: float


class Machine:
    """Workers and lines that never run dry. Each line's jobs all take the same time."""

    def __init__(self, workers):
        self.workers, self.now, self.jobs = workers, 0.0, {}
        self.lines, self.since = {}, {}
        self.used, self.clock, self.slow = Counter(), 0.0, set()
        self.done, self.wasted, self.first_began = Counter(), Counter(), {}

    def add(self, line, seconds):
        self.lines[line], self.since[line] = seconds, self.now

    def demand(self):
        running = [Running(w, job.line, self.now - job.began) for w, job in self.jobs.items()]
        waiting = {line: self.now - since for line, since in self.since.items()}
        return Demand(waiting, running, self.used, self.clock, self.slow)

    def run(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            for worker in range(self.workers):
                self._step(worker)

    def _step(self, worker):
        demand = self.demand()
        if job := self.jobs.get(worker):
            age = self.now - job.began
            is_done = age >= self.lines[job.line]
            if not (is_done or demand.must_give_way(worker)):
                return
            (self.done if is_done else self.wasted)[job.line] += age
            self.used[job.line.account] += age * demand.weight(job.line)
            self.clock = max(self.clock, job.served_at)
            (self.slow.add if age > LONG_SECONDS else self.slow.discard)(job.line.name)
            del self.jobs[worker]
            demand = self.demand()
        line = demand.in_turn()[0]
        spent = demand.spent(line)
        self.used[line.account] += max(0, self.clock - spent)
        self.jobs[worker] = Job(line, self.now, max(spent, self.clock))
        self.first_began.setdefault(line, self.now - self.since[line])

    def shares(self):
        return {line: self.done[line] / self.done.total() for line in self.lines}


@pytest.mark.parametrize("workers", [1, 2, 8])
def test_time_is_shared_by_seconds_and_not_by_matches(workers):
    machine = Machine(workers)
    for line, seconds in ((ANN, 4), (OLIVE, 0.25), (LADDER, 1)):
        machine.add(line, seconds)
    machine.run(300)
    assert list(machine.shares().values()) == pytest.approx([1 / 3] * 3, abs=0.03)
    assert not machine.wasted


def test_a_crowd_of_accounts_takes_only_its_groups_share():
    machine = Machine(4)
    for line in (OLIVE, *(user(f"student {n}") for n in range(12))):
        machine.add(line, 1)
    machine.run(200)
    assert machine.shares()[OLIVE] == pytest.approx(0.5, abs=0.05)


def test_being_idle_earns_no_credit():
    machine = Machine(1)
    machine.add(ANN, 1)
    machine.run(300)
    machine.add(BOB, 1)
    machine.done.clear()
    machine.run(20)
    assert machine.shares()[ANN] == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(("newcomer", "after"), [(OLIVE, 1), (LADDER, 100), (CY, 241)])
def test_new_work_starts_beside_two_slow_accounts_which_still_get_on(newcomer, after):
    machine = Machine(2)
    machine.add(ANN, 240)
    machine.add(BOB, 240)
    machine.run(after)
    machine.add(newcomer, 0.5)
    machine.run(1000)
    assert machine.first_began[newcomer] <= LONG_SECONDS + 1
    assert machine.done[newcomer] > 950
    assert min(machine.done[ANN], machine.done[BOB]) >= 480
    assert machine.wasted.total() < 120


def test_more_slow_accounts_than_workers_take_turns_without_wasting_them():
    machine = Machine(2)
    for line in (ANN, BOB, CY):
        machine.add(line, 100)
    machine.run(1000)
    assert list(machine.shares().values()) == pytest.approx([1 / 3] * 3, abs=0.06)
    assert machine.wasted.total() < 60


def test_an_account_that_holds_every_worker_gives_up_half():
    machine = Machine(8)
    machine.add(ANN, 3600)
    machine.run(60)
    machine.add(OLIVE, 8)
    machine.run(30)
    assert Counter(job.line for job in machine.jobs.values()) == {ANN: 4, OLIVE: 4}


def test_a_lone_worker_is_never_interrupted_and_slow_work_gets_its_turn():
    machine = Machine(1)
    machine.add(ANN, 20)
    machine.add(OLIVE, 0.5)
    machine.run(400)
    assert machine.shares()[ANN] == pytest.approx(0.5, abs=0.05)
    assert not machine.wasted


def test_a_persons_move_goes_first_but_a_flood_of_moves_leaves_uploads_a_worker():
    machine = Machine(2)
    machine.add(user("uploader", "uploads"), 16)
    machine.run(1)
    machine.add(PERSON, 0.25)
    machine.run(100)
    assert machine.first_began[PERSON] <= 2 * TICK
    assert machine.shares()[PERSON] == pytest.approx(0.5, abs=0.05)
