"""Recognises, by their content, the files that people send in place of a bot."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from engine.errors import InputError
from engine.intake.names import shown

HEAD_SIZE = 4096

SEND_CODE = "Paste the code into a code editor, save it as bot.py, and send that."
SEND_SOURCE = "Send the bot's .py file, or a zip of its folder."
SEND_ZIP = "Unpack it, and send the .py file or a .zip or .tar.gz of the bot's folder."
SEND_RAW = "Download the raw .py file, or copy the code into bot.py, and send that."
SEND_EXPORT = "Export it as a Python script (.py), and send that."


@dataclass(frozen=True)
class Format:
    pattern: str
    what: str
    advice: str


# No Python file can start in any of these ways.
BINARY_FORMATS = (
    Format(r"Rar!\x1a\x07", "a RAR archive", SEND_ZIP),
    Format(r"7z\xbc\xaf\x27\x1c", "a 7z archive", SEND_ZIP),
    Format(r"\x1f\x8b", "a gzip archive", SEND_ZIP),
    Format(r"BZh[1-9]1AY&SY", "a bzip2 archive", SEND_ZIP),
    Format(r"\xfd7zXZ\x00", "an xz archive", SEND_ZIP),
    Format(r"\x28\xb5\x2f\xfd", "a Zstandard archive", SEND_ZIP),
    Format(r".{257}ustar *\x00", "a tar archive", SEND_ZIP),
    Format(r"PK\x03\x04", "a zip archive", SEND_ZIP),
    Format(r"%PDF-", "a PDF document", SEND_CODE),
    Format(r"\xd0\xcf\x11\xe0", "a Word or other Office document", SEND_CODE),
    Format(r"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", "a picture", SEND_SOURCE),
    Format(r"..\r\n[\x00-\x03]\x00{3}", "compiled Python (.pyc)", SEND_SOURCE),
    Format(r"\x7fELF|MZ.\x00|\xcf\xfa\xed\xfe", "a compiled program", SEND_SOURCE),
    Format(r"\x93NUMPY|\x80[\x02-\x05]", "a NumPy or pickle data file", SEND_SOURCE),
    Format(r"L\x00{3}\x01\x14\x02|book\x00{4}mark", "a shortcut to a file", SEND_SOURCE),
    Format(r"bplist00.*WebMainResource", "a saved web page", SEND_RAW),
)
TEXT_FORMATS = (
    Format(r"\{\\rtf", "a rich text (RTF) document", SEND_CODE),
    Format(r'\{.*"(cells|nbformat|kernelspec)"\s*:', "a Jupyter notebook", SEND_EXPORT),
    Format(r"(?i)(?=<).*<(!doctype html|html|head|body|div|pre)\b", "a saved web page", SEND_RAW),
    Format(r"From: <Saved by|MIME-Version: 1", "a saved web page", SEND_RAW),
    Format(r"version https://git-lfs", "a Git LFS pointer, not the file itself", SEND_RAW),
)
# These are zips, known by the name of one member.
ZIPPED_DOCUMENTS = (
    Format(r"word/document\d*\.xml", "a Word document (.docx)", SEND_CODE),
    Format(r"xl/workbook\.xml", "an Excel workbook", SEND_CODE),
    Format(r"ppt/presentation\.xml", "a PowerPoint presentation", SEND_CODE),
    Format(r"META-INF/manifest\.xml", "an OpenDocument file", SEND_CODE),
    Format(r"Index/Document\.iwa", "a Pages document", SEND_CODE),
)


def check_not_binary_format(content: bytes, name: str) -> None:
    _refuse_any(BINARY_FORMATS, content[:HEAD_SIZE].decode("latin-1"), name)


def check_not_text_format(text: str, name: str) -> None:
    _refuse_any(TEXT_FORMATS, text.lstrip()[:HEAD_SIZE], name)


def check_not_zipped_document(member_names: Iterable[str], name: str) -> None:
    any_document = re.compile("|".join(known.pattern for known in ZIPPED_DOCUMENTS))
    for member_name in filter(any_document.match, member_names):
        _refuse_any(ZIPPED_DOCUMENTS, member_name, name)


def _refuse_any(formats: Iterable[Format], head: str, name: str) -> None:
    for known in formats:
        if re.match(known.pattern, head, re.DOTALL):
            raise InputError(f"{shown(name)} is {known.what}, not Python code. {known.advice}")
