import pytest

from engine.play.console import Console, Entry
from engine.play.fault import Fault


def written(limit, *outputs):
    """A console after one output at each of moves 1, 2 and so on."""
    console = Console(limit)
    for move, output in enumerate(outputs, start=1):
        console.write(move, output)
    return console


def test_output_is_joined_by_game_and_move_and_silence_leaves_no_entry():
    console = written(100, b"a", b"", b"b")
    console.write(3, b"c")
    console.game = 2
    console.write(1, b"d")
    assert console.entries() == [Entry(1, 1, "a"), Entry(1, 3, "bc"), Entry(2, 1, "d")]


def test_output_of_exactly_the_limit_is_kept_whole():
    assert written(10, b"0123456789").entries() == [Entry(1, 1, "0123456789")]


@pytest.mark.parametrize("size", [1, 3, 7, 26])
def test_past_the_limit_the_start_and_the_end_are_kept_however_the_output_is_cut(size):
    letters = b"abcdefghijklmnopqrstuvwxyz"
    console = written(10, *(letters[start : start + size] for start in range(0, 26, size)))
    text = "".join(entry.text for entry in console.entries())
    assert text == "abcde\n[16 bytes left out]\nvwxyz"


def test_the_end_keeps_its_own_move_numbers():
    assert written(4, b"aa", b"bb", b"cc", b"d").entries() == [
        Entry(1, 1, "aa"),
        Entry(1, 3, "\n[3 bytes left out]\nc"),
        Entry(1, 4, "d"),
    ]


def test_a_character_split_between_writes_is_mended_and_other_bytes_are_made_safe():
    console = Console(100)
    for piece in (b"\xc3", b"\xa9 \xff \x1b\0"):
        console.write(1, piece)
    assert console.entries() == [Entry(1, 1, "é \ufffd \\x1b\\x00")]


def test_a_traceback_is_always_kept_after_the_output_of_its_move():
    fault = Fault("crash", "boom", traceback="Traceback: longer than the limit")
    console = written(4, b"a")
    console.record_fault(1, fault)
    console.game = 2
    console.write(1, b"x" * 1000)
    assert console.entries()[:2] == [Entry(1, 1, "a"), Entry(1, 1, fault.traceback, fault)]


@pytest.mark.parametrize(
    ("fault", "text"),
    [
        (Fault("time", "Too slow."), "Too slow.\n"),
        (Fault("crash", "No act.", "bot.py"), "bot.py: No act.\n"),
        (Fault("illegal", "Not legal.", "bot.py", 7), "bot.py, line 7: Not legal.\n"),
    ],
)
def test_a_fault_without_a_traceback_shows_its_cause(fault, text):
    console = Console(100)
    console.record_fault(5, fault)
    assert console.entries() == [Entry(1, 5, text, fault)]
