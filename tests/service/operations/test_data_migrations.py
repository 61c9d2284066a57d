"""Steps of an upgrade, on rows that the stored samples do not have."""

import zlib
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from arena.models import Board, GameRules, Result, Tournament

upgrade = import_module("arena.migrations.0004_convert_stored_data")


def test_each_result_ends_up_compressed_once(world, monkeypatch):
    for _ in range(5):
        world.tournament(world.user(f"user{Tournament.objects.count()}"))
    world.settle()
    compressed = {result.pk: bytes(result.packed) for result in Result.objects.all()}
    first, second, _, _, last = sorted(compressed)
    for pk in (first, second, last):  # as 0.1.0 stored them
        Result.objects.filter(pk=pk).update(packed=zlib.decompress(compressed[pk]))
    monkeypatch.setattr(upgrade, "RESULTS_AT_ONCE", 2)
    upgrade.compress_results(apps, SimpleNamespace(connection=connection))
    assert {result.pk: bytes(result.packed) for result in Result.objects.all()} == compressed


def test_each_board_gets_the_rules_that_were_played_on_it(world):
    world.tournament(world.user("ada"))
    world.tick()
    Tournament.objects.update(rules=2)
    GameRules.objects.filter(game="expoker").update(rules=3)
    upgrade.fill_rules_of_boards(apps, None)
    assert Board.objects.exclude(tournament=None).get().rules == 2
    changed = Board.objects.filter(tournament=None).exclude(rules=1)
    assert list(changed.values_list("game", "rules", "seats")) == [
        ("expoker", 3, 2),
        ("expoker", 3, 4),
    ]
