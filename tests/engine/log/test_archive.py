import io
import zipfile
from pathlib import Path

import pytest

from engine.errors import InputError
from engine.log.archive import replay_archive
from engine.log.read import LogError
from engine.log.replay import replay_log

LOG = (Path(__file__).parents[2] / "samples/logs/expoker.jsonl").read_bytes()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


def test_every_log_is_replayed_and_other_files_are_skipped():
    files = {"a.jsonl": LOG, "in/b.jsonl": LOG, "__MACOSX/._a.jsonl": b"\0", "notes.txt": b"x"}
    games = len(list(replay_log(io.BytesIO(LOG))))
    assert len(list(replay_archive(zipped(files)))) == 2 * games


def test_a_wrong_line_is_named_with_its_file():
    lines = LOG.splitlines()
    wrong = b"\n".join([*lines[:-1], b'{"type":"result","scores":[999,0],"ranks":[1,2]}'])
    with pytest.raises(LogError, match=f"b.jsonl: line {len(lines)}: the scores should be"):
        list(replay_archive(zipped({"a.jsonl": LOG, "b.jsonl": wrong})))


def test_a_zip_without_logs_is_refused():
    with pytest.raises(InputError, match=r"no \.jsonl logs"):
        list(replay_archive(zipped({"bot.py": b""})))


def test_a_download_that_was_cut_short_is_refused():
    with pytest.raises(InputError, match="Download it again"):
        list(replay_archive(io.BytesIO(zipped({"a.jsonl": LOG}).getvalue()[:-30])))
