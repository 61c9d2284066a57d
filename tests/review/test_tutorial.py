"""The tutorial's loop, with no server: following the top habit makes the starter better."""

import re
import shlex
from pathlib import Path

import pytest

from tests.cli.command import arena
from tests.parts import require_sandbox

TUTORIAL = Path(__file__).parents[2] / "docs/tutorial.md"


@pytest.mark.slow
def test_following_the_top_habit_improves_the_starter(tmp_path, monkeypatch):
    require_sandbox()
    monkeypatch.chdir(tmp_path)
    loop, bot = TUTORIAL.read_text().partition("## 5. Submit")[0], tmp_path / "mybot.py"
    said, promised = "", []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", loop, re.DOTALL):
        if language == "python":
            bot.write_text(bot.read_text().partition(block.splitlines()[0])[0] + block)
        elif language == "text":
            assert block.strip() in said
            promised.append(block.strip().splitlines()[-1].strip())
        else:
            for program, *arguments in map(shlex.split, block.splitlines()):
                if program == "cp":
                    Path(arguments[1]).write_text(Path(arguments[0]).read_text())
                elif arguments[0] != "debug":  # which needs a process of its own
                    said = arena(*arguments).stdout
    assert promised[:2] == ["closing while behind:", "mybot.py is better than old.py."]
