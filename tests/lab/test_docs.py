"""Each code block in the two pages is run here, or is quoted from a file that a test runs."""

import re
from importlib.util import find_spec
from pathlib import Path

from arena import lab
from tests.parts import require, require_sandbox

ROOT = Path(__file__).parents[2]
QUOTED = ("examples/train_skyjo.py", "examples/trained/bot.py")


def read(path):
    return (ROOT / path).read_text("utf-8")


def blocks(page):
    return re.findall(r"^```\w*\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


def unindented(code):
    return "\n".join(line.strip() for line in code.splitlines())


def test_the_api_page_runs_from_top_to_bottom(tmp_path, monkeypatch, capsys):
    require_sandbox()
    monkeypatch.chdir(tmp_path)
    for block in blocks("docs/python-api.md"):
        exec(block, {})
    assert "The winner took" in capsys.readouterr().out


def test_the_api_page_names_all_that_is_public():
    assert [name for name in lab.__all__ if f"`{name}`" not in read("docs/python-api.md")] == []


def test_the_training_page_quotes_the_example_and_its_other_block_runs(capsys):
    sources = unindented("".join(map(read, QUOTED)))
    [block] = [block for block in blocks("docs/training.md") if unindented(block) not in sources]
    require(find_spec("pettingzoo") is not None, "the pettingzoo extra")
    exec(block, {})
    assert capsys.readouterr().out.count("player_") == 3
