"""Stored games, bots and ratings depend on all of this for ever. Change nothing."""

ACTION_CODES = (37, "585958f1aca5a6dc")  # how many, and their digest
ACTION_KINDS = "draw; flip slot; take slot; keep slot; reject slot"
EVENT_KINDS = """round_started round discard; flipped seat slot card; turns_started seat;
    took seat slot card discarded; reshuffled; drew seat card; kept seat slot card discarded;
    rejected seat slot card discarded; column_removed seat slots card; closed seat;
    revealed seat slot card; round_ended round scores totals doubled; game_ended scores"""
FEATURES = 438

# The options and packed record of tests/samples/logs/golf.jsonl.
STORED = (
    {"cards": 6, "holes": 2, "max_turns": 3},
    "91970000920001c41b0102060100210e0d001d0016001e020605040e0b00170f0016001591930c00a474"
    "696d65924630920201",
)
# Bots, options, games, shuffles, and the digest of their log.
LONGER_GAMES = [
    ("abcdefgh", {"holes": 3}, 8, 24, "dad846bb9bff23e6"),
    ("abcdefgh", {"cards": 9, "holes": 3}, 8, 26, "ecd6c3f7821dceab"),
]
STEADY_PLAY = {(): "2acf4e55c20eef8c", ("cards", 9): "b110b9cd4c988df7"}  # by variant
