import pytest

from arena.services.grading import editing, schemes
from tests.service.grading.assignment import DEALS, Assignment
from tests.service.shortcuts import Clock


@pytest.fixture
def assignment(world, monkeypatch):
    """Makes a contest with these entrants and milestones. It plays very few deals."""
    monkeypatch.setattr(editing, "LEAST_GRADED_DEALS", DEALS)
    monkeypatch.setattr(schemes, "TRIAL_DEALS", 1)
    clock = Clock(monkeypatch)

    def make(*entrants, milestones=(), **terms):
        made = Assignment(world, clock, entrants, terms)
        if milestones:
            assert made.grade_by(*milestones, deals=DEALS).status_code == 200
        return made

    return make
