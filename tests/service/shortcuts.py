"""Quick ways to large fields, to later times, and through many matches."""

import csv
import io
import re
from datetime import timedelta
from html import unescape

from django.utils import timezone

from arena.models import Bot, Source, User, Version
from engine.intake import read_upload
from engine.limits import UploadLimits
from tests.service.world import LAST_LEGAL, play_next

JSON = "application/json"


class Clock:
    """The service's time, which a test can move on. Leases keep the database's."""

    def __init__(self, monkeypatch):
        self._ahead, self._real = timedelta(), timezone.now
        monkeypatch.setattr(timezone, "now", lambda: self._real() + self._ahead)

    def go_to(self, moment, **later):
        self._ahead = moment + timedelta(**later) - self._real()


def soon(**delay):
    return timezone.now() + timedelta(**delay)


def packed(source):
    return Source.pack(read_upload("bot.py", source.encode(), UploadLimits()))


def ready_bots(count, source=LAST_LEGAL, prefix="bot", game="expoker", **fields):
    """Each with an owner of its own. They skip the check, so they may be broken."""
    owners = User.objects.bulk_create(User(username=f"{prefix}{n}") for n in range(count))
    bots = Bot.objects.bulk_create(
        Bot(name=owner.username, game=game, owner=owner, **fields) for owner in owners
    )
    versions = Version.objects.bulk_create(Version(bot=b, number=1, status="ready") for b in bots)
    files = packed(source)
    Source.objects.bulk_create(Source(version=v, size=1, packed=files) for v in versions)
    for bot, version in zip(bots, versions, strict=True):
        bot.active_version = version
    Bot.objects.bulk_update(bots, ["active_version"])
    return bots


def play_out(world):
    """As `World.settle`, without a fit after every match."""
    for _ in range(20):
        world.check_uploads()
        for _ in range(3):  # end a round, review its contest, and start the next
            world.tick()
        if not play_next(world.sandbox):
            return
        for _ in range(500):
            if not play_next(world.sandbox):
                break
    raise AssertionError("the arena did not come to rest")


def body(response):
    assert response.status_code == 200
    return b"".join(response.streaming_content) if response.streaming else response.content


def sheet(response):
    return list(csv.DictReader(io.StringIO(body(response).decode("utf-8-sig"))))


def words(response):
    """A page's text, without its markup."""
    return " ".join(unescape(re.sub(r"<[^>]*>", "", body(response).decode())).split())


def as_shown(browser, path):
    """What a browser would send back if the page's form were saved untouched."""
    values = {field.name: field.value() for field in browser.get(path).context["form"]}
    return {name: value for name, value in values.items() if value is not None}
