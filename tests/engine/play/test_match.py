from collections import Counter

import pytest

from engine.chance import SeededChance
from engine.errors import ArenaError
from engine.play.match import deal_seed, seat_order
from engine.play.record import unpack_moves
from tests.engine.games.players import FakeRunner, new_match


def test_deal_seeds_and_seat_orders_are_pinned():
    assert deal_seed("seed", 3) == "5c63f1ae8aaed0a95ab07ca94e293719"
    assert [seat_order("seed", 2, rotation) for rotation in (0, 1)] == [(0, 1), (1, 0)]
    assert [seat_order("seed", 3, rotation) for rotation in (0, 1)] == [(0, 2, 1), (1, 0, 2)]
    assert seat_order("seed", 8, 1) == (7, 0, 2, 6, 3, 1, 5, 4)


@pytest.mark.parametrize("players", range(2, 9))
def test_in_a_deal_every_bot_has_every_seat_once(players):
    orders = [seat_order("seed", players, rotation) for rotation in range(players)]
    for line in (*orders, *zip(*orders, strict=True)):
        assert sorted(line) == list(range(players))


def test_over_many_deals_each_bot_follows_each_other_equally_often():
    orders = [seat_order(deal_seed("seed", deal), 4, 0) for deal in range(900)]
    pairs = Counter((order[seat - 1], order[seat]) for order in orders for seat in range(4))
    assert len(pairs) == 12
    assert all(243 < count < 357 for count in pairs.values())  # 300, within 4 deviations


def test_in_a_deal_each_bot_gets_each_seat_s_cards_and_the_next_deal_has_others():
    runner = FakeRunner()
    records = list(new_match("expoker", "abc").play(runner, [0, 1]))
    assert [(r.deal, r.rotation) for r in records] == [(d, r) for d in (0, 1) for r in range(3)]
    hands = Counter()
    for name, seating, player in runner.seated:
        _, events, _ = player.asked[0]
        hands[name, events[seating.seat].cards] += 1
    assert len({cards for _, cards in hands}) == 6
    assert list(hands.values()) == [1] * 18


def test_a_record_says_who_sat_where():
    runner = FakeRunner()
    records = list(new_match("expoker", "abcd").play(runner, [0, 1]))
    recorded = [(seat, "abcd"[bot]) for r in records for seat, bot in enumerate(r.positions)]
    assert recorded == [(seating.seat, name) for name, seating, _ in runner.seated]


def test_a_deal_is_the_same_alone_or_after_others_and_differs_with_the_seed():
    def records(deals, seed="seed"):
        return list(new_match("skyjo", seed=seed).play(FakeRunner(), deals))

    assert records([0, 1, 2])[4:] == records([2])
    assert records([2], "other") != records([2])


def test_a_fault_costs_the_rank_but_the_scores_stay_as_played():
    match = new_match("skyjo", "abc")
    records = list(match.play(FakeRunner(b=(2, "memory")), range(3)))
    would_have_won = 0
    for record in records:
        seat = record.seat_of(1)
        assert record.faults == ((2 * seat + 2, seat, "memory"),)
        assert record.ranks[seat] == 3
        state = match.game.start(3, match.options, SeededChance(deal_seed("seed", record.deal)))
        for action in unpack_moves(match.game, record.moves):
            state.apply(action)
        assert (state.to_move, state.scores()) == (None, record.scores)
        would_have_won += state.ranks()[seat] == 1
    assert would_have_won


def test_each_bot_s_console_gets_its_own_output_and_faults_by_game():
    match = new_match("skyjo")
    list(match.play(FakeRunner(b=(1, "crash")), [0]))
    a, b = ([(e.game, e.move, e.text) for e in bot.console.entries()] for bot in match.entrants)
    assert a == [(1, 1, "a in seat 0"), (2, 1, "a in seat 1")]
    assert b == [
        (1, 1, "b in seat 1"),
        (1, 3, "a private cause\n"),
        (2, 1, "b in seat 0"),
        (2, 1, "a private cause\n"),
    ]


def test_each_bot_s_most_cpu_time_in_one_game_is_kept():
    match, runner = new_match("expoker"), FakeRunner()
    list(match.play(runner, range(3)))
    for entrant in match.entrants:
        used = [p.cpu_seconds for name, _, p in runner.seated if name == entrant.bundle.entry]
        assert entrant.most_cpu_seconds == max(used)


def test_every_player_is_closed_before_its_game_is_reported():
    runner = FakeRunner()
    next(new_match("expoker").play(runner, [0]))
    assert [player.closed for _, _, player in runner.seated] == [True, True]


def test_players_already_seated_are_closed_when_the_arena_fails():
    class Full(FakeRunner):
        def seat(self, bundle, seating, limits, console):
            if seating.seat == 2:
                raise ArenaError("no more processes")
            return super().seat(bundle, seating, limits, console)

    runner = Full()
    with pytest.raises(ArenaError):
        list(new_match("expoker", "abc").play(runner, [0]))
    assert [player.closed for _, _, player in runner.seated] == [True, True]
