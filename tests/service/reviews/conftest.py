"""A bot that plays badly, and its match against `steady`."""

from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def _no_broker(monkeypatch):
    monkeypatch.setattr("arena.celery.wake_one", lambda queue: None)


@pytest.fixture
def played(world):
    ann = world.user("ann")
    bot = world.bot(ann)
    cup = world.tournament(ann, bots=[bot.pk, world.house("steady").pk], deals=2)
    world.settle()
    match = cup.matches.get()
    position = match.table.get(version__bot=bot).position
    seat = match.result.records[0].seat_of(position)
    return SimpleNamespace(
        ann=ann,
        bot=bot,
        match=match,
        position=position,
        seat=seat,
        url=f"/api/v1/matches/{match.pk}/games/1/reviews/{seat}/",
        habits=f"/api/v1/bots/{bot.pk}/habits/",
    )
