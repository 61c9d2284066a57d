"""A log's bytes, as editors, shells and accidents leave them."""

import codecs
import json
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.log.as_text import tell
from engine.log.read import LONGEST_LINE, LogError
from tests.engine.log.examples import expoker, replayed, skyjo, text_of

TEXT = text_of(skyjo()).replace("ann", "Zoë 你好")

SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "no last newline": lambda text: text.rstrip().encode(),
}
any_form = pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)


@any_form
def test_every_form_reads_the_same(save):
    (replay,) = replayed(save(TEXT))
    assert replay.names == ["Zoë 你好", "bob"]
    assert [replay] == replayed(TEXT.encode())


@any_form
def test_blank_lines_are_skipped_but_counted(save):
    spaced = "\n" + TEXT.replace("\n", "\n \t\n")
    assert len(replayed(save(spaced))) == 1
    with pytest.raises(LogError, match=r"^line 20: "):
        replayed(save(spaced.replace("[64, 71]", "[0, 0]")))


@pytest.mark.parametrize("form", ["BOM", "UTF-16 LE"])
def test_files_joined_with_their_byte_order_marks(form):
    assert len(replayed(SAVED_AS[form](TEXT) * 2)) == 2


def test_a_line_separator_inside_a_name_does_not_end_the_line():
    assert replayed(TEXT.replace("bob", "b\u2028b").encode())[0].names[1] == "b\u2028b"


def test_a_file_cut_within_a_line_names_that_line():
    with pytest.raises(LogError, match=r"^line 10: this is not one JSON object"):
        replayed(TEXT.encode()[:-9])


@pytest.mark.parametrize(
    "content",
    [b"def act(view):\n", b"PK\3\4\xff", b"[]", b'{"type": 1}', json.dumps(skyjo()[0], indent=1)],
    ids=["python", "zip", "array", "odd type", "indented"],
)
def test_another_kind_of_file_is_unreadable_input_and_not_a_wrong_log(content):
    with pytest.raises(InputError, match=r"not a game log .* line 1"):
        replayed(content if isinstance(content, bytes) else content.encode())


def test_an_overlong_line_is_refused():
    log = skyjo()
    log[3]["note"] = "x" * LONGEST_LINE
    with pytest.raises(LogError, match=r"^line 4: "):
        replayed(log)


def test_an_option_nested_to_any_depth_is_refused():
    for depth in range(sys.getrecursionlimit() - 300, sys.getrecursionlimit() + 1):
        header = TEXT.splitlines()[0].replace('s": 1,', f's": {"[" * depth}{"]" * depth},')
        with pytest.raises((LogError, InputError), match="line 1"):
            replayed(header.encode())


seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

WORDS = "game shuffle move fault result skyjo expoker flip swap time 9C JOKER \x1b[2J \ud800"
NAMES = "type format game rules options seed seats name cards seat kind slot card reason max_turns"
KEYS = st.sampled_from([*NAMES.split(), "scores", "ranks", "jokers", "\x1b"])
VALUES = st.recursive(
    st.sampled_from([None, True, -1, 0, 1, 2, 2**64, 10**400, 1.0, float("nan"), *WORDS.split()]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)
EXAMPLES = st.sampled_from([skyjo, expoker])
PLACES = st.integers(0, 2000)


def assert_tame(log):
    """The log is refused in one printable line, or can be told in such lines."""
    try:
        output = [line for replay in replayed(log) for line in tell(replay)]
    except (LogError, InputError) as error:
        output = [str(error)]
    assert output
    assert not any(mark in line for line in output for mark in "\0\n\r\x1b")


@seeded
@given(st.binary(max_size=60), st.sampled_from([b"", codecs.BOM_UTF16_LE, b'{"type":"game",']))
def test_any_bytes(content, start):
    assert_tame(start + content)


@seeded
@given(EXAMPLES, st.sampled_from(list(SAVED_AS)), PLACES, st.integers(0, 9), st.binary(max_size=4))
def test_damaged_bytes(example, form, place, lost, put):
    log = SAVED_AS[form](text_of(example()))
    place %= len(log)
    assert_tame(log[:place] + put + log[place + lost :])


def containers(value):
    if isinstance(value, dict | list) and value:
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from containers(part)


@seeded
@given(EXAMPLES, st.lists(st.tuples(PLACES, PLACES | KEYS, VALUES), min_size=1, max_size=2))
def test_changed_values(example, changes):
    log = json.loads(json.dumps(example()))
    for which, key, value in changes:
        found = list(containers(log))
        container = found[which % len(found)]
        if isinstance(key, int):
            keys = list(container) if isinstance(container, dict) else range(len(container))
            container[keys[key % len(keys)]] = value
        elif isinstance(container, dict):
            container[key] = value
    assert_tame(log)
