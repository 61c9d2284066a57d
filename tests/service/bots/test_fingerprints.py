"""Stored fingerprints, through the migration that recomputes them and through a restart."""

from importlib import import_module

from django.apps import apps

from arena.models import Contest, Source, Version
from arena.services.bots import house
from engine.bundle import Bundle
from engine.fingerprint import fingerprint
from engine.games import find_game
from tests.service.world import LAST_LEGAL

migration = import_module("arena.migrations.0004_convert_stored_data")


def test_equal_fingerprints_stay_equal_even_where_the_source_is_gone(world):
    ann = world.user("ann")
    contest = Contest.objects.create(
        name="Cup",
        game="expoker",
        rules=1,
        seats=2,
        deals=1,
        options={},
        time_limit=2,
        deadline=ann.date_joined,
        organiser=ann,
        private=True,
        team_size=1,
        benchmarks=[],
        benchmark_deals=1,
    )
    bot = ann.bots.create(name="entry", game="expoker", contest=contest)
    bundle = Bundle("bot.py", {"bot.py": LAST_LEGAL.encode()})
    stored = [("copied", False), ("copied", True), ("gone", False), ("gone", False), ("", True)]
    for number, (old, has_source) in enumerate(stored, start=1):
        version = bot.versions.create(number=number, fingerprint=old)
        if has_source:
            Source.objects.create(version=version, size=1, packed=Source.pack(bundle))
    migration.recompute_fingerprints(apps, None)
    new = fingerprint(bundle)
    assert [version.fingerprint for version in bot.versions.all()] == [new, new, "gone", "gone", ""]


def test_a_house_bot_gets_a_new_version_only_for_new_code(world, monkeypatch):
    steady = world.house("steady")
    source = steady.active_version.source.bundle.files["bot.py"]
    Version.objects.filter(bot=steady).update(fingerprint="old")
    migration.recompute_fingerprints(apps, None)
    for addition, versions in [(b"", 1), (b"# a note\n", 1), (b"LIMIT = 1\n", 2)]:
        shipped = {"steady": Bundle("bot.py", {"bot.py": source + addition})}
        monkeypatch.setattr(house, "house_bots", lambda _, shipped=shipped: shipped)
        house.install(find_game("expoker"))
        assert steady.versions.count() == versions
