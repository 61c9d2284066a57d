"""A game stored by any release must expand to the same log for ever. Never regenerate these."""

import hashlib
import json

import pytest

from engine.games import GAMES, find_game
from engine.log.write import write_log
from engine.play.record import unpack_records
from tests.engine.games.players import FakeRunner, log_of, new_match
from tests.engine.games.playouts import pinned
from tests.engine.log.examples import SAMPLES, lines_of, replayed


@pytest.mark.parametrize("name", GAMES)
def test_a_stored_game_with_a_fault_expands_to_its_sample_log(name):
    options, packed = pinned(GAMES[name]).STORED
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
    [(name, *case) for name, game in GAMES.items() for case in pinned(game).LONGER_GAMES],
)
def test_longer_games_pin_reshuffles_and_the_stand_in(name, bots, options, games, shuffles, digest):
    match = new_match(name, bots, **options)
    records = match.play(FakeRunner(b=(3, "time")), range(50))
    lines = lines_of(log_of(match, [next(records) for _ in range(games)]))
    played = [line for line in lines if line["type"] in ("shuffle", "move", "result")]
    assert [line["type"] for line in played].count("shuffle") == shuffles
    assert hashlib.sha256(json.dumps(played, sort_keys=True).encode()).hexdigest()[:16] == digest
