"""Undoes what copying from a chat or a web page does to code. Every line keeps its number."""

import re
from dataclasses import dataclass
from itertools import islice, zip_longest

from engine.errors import InputError
from engine.intake.effort import Effort
from engine.intake.names import shown
from engine.intake.segments import Kind, defines_act, only_code, segments

ODD_SPACES = "\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
INVISIBLES = "\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\ufeff"
SPACE_REPAIRS = str.maketrans(ODD_SPACES, " " * len(ODD_SPACES), INVISIBLES)

FENCE = re.compile(r"^(?P<indent> {0,8})(?:```|~~~)[`~ ]*(?P<language>\w*).*", re.MULTILINE)
MOST_FENCES = 40
PYTHON_LANGUAGES = ("py", "python", "py3", "python3")


@dataclass(frozen=True)
class Block:
    language: str
    lines_before: int
    code: str


def undo_pasting(text: str, name: str, effort: Effort) -> str:
    """A text too long to have been pasted stays as it is, for Python to judge."""
    if any(character in text for character in ODD_SPACES + INVISIBLES) and effort.spend(len(text)):
        text = _mend_spaces(text)
    if ("```" in text or "~~~" in text) and effort.spend(len(text)):
        text = _remove_markdown(text, name)
    return text


def _mend_spaces(text: str) -> str:
    return "".join(
        piece.translate(SPACE_REPAIRS) if kind is Kind.CODE else piece
        for kind, piece in segments(text)
    )


def _remove_markdown(text: str, name: str) -> str:
    """Keeps the fenced block that holds the code, with empty lines for the prose before it."""
    fences = list(islice(FENCE.finditer(only_code(text)), MOST_FENCES))
    if not fences:
        return text
    if defines_act(above := text[: fences[0].start()]) and not defines_act(text[len(above) :]):
        return above  # the copy began below the opening fence
    blocks = [_block(text, *pair) for pair in zip_longest(fences[::2], fences[1::2])]
    python = [b for b in blocks if b.language in PYTHON_LANGUAGES or defines_act(b.code)] or blocks
    if len(python) > 1:
        # The other block may be a helper, an older version or an example that must not run.
        raise InputError(
            f"{shown(name)} is Markdown with several blocks of code, at lines "
            f"{python[0].lines_before + 1} and {python[1].lines_before + 1}. "
            "Keep only the bot's code, without the ``` lines, and send that."
        )
    return "\n" * python[0].lines_before + python[0].code


def _block(text: str, opening: re.Match[str], closing: re.Match[str] | None) -> Block:
    body = text[opening.end() : closing.start() if closing else len(text)]
    # In a list, Markdown indents the whole block as far as its fence.
    code = body.replace("\n" + opening["indent"], "\n")
    return Block(opening["language"].lower(), text.count("\n", 0, opening.end()), code)
