"""What the editor's template needs, on whichever page it stands."""

import json
from functools import cache
from pathlib import Path

from django import template
from django.templatetags.static import static
from django.utils.safestring import mark_safe

import arena
from arena.web.bots import reference
from engine.games import GAMES

_VENDORED = "vendor/editor"

register = template.Library()


@register.simple_tag
@cache
def editor_import_map() -> str:
    """Where each vendored package is served, since they import each other by name."""
    record = Path(arena.__file__).parent / "static" / _VENDORED / "packages.json"
    names = json.loads(record.read_bytes())
    imports = {name: static(f"{_VENDORED}/{name.removeprefix('@')}/index.js") for name in names}
    return mark_safe(json.dumps({"imports": imports}))


@register.simple_tag
def bot_api(game: str) -> reference.Reference | None:
    """The game's API in brief, unless the game is away."""
    return reference.of(GAMES[game]) if game in GAMES else None
