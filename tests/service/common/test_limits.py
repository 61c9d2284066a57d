"""Each limit, just under and over. The largest requests are tried on a live server."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from arena import config
from arena.models import Console
from arena.services.matches import consoles
from engine.games import GAMES
from engine.limits import KB, MB, PlayLimits
from tests.engine.intake.samples import BOT, CODE, zipped
from tests.service.world import refusal_in, upload


@pytest.fixture
def ada(world):
    return world.user("ada")


@pytest.fixture(params=["/bots/new/", "/api/v1/bots/"])
def send(request, world, ada):
    client = world.api(ada) if "api" in request.param else world.browser(ada)

    def send(content=BOT, name="mine"):
        fields = {"name": name, "game": "expoker", "file": upload(content)}
        return refusal_in(client.post(request.param, fields))

    return send


@pytest.fixture
def lower(settings):
    def lower(**limits):
        settings.ARENA_LIMITS = replace(settings.ARENA_LIMITS, **limits)

    return lower


def schedule(api, **fields):
    cup = {"name": "cup", "game": "expoker", "seats": 2, "deals": 1} | fields
    return refusal_in(api.post("/api/v1/tournaments/", cup, "application/json"))


def test_the_defaults_that_other_tests_lower():
    limits = config.limits()
    assert limits.play.cpu_seconds == 2
    assert (limits.stored_bytes, limits.stored_console_bytes) == (200 * MB, 20 * MB)


def test_upload_size(send, ada):
    assert send(BOT.ljust(5 * MB - 1, b"#")) == send(BOT.ljust(5 * MB, b"#")) == ""
    assert ada.bots.get().versions.last().source.bundle.size == 5 * MB
    for size in (5 * MB + 1, 15 * MB):
        assert "upload limit of 5 MB" in send(BOT.ljust(size, b"#"))


def test_unpacked_size(send):
    assert send(zipped({"bot.py": BOT, "data": bytes(20 * MB - len(BOT))})) == ""
    assert "limit of 20 MB unpacked" in send(zipped({"bot.py": BOT, "data": bytes(20 * MB)}))


def test_number_of_files(send):
    def files(count):
        return zipped({"bot.py": BOT} | {str(n): b"" for n in range(count - 1)})

    assert send(files(200)) == ""
    assert "limit of 200 files" in send(files(201))
    assert "limit of 200 files" in send(files(5_000))


def test_uploads_an_hour_count_refused_ones_too(world, send, ada):
    for _ in range(58):
        ada.upload_attempts.create()
    assert "is empty" in send(b"")
    assert send() == ""
    assert "60 uploads an hour. Try again in 60 min" in send()
    assert world.bot(world.user("bob")).active_version
    ada.upload_attempts.update(at=timezone.now() - timedelta(hours=1))
    assert send() == ""


def test_active_bots(world, send, ada):
    first, api = world.bot(ada, "first"), world.api(ada)
    for number in range(18):
        ada.bots.create(name=str(number), game="skyjo")
    assert send(name="twentieth") == send(name="twentieth") == ""
    assert "limit is 20 active bots" in send(name="one more")
    api.post(f"/api/v1/bots/{first.pk}/retire/")
    assert send(name="one more") == ""
    assert "limit is 20 active bots" in send(name="first")
    revival = api.post(f"/api/v1/bots/{first.pk}/activate/", {"version": 1})
    assert "limit is 20 active bots" in refusal_in(revival)


def test_stored_uploads(world, send, ada, lower):
    lower(stored_bytes=2 * KB)
    assert send(BOT.ljust(KB)) == send(BOT.ljust(KB, b"#")) == ""
    assert "limit is 2 KB of uploads" in send(name="other")
    world.api(ada).delete(f"/api/v1/bots/{ada.bots.get().pk}/")
    assert send(name="other") == ""


@pytest.mark.parametrize(("megabytes", "status"), [(400, "ready"), (900, "rejected")])
def test_memory(world, ada, megabytes, status):
    version = world.bot(ada, source=f"bytes({megabytes} * 2**20)\n{CODE}").versions.get()
    assert (version.status, "memory" in version.error) == (status, status == "rejected")


def test_time(world, ada, lower):
    lower(play=PlayLimits(cpu_seconds=0.2))
    assert world.bot(ada).active_version
    slow = world.bot(ada, "slow", f"for _ in range(10**9): pass\n{CODE}")
    assert "0.2 s of CPU" in slow.versions.get().error


def test_a_console_keeps_its_start_its_end_and_the_traceback(world, ada):
    source = f"print('first', 'x' * 10**6, 'last')\n{CODE}"
    bot = world.bot(ada, source=source)
    world.tournament(ada, bots=[bot.pk, world.house("random").pk])
    world.settle()
    text = consoles.as_text(bot.consoles.get())
    assert re.match(r"\[game 1, move \d] first", text)
    assert text.endswith("last\n")
    assert 63 * KB < len(text) < 65 * KB
    crashed = world.bot(ada, "crash", source + "1 / 0\n").versions.get()
    assert "ZeroDivisionError" in crashed.console


def test_only_a_users_newest_consoles_are_kept(world, ada, lower):
    lower(stored_console_bytes=5 * KB)
    loud = world.bot(ada, source=f"print('x' * 1000)\n{CODE}")
    quiet = world.bot(world.user("bob"), source=f"print('x')\n{CODE}")
    played = []
    for _ in range(3):
        played.append(world.tournament(ada, bots=[loud.pk, quiet.pk]).pk)
        world.settle()
    kept = Console.objects.order_by("pk").values_list("seat__match__tournament", flat=True)
    assert (list(kept.filter(bot=loud)), list(kept.filter(bot=quiet))) == (played[1:], played)


def test_unfinished_tournaments(world, ada):
    api, organiser = world.api(ada), world.api(world.user("olga", is_organiser=True))
    assert schedule(api) == schedule(api) == ""
    assert "2 unfinished tournaments" in schedule(api)
    assert [schedule(organiser) for _ in range(3)] == [""] * 3


@pytest.mark.parametrize(("is_organiser", "most"), [(False, 2_000), (True, 2_000_000)])
def test_games_in_a_tournament(world, is_organiser, most):
    api = world.api(world.user("ada", is_organiser=is_organiser))
    pair = [world.house(name).pk for name in ("random", "steady")]
    assert schedule(api, bots=pair, deals=most // 2) == ""
    for deals in (most // 2 + 1, 2**31 - 1):
        assert f"{most:,} games" in schedule(api, bots=pair, deals=deals)


def test_a_tournaments_time_limit_and_options(world):
    api = world.api(world.user("ada", is_organiser=True))
    assert schedule(api, time_limit=0.1) == schedule(api, time_limit=60) == ""
    for seconds in (0.09, 60.1, 1e300):
        assert "from 0.1 to 60 seconds" in schedule(api, time_limit=seconds)
    numbers = [(g.name, o) for g in GAMES.values() for o in g.options if not o.is_switch]
    assert numbers
    for game, option in numbers:
        for value in (option.least, option.greatest):
            assert schedule(api, game=game, options={option.name: value}) == ""
        for value in (option.least - 1, option.greatest + 1, 10**30):
            refusal = schedule(api, game=game, options={option.name: value})
            assert str(option.greatest) in refusal.replace(",", "")


def test_text_sent_in_place_of_a_file(world, ada):
    api, text = world.api(ada), "x" * 3 * MB
    as_json = api.post("/api/v1/bots/", {"file": text}, "application/json")
    for response in (as_json, api.post("/api/v1/bots/", {"file": text})):
        assert response.status_code == 413
        assert "2.5 MB" in refusal_in(response)
