"""Turns a roster's bytes into text.

A short list is too little for statistics to tell its code page. But it holds header words and
names, and in a wrong code page these are seldom spelled as any language would spell them.
"""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE

from arena.sheets.headers import role_of
from engine.errors import InputError
from engine.intake import decode_text
from engine.intake.codepages import CODE_PAGES, read_as
from engine.intake.encoding import BINARY_BYTE
from engine.intake.names import shown

SAVE_AS_CSV = (
    "Open the list in a spreadsheet program, choose File > Save As (or Export, or Download), "
    "pick CSV UTF-8, and upload that file."
)
OTHER_FORMATS = {
    r"PK\x03\x04": "a workbook (.xlsx, .ods or .numbers) or other zipped file",
    r"\xd0\xcf\x11\xe0": "an Excel workbook (.xls) or other Office document",
    r"%PDF-": "a PDF document",
    r"\x89PNG|\xff\xd8\xff": "a picture",
    r"\{\\rtf": "a rich text (RTF) document",
    r"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or XML document",
}
SAMPLE_CHARACTERS = 4096
MOST_WORDS = 5_000  # of more than this, an even sample is judged

# The letters that each language adds to a-z.
WESTERN_ALPHABETS = "áéíóúüñ àâçéèêëîïôùûüÿœ äöüßé æøåé åäöé áàâãçéêíóôõú àèéìòùíïóúç šžáéí".split()
EASTERN_ALPHABETS = "ąćęłńóśźż áäčďéěíĺľňóôřšťúůýž áéíóöőúüű ăâîşţ čćđšž".split()
ALPHABETS = {
    "cp1252": WESTERN_ALPHABETS,
    "cp1250": EASTERN_ALPHABETS,
    "cp1254": ["âçğıîöşü\u0307"],
    "cp850": WESTERN_ALPHABETS,  # Excel's "CSV (MS-DOS)"
    "mac-roman": WESTERN_ALPHABETS,  # Excel's "CSV (Macintosh)"
}
# What Polish and Czech letters become in cp1252, in places where Western names do not have them.
MISPLACED_LETTER = re.compile(r"ñ(?![aeiouáéíóú])|œ(?![uil])|[kz]æ|iæ$|[bdmnpv]ì.|èk|[aeo]ø[aei]")
WORD = re.compile(r"[^\x00-@\[-`{-\x7f\s\u2013\u2014\u2018-\u201e\u2026\xb4«»°ºª€§·]+")
CYRILLIC_WORD = re.compile(r"[\u0400-\u042f][\u0430-\u045f]+")
GREEK_WORD = re.compile(r"[\u0386-\u03a9][\u03ac-\u03ce]+")
COMMON_ONLY_IN_NAMES = "婷鑫昊璐琪瑶怡雯倩睿轩梓萱妍琦瑜瑾晖楠炜钰馨媛娅晗煜闫"
COMMON_KOREAN_SURNAMES = "김이박최정강조윤장임한오서신권황안송"


def decode_sheet(content: bytes, name: str) -> str:
    """The text, with `\\n` line ends."""
    for start, what in OTHER_FORMATS.items():
        if re.match(start, content[:SAMPLE_CHARACTERS].decode("latin-1")):
            raise InputError(f"{shown(name)} is {what}, not a CSV file. {SAVE_AS_CSV}")
    if _is_in_a_code_page(content) and (text := _only_sensible_reading(content)):
        return text.replace("\r\n", "\n").replace("\r", "\n")
    return decode_text(content, name)


def _is_in_a_code_page(content: bytes) -> bool:
    if content.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)) or BINARY_BYTE.search(content):
        return False
    return read_as(content, "utf-8") is None


def _only_sensible_reading(content: bytes) -> str | None:
    readings = {
        page: text for page in (*CODE_PAGES, *ALPHABETS) if (text := read_as(content, page))
    }
    header_words = {page: _count_header_words(text) for page, text in readings.items()}
    pages = [page for page in readings if header_words[page] == max(header_words.values())]
    if len({readings[page] for page in pages}) > 1:
        pages = [page for page in pages if _reads_as_names(readings[page], page)]
    # Any Korean is also valid Chinese, and most Western names are valid in the other Latin pages.
    for favourite in ("cp949", "cp1252"):
        if favourite in pages:
            return readings[favourite]
    texts = {readings[page] for page in pages}
    return texts.pop() if len(texts) == 1 else None


def _count_header_words(text: str) -> int:
    cells = re.split(r"[,;\t\r\n]", text[:SAMPLE_CHARACTERS])
    # One character alone can be a header word by chance.
    return sum(len(cell) > 1 and not cell.isascii() and bool(role_of(cell)) for cell in cells)


def _reads_as_names(text: str, page: str) -> bool:
    words = {word for word in WORD.findall(text) if not word.isascii()}
    words = set(sorted(words)[:: len(words) // MOST_WORDS + 1])
    if page in ALPHABETS:
        return all(_is_spelled_in(word, ALPHABETS[page]) for word in words)
    if page == "cp1251":
        return _mostly([bool(CYRILLIC_WORD.fullmatch(word)) for word in words])
    if page == "cp1253":
        return _mostly([bool(GREEK_WORD.fullmatch(word)) and _has_stress(word) for word in words])
    if page == "cp949":
        is_hangul = all("가" <= letter <= "힣" for word in words for letter in word)
        return is_hangul and _mostly([word[0] in COMMON_KOREAN_SURNAMES for word in words])
    if page == "gb18030":
        return _mostly([_is_common_hanzi(letter) for word in words for letter in word])
    return False


def _is_spelled_in(word: str, alphabets: list[str]) -> bool:
    lower = word.lower()
    special = {letter for letter in lower if not letter.isascii()}
    has_stray_capital = not word.isupper() and any(
        letter.isupper() and not letter.isascii() for letter in word[1:]
    )
    # Another script, read as Latin, has nothing but accented letters.
    is_all_accents = len(word) > 1 and not any(map(str.isascii, word))
    if has_stray_capital or is_all_accents or MISPLACED_LETTER.search(lower):
        return False
    return any(special <= set(alphabet) for alphabet in alphabets)


def _has_stress(word: str) -> bool:
    return sum(letter in "άέήίόύώ" for letter in word.lower()) == 1


def _is_common_hanzi(letter: str) -> bool:
    is_first_level = b"\xb0\xa1" <= letter.encode("gb2312", "replace") <= b"\xd7\xf9"
    return is_first_level or letter in COMMON_ONLY_IN_NAMES


def _mostly(checks: list[bool]) -> bool:
    return sum(checks) > 0.6 * len(checks)
