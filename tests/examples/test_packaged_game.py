"""A game that is packaged as the manual says keeps all its files."""

import re
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest
from uv import find_uv_bin

PAGE = (Path(__file__).parents[2] / "docs" / "installing-games.md").read_text()


@pytest.mark.slow
def test_the_manuals_pyproject_packs_the_rules_page(tmp_path):
    files = {f"club_games/hearts/{name}" for name in ("game.py", "rules.md", "bots/steady.py")}
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    tables = re.search(r"```toml\n(.*?)```", PAGE, re.S)[1]
    (tmp_path / "pyproject.toml").write_text(f'[project]\nname = "club"\nversion = "1"\n{tables}')
    build = [find_uv_bin(), "build", "--quiet", "--wheel"]
    subprocess.run(build, cwd=tmp_path, check=True, timeout=300)
    with ZipFile(next((tmp_path / "dist").glob("*.whl"))) as wheel:
        assert files <= set(wheel.namelist())
