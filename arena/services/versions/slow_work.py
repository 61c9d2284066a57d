"""What a crafted file could make very slow. It runs in a limited process, so it has no Django."""

from collections.abc import Sequence
from difflib import SequenceMatcher

Edit = tuple[int, int, int, int]  # the old lines from and to, and the new ones in their place


def highlight(text: str, language: str) -> list[str]:
    """Each line as HTML."""
    import pygments  # here, so that finding edits does not wait for it
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name(language, stripnl=False)
    html: str = pygments.highlight(f"{text}\n", lexer, HtmlFormatter(nowrap=True))
    return html.split("\n")[:-1]


def edits(pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[list[Edit]]:
    """For each pair of files, what turns the first into the second."""
    steps = (SequenceMatcher(None, old, new).get_opcodes() for old, new in pairs)
    return [[step[1:] for step in own if step[0] != "equal"] for own in steps]
