import pytest

from engine.errors import InputError
from engine.text import decode, one_line, printable

CODE = "def act(view):\n    return view.legal[0]\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_in_every_form(encoding, mark, line_end):
    text = f'# café 你好\nNAME = "café 你好 🂡"\n{CODE}'
    assert decode((mark + text.replace("\n", line_end)).encode(encoding)) == text


@pytest.mark.parametrize(
    ("start", "encoding"),
    [
        ("# café", "cp1252"),
        ("# señor, it\u2019s 5 €", "cp1252"),
        ('"""Größe für Züge \u2013 it\u2019s €5."""', "cp1252"),
        ("größe = 1", "cp1252"),
        ("# café 你好", "gbk"),
        ('NAME = "привет"', "cp1251"),
        ('# coding: gbk\nNAME = "你好"', "gbk"),
        ('# coding: latin-1\nNAME = "café ñ ø"', "latin-1"),
        ('# coding: iso-8859-2\nNAME = "Łódź ś"', "iso-8859-2"),
        ('#!/usr/bin/python\n# -*- coding: koi8-r -*-\nNAME = "да"', "koi8-r"),
        ('# coding: shift_jis\nNAME = "表"', "shift_jis"),  # its second byte is a backslash
        ('# coding: utf-8\nNAME = "café"', "cp1252"),
    ],
    ids=ascii,
)
def test_a_code_page_is_found_or_taken_from_the_coding_line(start, encoding):
    text = f"{start}\n{CODE}"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "start",
    [
        '# coding: latin-1\nNAME = "café"',
        '# coding: gbk\nNAME = "你好"',
        'PAGE = "<meta charset=koi8-r>é"',
        'LIKE_HZ_AND_UTF7 = "~{<:Ky2;S{#,~} +ZeVnLIqe-"',
        pytest.param("x = 1\n" * 100_000 + "# é", id="an accent far from the start"),
        *[
            f'# coding: {name}\nNAME = "\\u0041 +AGE- x"'
            for name in ["unicode_escape", "utf-7", "utf-16", "cp037", "rot13", "zlib", "no-such"]
        ],
    ],
    ids=ascii,
)
def test_valid_utf8_is_never_misread(start):
    text = f"{start}\n{CODE}"
    assert decode(text.encode()) == text


@pytest.mark.parametrize("data", [CODE.encode() + b"x\0", b"\xc9\x01\x02\xff", b"%PDF-1.7\n"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError, match=r"mine\.py is binary data .* Save it as plain UTF-8"):
        decode(data, "mine.py")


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
