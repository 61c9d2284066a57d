"""Descriptions in Markdown: checking one, and turning it into HTML that is safe to show.

Raw HTML stays text, links go only to the web or to mail, and an image becomes a link to it, so
that opening a page tells no other site.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from arena.services.common.refusals import RefusalError

LENGTH = 20_000
# A short text can stand for much more: a long address named many times, or a table's empty cells.
_MOST_CELLS, _MOST_IN_LINKS = 4000, 100_000
_UNDER_A_HEADER = re.compile(r"^[-|:> \t]+$", re.MULTILINE)
_SCHEME = re.compile(r"([^/?#]*):")


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        scheme = _SCHEME.match(url)
        return scheme is None or scheme[1].lower() in ("http", "https", "mailto")


_markdown = _Markdown("commonmark", {"html": False, "maxNesting": 12})
_markdown.enable(["table", "strikethrough"])


def clean(text: str, length: int = LENGTH) -> str:
    """The text as it is stored, with plain line ends. It is refused if it is too much to show."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n\ufeff").rstrip()
    if len(text) > length:
        problem = f"A description may have {length:,} characters, and this has {len(text):,}."
        raise RefusalError(f"{problem} Shorten it, or link to the rest.", field="description")
    if as_html(text) is None:
        problem = "The description has too many links or table cells to show."
        raise RefusalError(f"{problem} Shorten it, or link to the rest.", field="description")
    return text


@lru_cache(maxsize=64)
def as_html(text: str) -> str | None:
    """The description as HTML, or None if that would be too large."""
    if _most_cells(text) > _MOST_CELLS:  # before parsing, which would make every one of them
        return None
    tokens = _markdown.parse(text)
    in_links = sum(len(str(value)) for part in _all_of(tokens) for value in part.attrs.values())
    if in_links > _MOST_IN_LINKS:
        return None
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):  # the page has the only h1
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
        if style := token.attrs.pop("style", None):  # which the content security policy forbids
            token.attrs["class"] = str(style).replace("text-align:", "align-")
        if token.children:
            token.children = list(_with_safe_links(token.children))
    return scrollable(_markdown.renderer.render(tokens, _markdown.options, {}))


def first_paragraph(text: str) -> str:
    """The words of the description's first paragraph, with no markup."""
    tokens = _markdown.parse(text)
    starts = (place for place, token in enumerate(tokens) if token.type == "paragraph_open")
    parts = next((tokens[place + 1].children for place in starts), None) or []
    return "".join(" " if part.type.endswith("break") else part.content for part in parts)


def scrollable(html: str) -> str:
    """Lets rendered Markdown's wide tables and code be scrolled, by keyboard too."""
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    return html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')


def _most_cells(text: str) -> int:
    """About the most cells that its tables can have. No table goes past an empty line."""
    return sum(
        (block.count("\n") + 1)
        * max((line.count("|") for line in _UNDER_A_HEADER.findall(block)), default=0)
        for block in text.split("\n\n")
    )


def _all_of(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from _all_of(token.children or [])


def _with_safe_links(tokens: list[Token]) -> Iterator[Token]:
    is_in_link = False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            is_in_link = token.type == "link_open"
        for part in _instead_of_image(token, is_in_link) if token.type == "image" else [token]:
            if part.type == "link_open":
                part.attrs["rel"] = "nofollow ugc noreferrer"
            yield part


def _instead_of_image(image: Token, is_in_link: bool) -> list[Token]:
    words = Token("text", "", 0, content=image.content or "image")
    if is_in_link:
        return [words]
    opening = Token("link_open", "a", 1, attrs={"href": image.attrs["src"]})
    return [opening, words, Token("link_close", "a", -1)]
