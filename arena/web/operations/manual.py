"""The manual, served from the same Markdown files that the repository holds."""

import posixpath
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.text import capfirst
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
# The folders whose Python files a page may link to, and where each of them is.
_CODE_FOLDERS = {"examples": _ROOT, "bots": _BESIDE}

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Link:
    title: str
    href: str


def page(request: HttpRequest, name: str = "") -> HttpResponse:
    """A page of the manual beside its contents, or with no name, the contents alone."""
    chapters = _chapters()
    if not name:
        return render(request, "operations/manual_contents.html", {"chapters": chapters})
    folder = posixpath.dirname(_pages().get(name, f"docs/{name}"))
    title, body, sections = _render(text_of(name), folder)
    order = [link for links in chapters.values() for link in links]
    neighbours = list(pairwise(order))
    context = {
        "title": title,
        "body": mark_safe(body),
        "sections": sections,
        "chapters": chapters,
        "chapter": next((c for c in chapters if request.path in [x.href for x in chapters[c]]), ""),
        "before": next((one for one, other in neighbours if other.href == request.path), None),
        "after": next((other for one, other in neighbours if one.href == request.path), None),
    }
    return render(request, "operations/manual.html", context)


def text_of(name: str) -> str:
    if name in _pages():
        text = _read(_pages()[name])
        if name == "bots" and (listed := offered_packages.listed()):
            offer = f"**This arena also offers** {', '.join(f'`{each}`' for each in listed)}."
            text = text.replace("\n## Modules\n", f"\n## Modules\n\n{offer}\n")
        return text
    if name.startswith(rules_pages.PREFIX):
        return rules_pages.text_of(game_or_404(name.removeprefix(rules_pages.PREFIX)))
    if name in _linked_code():
        return _code_page(name)
    raise Http404


def _code_page(file: str) -> str:
    code = (_CODE_FOLDERS[file.partition("/")[0]] / file).read_text("utf-8")
    source = _linked_code()[file]
    title = _read(source).partition("\n")[0].removeprefix("# ")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"# `{file}`\n\nThis file goes with [{title}](/{source}).\n\n{fence}\n{code}\n{fence}\n"


def _chapters() -> dict[str, list[Link]]:
    """The pages by reader, as the README's table has them, with the plug-ins' rules at the end."""
    own = [Link(game.title, _address(rules_pages.PREFIX + game.name)) for game in rules_pages.own()]
    return _readme_chapters() | ({"This arena's own games": own} if own else {})


@cache
def _readme_chapters() -> dict[str, list[Link]]:
    table = _read("README.md").partition("## Manual\n")[2].partition("\n## ")[0]
    return {
        reader: [
            Link(capfirst(title), _address_of_file(file))
            for title, file in re.findall(r"\[([^]]+)\]\(([^)]+)\)", links)
        ]
        for reader, links in re.findall(r"(?m)^\| (.+?) \| (.*\]\(.*) \|$", table)
    }


@cache
def _pages() -> dict[str, str]:
    """Each page's file, by the page's name."""
    files = sorted(file.relative_to(_ROOT).as_posix() for file in (_ROOT / "docs").rglob("*.md"))
    pages = {file.removeprefix("docs/").removesuffix(".md"): file for file in files}
    return pages | {"changelog": "CHANGELOG.md"}


@cache
def _linked_code() -> dict[str, str]:
    """The Python files that pages link to, each with the first page that does.

    No others are served, since a checkout's folders may also hold somebody's own bots.
    """
    linked: dict[str, str] = {}
    for source in _pages().values():
        for target in re.findall(r"\]\(([^)#]+\.py)[)#]", _read(source)):
            file = _resolve(posixpath.dirname(source), target)
            if file.partition("/")[0] in _CODE_FOLDERS:
                linked.setdefault(file, source)
    return linked


def _read(file: str) -> str:
    return (_ROOT / file).read_text("utf-8")


@lru_cache(200)
def _render(text: str, folder: str) -> tuple[str, str, list[Link]]:
    """Gives a page's title, its HTML and its sections."""
    tokens, sections = _markdown.parse(text), []
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            anchor = re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-")
            token.attrs["id"] = anchor
            if token.tag == "h2":
                sections.append(Link(_words(following), f"#{anchor}"))
        if token.type in ("th_open", "td_open"):
            token.attrs.pop("style", None)  # which the content security policy forbids
        _mend_links(following.children or [], folder)
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    return _words(tokens[1]), scrollable(html), sections


def _words(heading: Token) -> str:
    return "".join(child.content for child in heading.children or [])


def _mend_links(tokens: list[Token], folder: str) -> None:
    for token in tokens:
        target = str(token.attrs.get("href", ""))
        if token.type != "link_open" or target.startswith(("http:", "https:", "#")):
            continue
        file, mark, anchor = target.partition("#")
        if address := _address_of_file(_resolve(folder, file)):
            token.attrs["href"] = address + mark + anchor
        else:  # such as a file beside a plug-in's rules, which the site does not serve
            del token.attrs["href"]


def _resolve(folder: str, target: str) -> str:
    """The path, from the repository's top, of what a page in `folder` links to."""
    return posixpath.normpath(posixpath.join(folder, target)).removeprefix("/")


def _address_of_file(file: str) -> str:
    """Where the site shows that file of the repository, or nothing if it does not."""
    names = {f"docs/{rules_pages.PREFIX}{game}.md": rules_pages.PREFIX + game for game in GAMES}
    names |= {source: name for name, source in _pages().items()}
    name = file if file in _linked_code() else names.get(file)
    return _address(name) if name else ""


def _address(name: str) -> str:
    return reverse("manual-page", args=[name])
