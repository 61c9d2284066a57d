"""What each release stored still opens, whole. `tests/samples/stored/make.py` wrote the samples."""

import shutil
import zipfile
from importlib.metadata import version
from itertools import product
from pathlib import Path

import pytest

import arena.migrations
from bots import house_bots
from engine.games import GAMES
from tests.live.operations import before_pseudonyms
from tests.live.servers import wait_for
from tests.samples.stored import contents
from tests.samples.stored.contents import RELEASES, STORED

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)

LATER_MIGRATION = """
from django.db import migrations, models
from django.db.models.functions import Upper

def shout(apps, schema_editor):
    apps.get_model("arena", "Tournament").objects.update(name=Upper("name"))

class Migration(migrations.Migration):
    dependencies = [("arena", "{previous}")]
    operations = [
        migrations.AddField("bot", "motto", models.TextField(db_default="")),
        migrations.RunPython(shout),
    ]
"""


@pytest.fixture
def later_release(tmp_path):
    """The settings of an imagined next release, which changes both a table and its rows."""
    folder = shutil.copytree(Path(arena.migrations.__file__).parent, tmp_path / "later_migrations")
    previous = max(path.stem for path in folder.glob("0*.py"))
    (folder / "9999_later.py").write_text(LATER_MIGRATION.format(previous=previous))
    (tmp_path / "later_settings.py").write_text(
        "from arena.settings import *\nMIGRATION_MODULES = {'arena': 'later_migrations'}\n"
    )
    return {"DJANGO_SETTINGS_MODULE": "later_settings", "PYTHONPATH": str(tmp_path)}


def lost(expected, arena):
    has_pseudonyms = all("pseudonym" in user for user in expected["User"].values())
    return contents.lost(expected, (contents if has_pseudonyms else before_pseudonyms).of(arena))


def shouted(expected):
    for tournament in expected["Tournament"].values():
        tournament["name"] = tournament["name"].upper()
    return expected


def test_this_release_has_samples_with_something_of_every_kind():
    expected = contents.expected(STORED / version("card-bot-arena"))
    kinds = "User Console Contest Member Rating Schedule OneTimeLink VersionComparison"
    for model in f"{kinds} Enrolment Milestone Override Ruling SimilarPair".split():
        assert expected[model], model
    assert {row["status"] for row in expected["Match"].values()} >= {
        "finished",
        "running",
        "queued",
    }
    assert {row["status"] for row in expected["Version"].values()} == {"ready", "rejected"}
    assert any(row["published_at"] for row in expected["Version"].values())
    assert any(row["season_points"] for row in expected["Entry"].values())
    assert any(row["faults"] for row in expected["Seat"].values())


@pytest.mark.slow
@each_release
def test_a_stored_database_opens_whole(release, make_arena):
    arena = make_arena()
    contents.place_database(release, arena)
    arena.run("user", "ada")  # which upgrades it
    assert lost(contents.expected(release), arena) == []


@pytest.mark.slow
def test_the_oldest_accounts_get_pseudonyms_which_their_entries_logs_show(make_arena):
    arena, before = make_arena(), contents.expected(RELEASES[0])
    contents.place_database(RELEASES[0], arena)
    arena.run("user", "ada")
    after = contents.of(arena)
    users = after["User"].values()
    assert len({user["pseudonym"] for user in users} - {""}) == len(users)
    assert {user["username"] for user in users if user["pseudonymous"]} == {"zoe", "lei"}
    changed = {before["Match"][key]["tournament_id"] for _, key, *_ in contents.lost(before, after)}
    assert changed == {int(key) for key, row in before["Tournament"].items() if row["contest_id"]}


@pytest.mark.slow
def test_the_oldest_database_carries_on_with_its_tournament(make_arena):
    arena, expected = make_arena(), contents.expected(RELEASES[0])
    contents.place_database(RELEASES[0], arena)
    api = arena.start("--workers", "1").client("ada")
    [key] = [key for key, row in expected["Tournament"].items() if row["status"] == "running"]
    wait_for(lambda: api.get(f"tournaments/{key}/").json()["status"] == "finished", "its end")
    finished = api.get(f"tournaments/{key}/").json()
    assert finished["games_played"] == expected["Tournament"][key]["games_total"]
    for game in GAMES:  # even one that is newer than the release
        found = api.get("bots/", params={"game": game, "owner": "house"}).json()["results"]
        ready = {bot["name"] for bot in found if bot["versions"][-1]["status"] == "ready"}
        assert ready == set(house_bots(game))
    boards = [row for row in contents.of(arena)["Board"].values() if not row["tournament_id"]]
    assert {(row["game"], row["seats"]) for row in boards} == set(product(GAMES, (2, 4)))


@pytest.mark.slow
@each_release
def test_a_stored_backup_goes_into_postgres_and_back_unchanged(release, make_arena, postgres):
    first, second = make_arena(DATABASE_URL=postgres.new_database()), make_arena()
    first.run("restore", release / "arena.backup")
    assert lost(contents.expected(release), first) == []

    if release == RELEASES[0]:  # the way back is the same for all, as they are now up to date
        first.run("backup", second.folder / "again.backup")
        second.run("restore", "again.backup")
        assert lost(contents.expected(release), second) == []


@pytest.mark.slow
def test_an_upgrade_first_makes_a_backup_that_undoes_it(make_arena, later_release):
    arena, expected = make_arena(**later_release), contents.expected(RELEASES[-1])
    data = contents.place_database(RELEASES[-1], arena)
    (data / "backups").touch()
    refused = arena.run("user", "ada", check=False)
    assert refused.returncode == 1
    assert "was not upgraded, because it could not first be backed up" in refused.stderr

    (data / "backups").unlink()
    arena.run("user", "ada")
    [backup] = (data / "backups").iterdir()
    rolled_back = make_arena()
    rolled_back.run("restore", backup)
    assert lost(expected, rolled_back) == []
    assert lost(shouted(expected), arena) == []


@pytest.mark.slow
def test_a_migration_by_hand_makes_the_backup_too(make_arena, later_release):
    arena = make_arena(**later_release)
    data = contents.place_database(RELEASES[-1], arena)
    assert "9999_later" in arena.run("manage", "migrate", "--plan").stdout
    assert not (data / "backups").exists()

    assert "9999_later... OK" in arena.run("manage", "migrate").stdout
    [backup] = (data / "backups").iterdir()
    with zipfile.ZipFile(backup) as saved:
        assert b"9999_later" not in saved.read("backup.json")


@pytest.mark.slow
def test_a_later_release_migrates_what_it_restores(make_arena, later_release, postgres):
    arena = make_arena(DATABASE_URL=postgres.new_database(), **later_release)
    arena.run("restore", RELEASES[-1] / "arena.backup")
    assert lost(shouted(contents.expected(RELEASES[-1])), arena) == []
