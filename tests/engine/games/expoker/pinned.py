"""Stored games, bots and ratings depend on all of this for ever. Change nothing."""

ACTION_CODES = (1778, "72025a066ce1c49f")  # how many, and their digest
ACTION_KINDS = """target suit; swap card table_card; capture card table_card; sweep card;
    bid card; discard card; trade partner; give card"""
EVENT_KINDS = """hand_dealt seat cards; target_named seat suit; round_started round table order;
    swapped seat card table_card; captured seat card table_card; swept seat card taken;
    bid_placed seat card; discarded seat card; jack_cleared seat discarded;
    king_took seat taken; trade_opened seat; partner_named seat partner; gift_chosen seat card;
    traded seat partner given received; reshuffled; refilled card; bids_shown bids winner;
    round_ended round discarded; hand_shown seat cards; game_ended scores"""
FEATURES = 203

# The options and packed record of tests/samples/logs/expoker.jsonl.
STORED = (
    {"jokers": True, "rotate_lead": True, "unique_targets": False},
    "9197cd041901920100c424010078c4b2d59b045842d19a380d292ccf99c4bedb950b193911c4bdc28bc2"
    "b02ac4ae2591930d00a563726173689200f2920201",
)
# Bots, options, games, shuffles, and the digest of their log.
LONGER_GAMES = [("abcd", {}, 200, 468, "397f38a8d3b895a7")]
STEADY_PLAY = {(): "aa24e7f8d8c7f822"}  # by variant
