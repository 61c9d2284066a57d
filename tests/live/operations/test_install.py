"""The package, installed where it cannot lean on the checkout."""

import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from uv import find_uv_bin

from tests.live.test_whole_job import stop_cleanly, upload_play_and_download
from tests.parts import require

ROOT = Path(__file__).parents[3]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    flags = ["--wheel", "--python", sys.executable, "--out-dir", folder]
    run(find_uv_bin(), "build", *flags, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """Of just the files that the Docker image is built from, which must also be enough."""
    require(bool(shutil.which("git")), "git")
    repository = folder / "repository"
    lines = (ROOT / ".dockerignore").read_text().split()
    names = [".gitignore", *(line[1:] for line in lines if line.startswith("!"))]
    for name in names:
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, repository / name)
    git = ["git", "-c", "user.name=Ada", "-c", "user.email=ada@example.org"]
    for command in ("init", "add .", "commit --no-gpg-sign --message=Release"):
        run(*git, *command.split(), cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.slow
def test_a_git_url_installs_the_very_files_of_the_wheel(wheel, tmp_path):
    flags = ["--python", sys.executable, "--no-deps", "--target", "installed"]
    run(find_uv_bin(), "pip", "install", *flags, git_url(tmp_path), cwd=tmp_path)
    with zipfile.ZipFile(wheel) as built:
        names = [name for name in built.namelist() if not name.endswith("/RECORD")]
        assert "arena/templates/base.html" in names
        vendored = [file for file in (ROOT / "arena/static/vendor").rglob("*") if file.is_file()]
        assert {file.relative_to(ROOT).as_posix() for file in vendored} <= set(names)
        for name in names:
            assert (tmp_path / "installed" / name).read_bytes() == built.read(name), name


@pytest.mark.slow
def test_an_installed_arena_does_the_whole_job(wheel, tmp_path, make_arena):
    uv, programs = find_uv_bin(), tmp_path / "venv" / "bin"
    run(uv, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    pins = ["--constraint", ROOT / "requirements.txt"]
    run(uv, "pip", "install", "--python", programs / "python", *pins, wheel, cwd=tmp_path)
    where = run(programs / "python", "-I", "-c", "import bots; print(bots.__file__)", cwd=tmp_path)
    assert where.startswith(str(tmp_path))

    arena = make_arena(command=[programs / "arena"], PYTHONPATH="", PYTHONDONTWRITEBYTECODE="")
    upload_play_and_download(arena.start("--workers", "2", from_nothing=True))
    stop_cleanly(arena)


def pinned(name):
    return [Requirement(line) for line in (ROOT / name).read_text().splitlines()]


@pytest.mark.parametrize(("name", "dev"), [("requirements.txt", 0), ("requirements-dev.txt", 1)])
def test_the_pins_agree_with_pyproject_and_name_no_host(name, dev):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert "://" not in (ROOT / name).read_text()
    versions = {}
    for pin in pinned(name):
        [exact] = pin.specifier
        assert exact.operator == "==", pin
        versions.setdefault(canonicalize_name(pin.name), []).append(exact.version)
    for line in project["dependencies"] + project["optional-dependencies"]["dev"] * dev:
        wanted = Requirement(line)
        found = versions.get(canonicalize_name(wanted.name))
        assert found, f"{name} lacks {wanted}: run scripts/lock"
        assert all(v in wanted.specifier for v in found), f"{wanted}: run scripts/lock"


def test_the_tests_run_on_the_versions_that_users_get():
    users, tests = (
        {(pin.name, pin.specifier) for pin in pinned(name)}
        for name in ("requirements.txt", "requirements-dev.txt")
    )
    assert users <= tests
