import codecs

import pytest

from engine.errors import InputError
from engine.intake import decode_text
from tests.engine.intake.samples import CODE, refusal, source_of

UNICODE = f'# café 你好\nNAME = "café 你好 🂡"\n{CODE}'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_in_every_form(encoding, mark, line_end):
    assert source_of((mark + UNICODE.replace("\n", line_end)).encode(encoding)) == UNICODE


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("# café", "cp1252"),
        ("# señor, it\u2019s 5 €", "cp1252"),
        ("# café 你好", "gbk"),
        ('NAME = "café"', "cp1252"),
        ('"""Größe für Züge \u2013 it\u2019s €5."""', "cp1252"),
        ("größe = 1", "cp1252"),
        ('NAME = "选择最大的一张牌，然后把它换掉"', "gbk"),  # noqa: RUF001
        ('NAME = "你好"  # 选择最大的一张牌，然后把它换掉', "gbk"),  # noqa: RUF001
        ('# coding: gbk\nNAME = "你好"', "gbk"),
        ('# coding: gbk\nNAME = "学习"', "gbk"),  # these bytes are also valid UTF-8
        ('#!/usr/bin/python\n# -*- coding: cp1251 -*-\nNAME = "привет"', "cp1251"),
        ('# coding: shift_jis\nNAME = "表"', "shift_jis"),  # its second byte is a backslash
        ('# coding: latin-1\nNAME = "café"', "utf-8"),
        ('# coding: gbk\nNAME = "你好"', "utf-8"),
        ('# coding: gbk\nNAME = "café"', "utf-8-sig"),
        ('# coding: gbk\nNAME = "café"', "utf-16-le"),
        ('# coding: utf-8\nNAME = "café"', "cp1252"),
        ("# " + "你好" * 200, "utf-16-le"),
    ],
    ids=ascii,
)
def test_reads_the_text_that_was_written(text, encoding):
    text = f"{text}\n{CODE}"
    assert source_of(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "cookie", ["unicode_escape", "utf-7", "utf-16", "cp037", "rot13", "zlib", "punycode", "no-such"]
)
def test_ignores_a_cookie_that_cannot_be_true(cookie):
    text = f'# coding: {cookie}\nNAME = "\\u0041 +AGE- x"\n{CODE}'
    assert source_of(text.encode()) == text


@pytest.mark.parametrize("start", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("code", [CODE, f'NAME = "你好"\n{CODE}'], ids=["ascii", "utf-8"])
@pytest.mark.parametrize("comment", [b"\x81\x8d\xff", b"\xe9 'it\\", "привет".encode("cp1251")])
def test_any_bytes_may_be_in_a_comment(start, comment, code):
    first_line, rest = source_of(start + b"# " + comment + b"\n" + code.encode()).split("\n", 1)
    assert first_line.startswith("# ")
    assert rest == code


@pytest.mark.parametrize(
    ("line", "encoding"),
    [
        ('NAME = "koń"', "cp1250"),  # koñ in cp1252
        ('NAME = "你好"', "gbk"),
        ('NAME = "学习"  # 你好', "gbk"),
        ('NAME = "привет"', "cp1251"),
        ('NAME = "カード"', "cp932"),
        ('NAME = "# привет"', "cp1251"),
        ('NAME = "\\" # привет"', "cp1251"),
        ("карта = 1", "cp1251"),
    ],
    ids=ascii,
)
def test_says_when_the_encoding_is_ambiguous(line, encoding):
    message = refusal(f"{CODE}{line}\n".encode(encoding), "mine.py")
    assert message.startswith("mine.py is not valid UTF-8, and its encoding is ambiguous: line 3")
    assert "Save the file as UTF-8" in message


@pytest.mark.parametrize(
    ("content", "line"),
    [(CODE.encode() + b"x\0", 3), (b"\xc9\x01\x02\xff", 1), (CODE.encode("utf-16")[:-1], 1)],
)
def test_refuses_what_is_not_text(content, line):
    assert f"binary data or damaged text: line {line}" in refusal(content, "bot.py")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_decodes_other_text(encoding):
    assert decode_text('{"name":"café"}\r\n'.encode(encoding), "log.jsonl") == '{"name":"café"}\n'


def test_only_python_has_comments():
    content = "# 你好\n".encode("gbk")
    assert decode_text(content, "bot.py") == "# 你好\n"
    with pytest.raises(InputError, match=r"notes\.txt .* ambiguous"):
        decode_text(content, "notes.txt")
