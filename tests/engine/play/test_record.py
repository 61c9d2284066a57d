import msgspec
import pytest

from engine.games import GAMES
from engine.play.record import (
    GameRecord,
    pack_moves,
    pack_records,
    unpack_moves,
    unpack_records,
    win_share,
)

RECORD = GameRecord(
    deal=7,
    rotation=1,
    positions=(2, 0, 1),
    moves=b"\x00\x01",
    faults=((2, 1, "time"),),
    scores=(5, -3, 5),
    ranks=(1, 3, 1),
)


def test_the_packed_form_is_pinned():
    packed = pack_records([RECORD])
    fields = [7, 1, [2, 0, 1], b"\x00\x01", [[2, 1, "time"]], [5, -3, 5], [1, 3, 1]]
    assert msgspec.msgpack.decode(packed) == [fields]
    assert unpack_records(packed) == [RECORD]


def test_seats_wins_and_faults():
    assert [RECORD.seat_of(position) for position in range(3)] == [1, 2, 0]
    assert [win_share(RECORD.ranks, seat) for seat in range(3)] == [0.5, 0.0, 0.5]
    assert [RECORD.fault_of(seat) for seat in range(3)] == [None, "time", None]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_action_survives_packing_in_one_or_two_bytes(game):
    packed = pack_moves(game, game.actions)
    assert unpack_moves(game, packed) == list(game.actions)
    assert len(packed) == len(game.actions) + len(game.actions[128:])
