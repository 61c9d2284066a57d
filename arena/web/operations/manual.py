"""The manual, served from the same Markdown files that the repository holds."""

import posixpath
import re
from functools import cache, lru_cache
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
from arena.services.games import offered_packages
from arena.web.common.actions import game_or_404
from arena.web.operations import rules_pages
from engine.games import GAMES

_BESIDE = Path(arena.__file__).parent.parent
# A checkout has them at its top, and a wheel in a folder of their own.
_ROOT = _BESIDE if (_BESIDE / "pyproject.toml").exists() else _BESIDE / "card_bot_arena_manual"

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


def page(request: HttpRequest, name: str = "") -> HttpResponse:
    if not name:  # the README's table of pages is the contents
        table = _read("README.md").partition("## Manual\n")[2].partition("\n## ")[0]
        text = f"# Manual\n{table}{rules_pages.contents()}"
    elif name in _page_names():
        text = _read(f"docs/{name}.md")
        if name == "bots" and (listed := offered_packages.listed()):
            offer = f"**This arena also offers** {', '.join(f'`{each}`' for each in listed)}."
            text = text.replace("\n## Modules\n", f"\n## Modules\n\n{offer}\n")
    elif name.startswith(rules_pages.PREFIX):
        text = rules_pages.text_of(game_or_404(name.removeprefix(rules_pages.PREFIX)))
    else:
        raise Http404
    title, body = _render(text, posixpath.dirname(f"docs/{name}") if name else "")
    return render(
        request, "operations/manual.html", {"title": title, "body": mark_safe(body), "name": name}
    )


@cache
def _page_names() -> set[str]:
    docs = _ROOT / "docs"
    return {file.relative_to(docs).with_suffix("").as_posix() for file in docs.rglob("*.md")}


def _read(file: str) -> str:
    return (_ROOT / file).read_text("utf-8")


@lru_cache(200)
def _render(text: str, folder: str) -> tuple[str, str]:
    tokens = _markdown.parse(text)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrs["id"] = re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-")
        if token.type in ("th_open", "td_open"):
            token.attrs.pop("style", None)  # which the content security policy forbids
        _mend_links(following.children or [], folder)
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
        is_a_games = name != (game := name.removeprefix(rules_pages.PREFIX)) and game in GAMES
        if linked == f"docs/{name}.md" and (name in _page_names() or is_a_games):
            token.attrs["href"] = reverse("manual-page", args=[name]) + mark + anchor
        else:  # a file of the repository, which the site does not serve
            del token.attrs["href"]
