"""The defaults that follow the machine, and settings that are out of range."""

import os

import pytest

from arena import config
from arena.cli.workbench.shared_flags import start_series
from engine import host_resources
from engine.errors import InputError
from engine.limits import MB


@pytest.fixture
def cgroup(tmp_path, monkeypatch):
    """On a host of 64 cores, of which this process may use 16."""
    monkeypatch.setattr(host_resources, "_CGROUP", tmp_path)
    monkeypatch.setattr(host_resources, "_MEMBERSHIP", tmp_path / "membership")
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    return tmp_path


@pytest.mark.parametrize(("limit", "jobs"), [("max 100000", 16), ("150000 100000", 2)])
def test_the_commands_use_only_the_cores_that_a_container_allows(cgroup, limit, jobs):
    (cgroup / "cpu.max").write_text(limit)
    assert start_series("skyjo", [], 2, None, 2.0, no_sandbox=True).workers == jobs


def test_the_service_has_only_the_workers_that_a_containers_memory_allows(cgroup, monkeypatch):
    monkeypatch.setenv("ARENA_MEMORY_MB", "10")
    (cgroup / "memory.max").write_text(str(120 * MB))
    assert config.workers() == 3
    monkeypatch.setenv("ARENA_MEMORY_MB", "1e-9")  # less than a byte
    assert config.workers() == 16


UNIT = "system.slice/arena.service"


@pytest.mark.parametrize(
    ("files", "workers"),
    [
        ({f"{UNIT}/cpu.max": "300000 100000", f"{UNIT}/memory.max": "max"}, 3),
        ({f"{UNIT}/cpu.max": "800000 100000", "system.slice/cpu.max": "200000 100000"}, 2),
        ({f"{UNIT}/memory.max": 400 * MB, f"{UNIT}/memory.high": 200 * MB}, 5),
        ({"system.slice/other.service/memory.max": 40 * MB}, 16),
        ({f"memory/{UNIT}/memory.limit_in_bytes": 160 * MB}, 4),
        ({f"cpu/{UNIT}/cpu.cfs_quota_us": 6000, f"cpu/{UNIT}/cpu.cfs_period_us": 1000}, 6),
        ({f"cpu/{UNIT}/cpu.cfs_quota_us": -1, f"cpu/{UNIT}/cpu.cfs_period_us": 1000}, 16),
    ],
)
def test_the_limits_of_a_systemd_unit_and_its_slice_are_read(cgroup, monkeypatch, files, workers):
    monkeypatch.setenv("ARENA_MEMORY_MB", "10")
    files["membership"] = f"4:memory:/{UNIT}\n2:cpu,cpuacct:/{UNIT}\n0::/{UNIT}\n"
    for name, content in files.items():
        (cgroup / name).parent.mkdir(parents=True, exist_ok=True)
        (cgroup / name).write_text(str(content))
    assert config.workers() == workers


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ARENA_CPU_SECONDS", "61"),
        ("ARENA_LADDER_BOARDS", "skyjo:9"),
    ],
)
def test_a_setting_out_of_range_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=name):
        _ = config.limits(), config.ladder_boards()
