import pytest

from tests.service.contests.course import Course
from tests.service.shortcuts import Clock


@pytest.fixture
def course(world, monkeypatch):
    """Makes a contest, with these entrants and settings."""
    clock = Clock(monkeypatch)
    return lambda *entrants, **terms: Course(world, clock, entrants, terms)
