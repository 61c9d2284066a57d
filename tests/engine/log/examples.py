"""Logs as another program would write them, worked out from the rules."""

import io
import json
from pathlib import Path

from engine.log.replay import replay_log

SAMPLES = Path(__file__).parents[2] / "samples" / "logs"
SEATS = [{"name": "ann"}, {"name": "bob"}]


def move(seat, kind, **fields):
    return {"type": "move", "seat": seat, "kind": kind, **fields}


def skyjo():
    """One turn each. Both grids are 1 to 12, which add up to 78."""
    options = {"max_rounds": 1, "max_turns": 1}
    rising = list(range(1, 13))
    return [
        {"type": "game", "format": 1, "game": "skyjo", "options": options, "seats": SEATS},
        {"type": "shuffle", "cards": rising * 2 + [-2] * 5 + [-1] * 10 + [0] * 15 + rising * 8},
        move(0, "flip", slot=0),  # line 3
        move(0, "flip", slot=1),
        move(1, "flip", slot=2),
        move(1, "flip", slot=3),
        move(1, "take", slot=4),  # line 7: 3 + 4 starts, and gives its 5 for the -2
        move(0, "draw"),
        move(0, "keep", slot=11),  # line 9: another -2, for the 12
        {"type": "result", "scores": [64, 71], "ranks": [1, 2]},
    ]


def expoker():
    """Four rounds, with a shuffle for a Joker, after which both hands are empty."""
    cards = [rank + suit for rank in [*map(str, range(2, 11)), *"JQKA"] for suit in "SCHD"]

    def shuffle(top, without=""):
        gone = f"{top} {without}".split()
        return {"type": "shuffle", "cards": top.split() + [c for c in cards if c not in gone]}

    hands = "JS 2H 3H 4D 5D 6D"
    return [
        {"type": "game", "format": 1, "game": "expoker", "seed": None, "seats": SEATS},
        shuffle(hands),
        shuffle("9C 7H 8H 2C JOKER JOKER", without=hands),
        move(0, "target", suit="S"),
        move(1, "target", suit="D"),
        move(0, "swap", card="JS", table_card="9C"),  # line 6: clears the table
        shuffle("3C 4C JOKER JOKER", without=f"{hands} 9C 7H 8H 2C"),  # after the 2C is dealt
        move(1, "discard", card="4D"),
        move(1, "discard", card="5D"),
        move(0, "discard", card="2H"),
        move(0, "discard", card="3H"),
        move(1, "discard", card="6D"),
        move(0, "discard", card="9C"),  # line 13: round 4, with seat 1 skipped
        {"type": "result", "scores": [0, 0], "ranks": [1, 1]},
    ]


def text_of(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def lines_of(log):
    return [json.loads(line) for line in log.splitlines()]


def replayed(log):
    """The games of a log, given as bytes or as a list of lines."""
    return list(replay_log(io.BytesIO(log if isinstance(log, bytes) else text_of(log).encode())))
