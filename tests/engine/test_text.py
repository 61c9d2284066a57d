import pytest

from engine.text import one_line, printable


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("\x1b[2J", r"\x1b[2J"),
        ("a\0b", r"a\x00b"),
        ("a\rb\x08", r"a\rb\x08"),
        ("\x7f\x9b", r"\x7f\x9b"),
        ("\u202eabc\u2066", r"\u202eabc\u2066"),
        ("\udcff", r"\udcff"),
    ],
)
def test_unsafe_characters_are_spelled_out(text, shown):
    assert printable(text) == shown


def test_lines_tabs_and_every_script_stay():
    text = "a\tb\nné 你好 שלום 🂡 \\x1b"
    assert printable(text) == text


def test_one_line_folds_all_white_space_and_is_printable():
    assert one_line("  a\r\n\tb\u2028c\x1b ") == r"a b c\x1b"
