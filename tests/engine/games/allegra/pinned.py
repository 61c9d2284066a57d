"""Stored games, bots and ratings depend on all of this for ever. Change nothing."""

ACTION_CODES = (156, "9b2474aa11b39246")  # how many, and their digest
ACTION_KINDS = """draw; flip slot; take slot; keep slot; reject slot; pass; knock; accept partner;
    choose owner slot"""
EVENT_KINDS = """round_started round variables; shuffled place;
    moved cards source source_slots target target_slots face_up shown_to quiet;
    swapped place slot other other_slot; turned cards place slots face_up;
    shown cards place slots shown_to; ruled_out cards place; said text; changed name value;
    asked seat choices agenda older; chose seat action sealed; game_ended scores"""
FEATURES = 1324

# The options and packed record of tests/samples/logs/allegra.jsonl.
STORED = (
    {"rounds": 2, "max_turns": 3},
    "91970000920001c418070506011a0f11100036001f0301020c0d1a14002918002491930c00a474696d659273cc"
    "93920201",
)
# Bots, options, games, shuffles, and the digest of their log.
LONGER_GAMES = [("abcdef", {"rounds": 3}, 4, 12, "1c82749722ace342")]
STEADY_PLAY = {(): "a6a2924f04e59618"}  # by variant
