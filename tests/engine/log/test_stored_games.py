"""A game stored by any release must expand to the same log for ever. Never regenerate these."""

import hashlib
import json

import pytest

from engine.games import GAMES, find_game
from engine.log.write import write_log
from engine.record import unpack_records
from tests.engine.games.players import FakeVenue, log_of, new_match
from tests.engine.log.examples import SAMPLES, lines_of, replayed

STORED = {
    "skyjo": (
        {"end_score": 100, "max_rounds": 2, "max_turns": 3},
        "91970101920100c4180b0208020027160d001e0019140b020b030e161617001d15"
        "91930d00a474696d6592cc8a68920201",
    ),
    "expoker": (
        {"jokers": True, "rotate_lead": True, "unique_targets": False},
        "9197cd041901920100c424010078c4b2d59b045842d19a380d292ccf99c4bedb950b193911c4bdc28b"
        "c2b02ac4ae2591930d00a563726173689200f2920201",
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_stored_game_with_a_fault_expands_to_its_sample_log(name):
    options, packed = STORED[name]
    (record,) = unpack_records(bytes.fromhex(packed))
    (log,) = write_log(
        find_game(name, 1), options, "seed", [{"name": "a"}, {"name": "b"}], [record]
    )
    sample = (SAMPLES / f"{name}.jsonl").read_text("utf-8")
    assert log.decode().split("\n") == sample.split("\n")
    (replay,) = replayed(sample.encode())
    assert (replay.scores, replay.ranks) == (record.scores, record.ranks)
    assert [step.fault for step in replay.steps if step.fault] == [record.fault_of(0)]


@pytest.mark.parametrize(
    ("name", "bots", "options", "games", "shuffles", "digest"),
    [
        ("skyjo", "abcdefgh", {"end_score": 1000, "max_rounds": 3}, 8, 35, "ef1175a6b8479e9d"),
        ("expoker", "abcd", {}, 200, 468, "397f38a8d3b895a7"),
    ],
)
def test_longer_games_pin_reshuffles_and_the_stand_in(name, bots, options, games, shuffles, digest):
    match = new_match(name, bots, **options)
    records = match.play(FakeVenue(b=(3, "time")), range(50))
    lines = lines_of(log_of(match, [next(records) for _ in range(games)]))
    played = [line for line in lines if line["type"] in ("shuffle", "move", "result")]
    assert [line["type"] for line in played].count("shuffle") == shuffles
    assert hashlib.sha256(json.dumps(played, sort_keys=True).encode()).hexdigest()[:16] == digest
