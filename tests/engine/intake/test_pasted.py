"""What copying from a chat or a web page does to code is refused, with the line and the cause."""

import pytest

from tests.engine.intake.samples import BOT, CODE, refusal, source_of, zipped


@pytest.mark.parametrize(
    ("pasted", "line"),
    [
        (f"```python\n{CODE}```\n", 1),
        (f"```\n{CODE}```", 1),
        (f"{CODE}```\nThat's all.", 3),
        (f"import random\n```python\n{CODE}```", 2),
        (f'"""A\nbot."""\n{CODE}```', 5),
        (f"# A bot\r\nHere's `act`:\r\n\r\n```python\r\n{CODE}```\n\nIt's \"simple\".\n", 4),
        ("1. Save this:\n   ```python\n   x = 1\n   ```\n", 2),
    ],
)
def test_markdown_is_refused(pasted, line):
    assert refusal(pasted.encode(), "mine.py").startswith(f"mine.py, line {line}: ``` is Markdown")


@pytest.mark.parametrize("space", ["\xa0", "\u2003", "\u202f", "\u3000", "\u200b", "\ufeff"])
def test_a_special_space_in_code_is_refused(space):
    message = refusal(CODE.replace("    ", f"   {space}").encode(), "mine.py")
    assert message.startswith(f"mine.py, line 2: U+{ord(space):04X} is a special space")
    assert "Replace each with a plain space" in message


def test_a_helper_is_named_when_it_is_the_one():
    files = {"bot.py": BOT, "lib/cards.py": CODE.replace(" ", "\xa0").encode("utf-16")}
    assert refusal(zipped(files)).startswith("lib/cards.py, line 1: U+00A0")


@pytest.mark.parametrize(
    "literal",
    [
        '"a_b"',
        "'a_b'",
        '"""a\n_"b"_\n"""',
        "'''it's_\n_'''",
        r'"a\"_b"',
        r'r"a\"_b"',
        r'"_\\"',
        '"a\\\n_b"',
        '"#_"',
        'f"{1}_"',
        '""  # _',
        '"""Use:\n```python\nact(view)\n```\n"""',
    ],
)
def test_strings_and_comments_may_hold_anything(literal):
    code = f"# it's\nx = {literal}\ny = '_'\n{CODE}".replace("_", "\xa0\u200b")
    assert source_of(code.encode()) == code
