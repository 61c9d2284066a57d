import pytest

from engine.intake.segments import MOST_STRINGS_AND_COMMENTS
from tests.engine.intake.samples import CODE, refusal, source_of

INDENTED = "".join(f"   {line}\n" for line in CODE.splitlines())


@pytest.mark.parametrize(
    ("pasted", "lines_before"),
    [
        (f"```python\n{CODE}```\n", 1),
        (f"```\n{CODE}```", 1),
        (f"```` Python title='bot.py'\n{CODE}````", 1),
        (f"~~~py\n{CODE}~~~", 1),
        (f"```python\n{CODE}", 1),
        (f"{CODE}```\nThat's all.", 0),
        (f"\u200b```python\xa0\r\n{CODE}```", 1),
        (f"# A bot\nHere's `act`:\n\n```python\n{CODE}```\n\nIt's \"simple\".\n", 4),
        (f"```bash\npip install numpy\n```\n```python\n{CODE}```\n```\noutput\n```\n", 4),
        (f"```\narena check\n```\n```\n{CODE}```\n", 4),
        (f"1. Save this:\n   ```python\n{INDENTED}   ```\n", 2),
    ],
)
def test_markdown_goes_and_line_numbers_stay(pasted, lines_before):
    assert source_of(pasted.encode()) == "\n" * lines_before + CODE


def test_a_fence_in_a_string_stays():
    code = f'"""Use:\n```python\nact(view)\n```\n"""\n{CODE}'
    assert source_of(code.encode()) == code
    assert source_of(f"```python\n{code}```".encode()) == f"\n{code}"


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        (f"```python\nimport random\n```\nThen:\n```python\n{CODE}```", "at lines 1 and 5"),
        (f"```\n{CODE}```\nOr:\n```\n{CODE}```", "at lines 1 and 6"),
        ("```python\n```", "is empty"),
    ],
)
def test_does_not_guess_between_blocks(pasted, expected):
    assert expected in refusal(pasted.encode(), "bot.py")


@pytest.mark.parametrize("space", ["\xa0", "\u2003", "\u202f", "\u3000", " \u200b", "\ufeff "])
def test_odd_spaces_in_code_become_plain(space):
    assert source_of(CODE.replace(" ", space).encode()) == CODE


def test_non_breaking_spaces_saved_as_cp1252():
    assert source_of(CODE.replace(" ", "\xa0").encode("cp1252")) == CODE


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
        '""',
    ],
)
def test_strings_are_never_changed(literal):
    literal = literal.replace("_", "\xa0\u200b")
    pasted = f"# it's\nx\xa0=\xa0{literal}\xa0+\xa0''\n"
    assert source_of(pasted.encode()) == f"# it's\nx = {literal} + ''\n"


@pytest.mark.parametrize(("extra", "space"), [(0, " "), (1, "\xa0")])
def test_mending_stops_after_very_many_strings(extra, space):
    table = "'',\n" * (MOST_STRINGS_AND_COMMENTS + extra)
    assert source_of(f"{table}x\xa0= 1".encode()).removeprefix(table) == f"x{space}= 1"
