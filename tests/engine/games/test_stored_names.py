"""Stored games and bots depend on all of this for ever. Add at the end, and change nothing."""

import hashlib

import msgspec

from engine.games import find_game
from tests.engine.games.playouts import every_game, pinned


@every_game
def test_action_codes(game):
    count, digest = pinned(game).ACTION_CODES
    actions = find_game(game.name, 1).actions[:count]
    text = "\n".join(" ".join(map(str, (a.kind, *msgspec.structs.astuple(a)))) for a in actions)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


def shapes(values):
    return {(value.kind, *value.__struct_fields__) for value in values}


def listed(text):
    return {tuple(entry.split()) for entry in text.split(";")}


@every_game
def test_action_kinds_and_fields(game):
    assert shapes(find_game(game.name, 1).actions) == listed(pinned(game).ACTION_KINDS)


@every_game
def test_event_kinds_and_fields(game):
    assert shapes(find_game(game.name, 1).events) == listed(pinned(game).EVENT_KINDS)
