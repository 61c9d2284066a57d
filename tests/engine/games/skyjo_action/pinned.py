"""Stored games, bots and ratings depend on all of this for ever. Change nothing."""

ACTION_CODES = (397, "e51a911db5a8783c")  # how many, and their digest
ACTION_KINDS = """draw; flip slot; take slot; keep slot; reject slot; pick card; pick_blind;
    play card; drop card; choose owner slot; select card; look owner line; steal owner card;
    strike owner card; clear line; pass"""
EVENT_KINDS = """round_started round variables; shuffled place;
    moved cards source source_slots target target_slots face_up shown_to quiet;
    swapped place slot other other_slot; turned cards place slots face_up;
    shown cards place slots shown_to; ruled_out cards place; said text; changed name value;
    asked seat choices agenda older; chose seat action sealed; game_ended scores"""
FEATURES = 4248

# The options and packed record of tests/samples/logs/skyjo_action.jsonl.
STORED = (
    {"end_score": 100, "max_rounds": 2, "max_turns": 4},
    "91970000920001c41e070506011139113a002e001d3a001ac687070b0503113a0e380d0d13334b91931700a474696d"
    "65927acc84920201",
)
# Bots, options, games, shuffles, and the digest of their log.
LONGER_GAMES = [("abcdefgh", {"end_score": 1000, "max_rounds": 2}, 2, 133, "3caa7a0ca2315c3e")]
STEADY_PLAY = {(): "1b8d17fb0bb5174c"}  # by variant
