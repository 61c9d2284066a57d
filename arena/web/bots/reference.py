"""A game's bot API in brief, to stand beside the editor.

The names are read from the game's package. What each means is read from the tables in the manual,
or else from its docstring, so nothing here is written a second time.
"""

import inspect
import re
import reprlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from random import Random
from typing import Any

from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt

from arena.web.operations import manual, rules_pages
from engine.chance import SeededChance
from engine.game import Game, View
from engine.games import BUILT_IN

_COMMON_PAGES = ("bots", "game-kit")
_MOVES_BEFORE_EXAMPLE = 14
_DATA = (int, str, tuple, list, frozenset, Mapping)
_NAME = r"`(\w+)[^`]*`"  # such as `score(grid)`

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
_short = reprlib.Repr()
_short.maxdict, _short.maxtuple, _short.maxother = 4, 4, 200


@dataclass(frozen=True)
class Entry:
    """Names that share one explanation."""

    names: list[str]  # as they are written in a bot
    meaning: str  # HTML
    examples: list[str]


@dataclass(frozen=True)
class Reference:
    attributes: list[str]  # all that may follow "view."
    sections: dict[str, list[Entry]]


@dataclass(frozen=True)
class _Row:
    """A row of a table that explains names."""

    names: list[str]
    meaning: str  # Markdown
    is_of_view: bool


@lru_cache(100)
def of(game: Game) -> Reference:
    package = vars(import_module(f"engine.games.{game.name}"))
    rows = [row for text in _pages(game) for row in _rows(text)]
    of_view = [row for row in rows if row.is_of_view]
    others = [row for row in rows if not row.is_of_view]
    view = package.get("View", View)
    attributes = {name: getattr(view, name) for name in dir(view) if not name.startswith("_")}
    actions = {type(action).__name__: type(action) for action in game.actions}
    events = {event.__name__: event for event in game.events}
    # A game of the kit exports its whole module, so only what its page names is meant for bots.
    explained = {name for row in others for name in row.names}
    helpers = {
        name: value
        for name, value in package.items()
        if (name in explained or name in package.get("__all__", ()))
        and (_is_function(value) or isinstance(value, _DATA))
    }
    sections = {
        "The view": _entries(attributes, of_view, _example_view(game), "view."),
        "Actions": _entries(actions, others, {}),
        "Events": _entries(events, others, {}),
        "Helpers": _entries(helpers, others, helpers),
    }
    return Reference(list(attributes), {title: found for title, found in sections.items() if found})


def _pages(game: Game) -> list[str]:
    """The game's own page, any whose view it says it shares, and those that hold for all."""
    own = manual.text_of(rules_pages.PREFIX + game.name)
    shared = [name for name in BUILT_IN if f"]({name}.md#the-view)" in own]
    others = [*(rules_pages.PREFIX + name for name in shared), *_COMMON_PAGES]
    return [own, *map(manual.text_of, others)]


def _rows(text: str) -> Iterator[_Row]:
    for head, *body in _tables(text):
        # Other tables list values, such as the phases, or give no meanings.
        if "`" in head[0] or head[-1] == "Fields" or (len(head) != 2 and head[-1] != "Meaning"):
            continue
        is_of_view = bool(re.search("attribute|view", head[0], re.IGNORECASE))
        for names, *_, meaning in body:
            only_points_on = meaning.startswith("As [")
            if re.fullmatch(rf"{_NAME}((,| or) {_NAME})*", names) and not only_points_on:
                yield _Row(list(dict.fromkeys(re.findall(_NAME, names))), meaning, is_of_view)


def _tables(text: str) -> list[list[list[str]]]:
    """Each table's rows, as the Markdown of their cells."""
    tables: list[list[list[str]]] = []
    is_in_cell = False
    for token in _markdown.parse(text):
        if token.type == "table_open":
            tables.append([])
        elif token.type == "tr_open":
            tables[-1].append([])
        elif is_in_cell:
            tables[-1][-1].append(token.content)
        is_in_cell = token.type in ("th_open", "td_open")
    return tables


def _entries(
    things: Mapping[str, Any], rows: list[_Row], values: Mapping[str, Any], prefix: str = ""
) -> list[Entry]:
    """An entry for each thing: first those that a row explains, in the rows' order."""
    left, groups = dict(things), []
    for row in rows:
        if names := [name for name in row.names if name in left]:
            groups.append((names, row.meaning))
            left = {name: thing for name, thing in left.items() if name not in names}
    groups += [([name], _summary(thing)) for name, thing in left.items()]
    return [
        Entry(
            [prefix + name + _parameters(things[name]) for name in names],
            _html(meaning),
            [
                f"{name} = {_short.repr(values[name])}"
                for name in names
                if name in values and not callable(values[name])
            ],
        )
        for names, meaning in groups
    ]


def _is_function(thing: Any) -> bool:
    return inspect.isfunction(inspect.unwrap(thing)) or inspect.ismethod(thing)


def _parameters(thing: Any) -> str:
    if not (isinstance(thing, type) or _is_function(thing)):
        return ""
    names = [name for name in inspect.signature(thing).parameters if name != "self"]
    return f"({', '.join(names)})"


def _summary(thing: Any) -> str:
    """The first paragraph of its own docstring. A constant's would be its type's."""
    has_own = isinstance(thing, type | property) or _is_function(thing)
    return inspect.cleandoc(thing.__doc__ or "").partition("\n\n")[0] if has_own else ""


def _html(meaning: str) -> str:
    """The words without their links, which are relative to a page of the manual."""
    tokens = _markdown.parseInline(meaning)[0].children or []
    words = [token for token in tokens if token.type not in ("link_open", "link_close", "image")]
    html: str = _markdown.renderer.render(words, _markdown.options, {})
    return mark_safe(html)


def _example_view(game: Game) -> dict[str, Any]:
    """A view's values, early in a game. No plug-in is played: its rules could hang the page."""
    if game.name not in BUILT_IN:
        return {}
    state, rng = game.start(game.seats[0], game.resolve_options({}), SeededChance("")), Random(0)
    for _ in range(_MOVES_BEFORE_EXAMPLE):
        state.apply(rng.choice(state.legal()))
    view = state.view(state.to_move or 0)
    # The time is the referee's to give, and the events are too long to be read here.
    return {name: getattr(view, name) for name in dir(view) if name not in ("time_left", "events")}
