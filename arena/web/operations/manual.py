"""The manual, served from the same Markdown files that the repository holds."""

import posixpath
import re
from functools import cache
from itertools import pairwise
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

import arena
from arena.services.common.descriptions import scrollable

_BESIDE = Path(arena.__file__).parent.parent
# A checkout has them at its top, and a wheel in a folder of their own.
_ROOT = _BESIDE if (_BESIDE / "pyproject.toml").exists() else _BESIDE / "card_bot_arena_manual"

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


def page(request: HttpRequest, name: str = "") -> HttpResponse:
    if name and name not in _page_names():
        raise Http404
    title, body = _render(name)
    return render(
        request, "operations/manual.html", {"title": title, "body": mark_safe(body), "name": name}
    )


@cache
def _page_names() -> set[str]:
    docs = _ROOT / "docs"
    return {file.relative_to(docs).with_suffix("").as_posix() for file in docs.rglob("*.md")}


@cache
def _render(name: str) -> tuple[str, str]:
    source = f"docs/{name}.md" if name else "README.md"
    text = (_ROOT / source).read_text("utf-8")
    if not name:  # the README's table of pages is the contents
        text = "# Manual\n" + text.partition("## Manual\n")[2].partition("\n## ")[0]
    tokens = _markdown.parse(text)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrs["id"] = re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-")
        if token.type in ("th_open", "td_open"):
            token.attrs.pop("style", None)  # which the content security policy forbids
        _mend_links(following.children or [], posixpath.dirname(source))
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    return tokens[1].content, scrollable(html)


def _mend_links(tokens: list[Token], folder: str) -> None:
    for token in tokens:
        target = str(token.attrs.get("href", ""))
        if token.type != "link_open" or target.startswith(("http:", "https:", "#")):
            continue
        file, mark, anchor = target.partition("#")
        linked = posixpath.normpath(posixpath.join(folder, file))
        name = linked.removeprefix("docs/").removesuffix(".md")
        if linked == f"docs/{name}.md" and name in _page_names():
            token.attrs["href"] = reverse("manual-page", args=[name]) + mark + anchor
        else:  # a file of the repository, which the site does not serve
            del token.attrs["href"]
