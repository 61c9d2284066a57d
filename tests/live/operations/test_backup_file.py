"""The backup as a file: what it holds, how it is written, and which ones are refused."""

import errno
import json
import random
import zipfile

import pytest
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore

from arena.models import User
from arena.services.operations.backups import archive, restoring, saving
from engine.errors import InputError
from tests.samples.stored.contents import RELEASES

SAMPLE = RELEASES[-1] / "arena.backup"

pytestmark = pytest.mark.django_db(transaction=True)  # a backup begins a transaction of its own


def everything(path):
    with archive.reading(path) as reader:
        return {name: list(reader.batches(name)) for name in reader.manifest.tables}


def edited(path, change):
    with zipfile.ZipFile(SAMPLE) as whole, zipfile.ZipFile(path, "w") as copy:
        manifest = json.loads(whole.read("backup.json"))
        change(manifest)
        for name in whole.namelist():
            copy.writestr(name, json.dumps(manifest) if name == "backup.json" else whole.read(name))
    return path


def test_it_is_private_and_holds_no_way_to_sign_in(tmp_path):
    User.objects.create(username="ada")
    session = SessionStore()
    session.create()
    saving.save(tmp_path / "b")
    held = repr(everything(tmp_path / "b"))
    assert "'ada'" in held
    assert session.session_key not in held
    assert settings.SECRET_KEY not in held
    assert (tmp_path / "b").stat().st_mode & 0o777 == 0o600


def test_it_replaces_an_earlier_backup_through_a_link(tmp_path):
    (tmp_path / "latest").symlink_to("b")
    saving.save(tmp_path / "b")
    User.objects.create(username="ada")
    saving.save(tmp_path / "latest")
    assert "'ada'" in repr(everything(tmp_path / "b"))


def test_it_replaces_nothing_else(tmp_path):
    (tmp_path / "notes").write_text("precious")
    (tmp_path / "folder").mkdir()
    edited(tmp_path / "other.zip", lambda manifest: manifest.update(product="another"))
    for name in ("notes", "folder", "other.zip"):
        with pytest.raises(InputError, match="exists, and is not a backup"):
            saving.save(tmp_path / name)
    assert (tmp_path / "notes").read_text() == "precious"


def test_a_full_disk_leaves_the_earlier_backup_and_no_draft(tmp_path, monkeypatch):
    def fill_up(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    saving.save(tmp_path / "b")
    before = (tmp_path / "b").read_bytes()
    monkeypatch.setattr(archive.Writer, "add", fill_up)
    with pytest.raises(OSError, match="No space"):
        saving.save(tmp_path / "b")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda m: m.update(format=2, release="9.0", tables=None), "newer release, 9.0. Upgrade"),
        (lambda m: m["migrations"].append(["arena", "9999_later"]), "newer release"),
        (lambda m: m["tables"].pop("arena_result"), "is damaged"),
        (lambda m: m["tables"]["arena_bot"]["columns"].pop(), "is damaged"),
        (lambda m: m.update(migrations=[], tables={}), "is damaged"),
    ],
)
def test_one_that_this_release_cannot_load_is_refused(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        restoring.restore(edited(tmp_path / "b", change))


def test_damage_anywhere_is_found_before_a_row_is_read_or_else_is_harmless(tmp_path):
    whole, rows, rng, refused = SAMPLE.read_bytes(), everything(SAMPLE), random.Random(1), 0
    for trial in range(300):
        at, data = rng.randrange(len(whole)), bytearray(whole)
        data[at] ^= 1 << rng.randrange(8)
        (tmp_path / "b").write_bytes(data if trial % 10 else whole[:at])
        try:
            assert everything(tmp_path / "b") == rows
        except InputError:
            refused += 1
    assert refused > 200
