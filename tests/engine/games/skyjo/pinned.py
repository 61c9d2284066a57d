"""Stored games, bots and ratings depend on all of this for ever. Change nothing."""

ACTION_CODES = (49, "a9abdf12e2b0e094")  # how many, and their digest
ACTION_KINDS = "draw; flip slot; take slot; keep slot; reject slot"
EVENT_KINDS = """round_started round discard; flipped seat slot card; turns_started seat;
    took seat slot card discarded; reshuffled; drew seat card; kept seat slot card discarded;
    rejected seat slot card discarded; column_removed seat slots card; closed seat;
    revealed seat slot card; round_ended round scores totals doubled; game_ended scores"""
FEATURES = 542

# The options and packed record of tests/samples/logs/skyjo.jsonl.
STORED = (
    {"end_score": 100, "max_rounds": 2, "max_turns": 3},
    "91970101920100c4180b0208020027160d001e0019140b020b030e161617001d1591930d00a474696d65"
    "92cc8a68920201",
)
# Bots, options, games, shuffles, and the digest of their log.
LONGER_GAMES = [("abcdefgh", {"end_score": 1000, "max_rounds": 3}, 8, 35, "ef1175a6b8479e9d")]
STEADY_PLAY = {(): "ce483cad625de8d1"}  # by variant
