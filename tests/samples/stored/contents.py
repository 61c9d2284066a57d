"""All that an arena holds, read as the service reads it, and without the backup's own code."""

import hashlib
import json
import lzma
import subprocess
import sys
import zlib
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from arena.django_setup import load_django

STORED = Path(__file__).parent
RELEASES = sorted(path.parent for path in STORED.glob("*/arena.backup"))


def of(arena):
    """In a process of its own, since this one's Django has another database."""
    command = [sys.executable, "-m", __name__]
    options = {"env": arena.environment, "cwd": STORED.parents[2], "stdout": subprocess.PIPE}
    return json.loads(subprocess.run(command, check=True, timeout=300, **options).stdout)


def expected(release):
    stored = json.loads(lzma.decompress((release / "contents.json.xz").read_bytes()))
    if release.name == "0.1.0":  # an upgrade compresses its results, which must unpack to the same
        for result in stored["Result"].values():
            result["unpacked"] = result.pop("packed")
    return stored


def place_database(release, arena):
    data = Path(arena.environment["ARENA_DATA_DIR"])
    data.mkdir()
    database = lzma.decompress((release / "arena.sqlite3.xz").read_bytes())
    (data / "arena.sqlite3").write_bytes(database)
    return data


def lost(before, after):
    """Each value that is gone or changed. A later release may add rows and fields."""
    before, after = map(_with_fingerprints_as_groups, (before, after))
    return [
        (model, key, field, value, now)
        for model, rows in before.items()
        for key, row in rows.items()
        for field, value in row.items()
        if (now := after.get(model, {}).get(key, {}).get(field, "(missing)")) != value
    ]


def _with_fingerprints_as_groups(stored):
    """A release may recompute fingerprints, so each becomes the first version that has it."""
    first, versions = {"": ""}, {}
    for key, row in sorted(stored["Version"].items(), key=lambda item: int(item[0])):
        versions[key] = row | {"fingerprint": first.setdefault(row["fingerprint"], key)}
    return stored | {"Version": versions}


def read():
    from django.apps import apps

    models = apps.get_app_config("arena").get_models(include_auto_created=True)
    return {
        model.__name__: {str(row.pk): _fields(row) for row in model.objects.all()}
        for model in models
        if model.__name__ != "Heartbeat"
    }


def _fields(row):
    from arena.services.matches import logs

    fields = {f.attname: _plain(getattr(row, f.attname)) for f in row._meta.concrete_fields}
    match type(row).__name__:
        case "Board":  # every start asks for a refit
            del fields["revision"]
        case "RulesVersion":  # a release may edit a built-in game's code
            del fields["code"]
        case "Bot" if row.is_house:  # a release may bring a new version
            del fields["active_version_id"]
        case "Match" if row.status == "running":  # a restore ends its lease
            del fields["available_at"]
        case "Match" if row.status == "finished":
            fields["log"] = _plain(b"".join(logs.match_log(row).chunks))
        case "Result":
            fields["unpacked"] = _plain(zlib.decompress(row.packed))
        case "Source":
            fields["files"] = {name: _plain(data) for name, data in row.bundle.files.items()}
        case "Console":
            fields["texts"] = [entry.text for entry in row.entries]
        case "TableTotal":
            fields["games"] = row.unpack(row.packed)[0].games
    return fields


def _plain(value):
    if isinstance(value, bytes | memoryview):
        return hashlib.sha256(value).hexdigest()
    if isinstance(value, Decimal):
        return str(value)
    return value.isoformat() if isinstance(value, datetime) else value


if __name__ == "__main__":
    load_django()
    print(json.dumps(read()))
