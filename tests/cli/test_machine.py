"""The defaults that follow the machine, and settings that are out of range."""

import os

import pytest

from arena import config, local_machine
from arena.cli.session import Session
from engine.errors import InputError
from engine.limits import MB


@pytest.fixture
def cgroup(tmp_path, monkeypatch):
    """On a host of 64 cores, of which this process may use 16."""
    monkeypatch.setattr(local_machine, "_CGROUP", tmp_path)
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    return tmp_path


@pytest.mark.parametrize(("limit", "jobs"), [("max 100000", 16), ("150000 100000", 2)])
def test_the_commands_use_only_the_cores_that_a_container_allows(cgroup, limit, jobs):
    (cgroup / "cpu.max").write_text(limit)
    assert Session("skyjo", [], 2, None, None, 2.0, None, None, True)._workers == jobs


def test_the_service_has_only_the_workers_that_a_containers_memory_allows(cgroup, monkeypatch):
    monkeypatch.setenv("ARENA_MEMORY_MB", "10")
    (cgroup / "memory.max").write_text(str(120 * MB))
    assert config.workers() == 3
    monkeypatch.setenv("ARENA_MEMORY_MB", "1e-9")  # less than a byte
    assert config.workers() == 16


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ARENA_CPU_SECONDS", "61"),
        ("ARENA_LADDER_BOARDS", "skyjo:9"),
        ("ARENA_LADDER_BOARDS", "chess:2"),
    ],
)
def test_a_setting_out_of_range_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=name):
        _ = config.limits(), config.ladder_boards()
