"""The embedded broker, through Kombu and real files."""

import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from queue import Empty

import pytest
from kombu import Connection

WRITER = """
import sys
from tests.live.jobs.test_broker import channel
writer = channel(sys.argv[1])
for number in range(int(sys.argv[2])):
    writer._put("jobs", {"number": number, "padding": "x" * 200_000})
"""


def channel(folder):
    transport = "arena.embedded_broker:Transport"
    return Connection(transport=transport, transport_options={"folder": str(folder)}).channel()


@pytest.mark.slow
def test_readers_that_race_a_writer_get_each_message_whole_and_once(tmp_path, pytestconfig):
    # A reader drops what it cannot parse, so a half-written message would show as a missing one.
    command = [sys.executable, "-c", WRITER, tmp_path, "300"]
    with subprocess.Popen(command, cwd=pytestconfig.rootpath) as writer:

        def read(_):
            reader, numbers = channel(tmp_path), []
            while True:
                is_written = writer.poll() is not None
                try:
                    numbers.append(reader._get("jobs")["number"])
                except Empty:
                    if is_written:
                        return numbers

        with ThreadPoolExecutor(2) as pool:
            received = Counter(n for numbers in pool.map(read, range(2)) for n in numbers)
    assert received == Counter(range(300))


def test_a_write_that_fails_halfway_leaves_nothing(tmp_path, pytestconfig):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))"
    command = [sys.executable, "-B", "-c", limit + WRITER, tmp_path, "1"]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, check=False)
    assert b"File too large" in done.stderr
    assert list((tmp_path / "jobs").iterdir()) == []


def test_a_message_emptied_by_a_power_cut_is_passed_over(tmp_path):
    broker = channel(tmp_path)
    broker._put("jobs", {"number": 1})
    (tmp_path / "jobs" / "0.json").touch()
    assert broker._get("jobs") == {"number": 1}
    with pytest.raises(Empty):
        broker._get("jobs")
