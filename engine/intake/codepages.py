"""Narrows down which Windows code page some text, known not to be Unicode, is written in."""

import re

# Where the evidence is even, the earlier one is the better guess.
CODE_PAGES = (
    *("gb18030", "cp1252", "cp1251", "cp1250", "cp1254"),
    *("cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "cp950"),
)
LATIN_CODE_PAGES = ("cp1252", "cp1250", "cp1254")

SAMPLE_BYTES = 1024
LEAST_BYTES_FOR_STATISTICS = 24

NON_ASCII = re.compile(rb"[\x80-\xff]")
# Shift JIS and Big5 put ASCII bytes from @ to ~ inside their characters.
NON_ASCII_WORD = re.compile(rb"[A-Za-z]?[\x80-\xff][\x40-\xff]{0,199}")
# Latin scripts have accents and signs one at a time, or a few letters within an ASCII word.
LATIN_RUN = re.compile(
    rb"""
      (?<![\x80-\xff]) [\x80\x84-\xff] (?![\x80-\xff])
    | (?<=[A-Za-z])    [\x91-\x94\xc0-\xff]{2,3} (?![\x80-\xff])
    | (?<![\x80-\xff]) [\x91-\x94\xc0-\xff]{2,3} (?=[A-Za-z])
    """,
    re.VERBOSE,
)


def plausible_code_pages(content: bytes) -> list[str]:
    """Those that can read all of the content and make sense of it, the likeliest first."""
    return [page for page in _suited_to(_sample(content)) if read_as(content, page) is not None]


def read_as(content: bytes, encoding: str) -> str | None:
    try:
        return content.decode(encoding)
    except UnicodeError:
        return None


def _sample(content: bytes) -> bytes:
    """The words that are not ASCII. In code, the rest would drown them."""
    sample = b""
    for word in NON_ASCII_WORD.finditer(content):
        sample += word[0] + b" "
        if len(sample) >= SAMPLE_BYTES:
            break
    return sample


def _suited_to(sample: bytes) -> tuple[str, ...]:
    if LATIN_RUN.sub(b"", sample.replace(b"\xa0", b" ")).isascii():
        return LATIN_CODE_PAGES
    if len(NON_ASCII.findall(sample)) < LEAST_BYTES_FOR_STATISTICS:
        return CODE_PAGES

    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    matches = from_bytes(
        sample, cp_isolation=list(CODE_PAGES), preemptive_behaviour=False, enable_fallback=False
    )
    tidy = {page for match in matches if not match.chaos for page in match.could_be_from_charset}
    return tuple(page for page in CODE_PAGES if page in tidy) or CODE_PAGES
