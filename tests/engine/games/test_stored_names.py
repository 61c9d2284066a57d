"""Stored games and bots depend on all of this for ever. Add at the end, and change nothing."""

import hashlib

import msgspec
import pytest

from engine.games import GAMES, find_game

ACTION_CODES = {
    "skyjo": (49, "a9abdf12e2b0e094"),
    "expoker": (1778, "72025a066ce1c49f"),
}

ACTION_KINDS = {
    "skyjo": "draw; flip slot; take slot; keep slot; reject slot",
    "expoker": """target suit; swap card table_card; capture card table_card; sweep card; bid card;
        discard card; trade partner; give card""",
}

EVENT_KINDS = {
    "skyjo": """round_started round discard; flipped seat slot card; turns_started seat;
        took seat slot card discarded; reshuffled; drew seat card; kept seat slot card discarded;
        rejected seat slot card discarded; column_removed seat slots card; closed seat;
        revealed seat slot card; round_ended round scores totals doubled; game_ended scores""",
    "expoker": """hand_dealt seat cards; target_named seat suit; round_started round table order;
        swapped seat card table_card; captured seat card table_card; swept seat card taken;
        bid_placed seat card; discarded seat card; jack_cleared seat discarded;
        king_took seat taken; trade_opened seat; partner_named seat partner; gift_chosen seat card;
        traded seat partner given received; reshuffled; refilled card; bids_shown bids winner;
        round_ended round discarded; hand_shown seat cards; game_ended scores""",
}


def test_every_game_is_pinned():
    assert set(GAMES) == set(ACTION_CODES) == set(ACTION_KINDS) == set(EVENT_KINDS)


@pytest.mark.parametrize("name", ACTION_CODES)
def test_action_codes(name):
    count, digest = ACTION_CODES[name]
    actions = find_game(name, 1).actions[:count]
    text = "\n".join(" ".join(map(str, (a.kind, *msgspec.structs.astuple(a)))) for a in actions)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


def shapes(values):
    return {(value.kind, *value.__struct_fields__) for value in values}


def listed(text):
    return {tuple(entry.split()) for entry in text.split(";")}


@pytest.mark.parametrize("name", ACTION_KINDS)
def test_action_kinds_and_fields(name):
    assert shapes(find_game(name, 1).actions) == listed(ACTION_KINDS[name])


@pytest.mark.parametrize("name", EVENT_KINDS)
def test_event_kinds_and_fields(name):
    assert shapes(find_game(name, 1).events) == listed(EVENT_KINDS[name])
