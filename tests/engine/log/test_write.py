"""Our own logs, for every game and table."""

import pytest

from engine.log.read import LogError
from engine.play.match import deal_seed
from engine.play.record import unpack_moves
from tests.engine.games.players import FakeRunner, log_of, new_match
from tests.engine.games.playouts import every_table
from tests.engine.log.examples import lines_of, replayed

CONTRACT = {"game", "shuffle", "move", "fault", "result"}


def first_game(name, bots="ab", faults=None, **options):
    match = new_match(name, bots, **options)
    return lines_of(log_of(match, [next(match.play(FakeRunner(**faults or {}), [0]))]))


@every_table
def test_a_log_verifies_and_tells_what_was_played_with_or_without_our_extras(table):
    bots = "abcdefghijklmnop"[: table.players]
    match = new_match(table.name, bots, **table.options)
    games = match.play(FakeRunner(b=(3, "time")), [5])
    records = [next(games), next(games)]
    log = log_of(match, records)
    replays = replayed(log)
    for record, replay in zip(records, replays, strict=True):
        assert replay.names == [bots[position] for position in record.positions]
        assert (replay.options, replay.seed) == (table.options, deal_seed("seed", 5))
        assert [step.action for step in replay.steps] == unpack_moves(table.game, record.moves)
        faults = [(n, s.seat, s.fault) for n, s in enumerate(replay.steps, start=1) if s.fault]
        assert (tuple(faults), replay.scores) == (record.faults, record.scores)
        assert replay.ranks == record.ranks

    lines = lines_of(log)
    told = [e for r in replays for e in (*r.opening, *(e for s in r.steps for e in s.events))]
    assert [line["kind"] for line in lines if line["type"] == "event"] == [e.kind for e in told]
    extras = {"rules", "seed", "rotation"}
    bare = [
        {k: line[k] for k in line.keys() - extras} for line in lines if line["type"] in CONTRACT
    ]
    assert [replay.steps for replay in replayed(bare)] == [replay.steps for replay in replays]
    assert b"a private cause" not in log


def test_a_fault_from_loading_comes_just_before_the_stand_in_s_first_move():
    lines = first_game("skyjo", faults={"b": (1, "crash")})
    first_move = [line.get("seat") if line["type"] == "move" else None for line in lines].index(1)
    assert lines[first_move - 1] == {"type": "fault", "seat": 1, "reason": "crash"}
    assert [line["type"] for line in lines].count("fault") == 1


def around_shuffles(lines):
    """The kinds of the lines on either side of each shuffle after the first move."""
    kinds = [line.get("kind", line["type"]) for line in lines]
    start = [line["type"] for line in lines].index("move")
    return {(kinds[n - 1], kinds[n + 1]) for n in range(start, len(kinds)) if kinds[n] == "shuffle"}


def test_a_shuffle_stands_where_it_happens_among_moves_and_events():
    lines = first_game("skyjo", "abcdefgh", end_score=1000, max_rounds=2)
    assert around_shuffles(lines) == {("round_ended", "round_started"), ("draw", "reshuffled")}


def test_a_reshuffle_of_the_pile_must_leave_out_the_top_discard():
    lines = first_game("skyjo", "abcdefgh", end_score=1000, max_rounds=2)
    at = [line.get("kind") for line in lines].index("reshuffled")
    lines[at - 1]["cards"].append(0)
    with pytest.raises(LogError, match=rf"^line {at}: .*extra \[0\]"):
        replayed(lines)
