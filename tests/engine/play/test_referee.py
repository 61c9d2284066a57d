from collections import Counter

import pytest

from engine.chance import SeededChance
from engine.errors import ArenaError
from engine.game import IllegalActionError
from engine.games import GAMES, find_game
from engine.games.skyjo import Draw
from engine.play.referee import Referee, final_ranks
from tests.engine.games.expoker.table import begun
from tests.engine.games.players import FakePlayer
from tests.engine.games.skyjo.table import grid, opened, turn_up


def referee_of(name="skyjo", players=2, seed="seed", rotation=0, **options):
    game = find_game(name)
    return Referee(game, game.resolve_options(options), players, seed, rotation)


def played(*players, **table):
    referee = referee_of(players=len(players), **table)
    referee.play(players)
    return referee


@pytest.mark.parametrize("name", GAMES)
def test_a_player_gets_the_move_number_and_its_own_view_s_events_and_choices(name):
    players = [FakePlayer(seed) for seed in "abc"]
    referee = played(*players, name=name)
    state = referee.game.start(3, referee.options, SeededChance("seed"))
    due = [[], [], []]
    for move, action in enumerate(referee.moves, start=1):
        view = state.view(state.to_move)
        due[view.seat].append((move, view.events, view.legal))
        state.apply(action)
    assert [player.asked for player in players] == due
    assert (state.to_move, referee.faults) == (None, {})


@pytest.mark.parametrize("reason", ["crash", "illegal", "time", "memory"])
def test_a_faulted_player_is_closed_at_once_and_a_stand_in_plays_on(reason):
    sound, failing = FakePlayer(), FakePlayer(fails_at=2, reason=reason)
    referee = played(sound, failing)
    ((seat, (move, fault)),) = referee.faults.items()
    assert (seat, move, fault.reason) == (1, 4, reason)
    assert (len(failing.asked), failing.closed, sound.closed) == (2, True, False)
    assert referee.state.to_move is None


def test_a_failure_of_the_arena_is_nobody_s_fault():
    class Broken(FakePlayer):
        def choose(self, move, events, legal):
            raise ArenaError("no sandbox")

    referee = referee_of()
    with pytest.raises(ArenaError):
        referee.play([FakePlayer(), Broken()])
    assert referee.faults == {}


@pytest.mark.parametrize(
    ("faulted", "ranks"),
    [
        ([], (1, 2, 2, 4)),
        ([0], (4, 1, 1, 3)),
        ([1], (1, 4, 2, 3)),
        ([3], (1, 2, 2, 4)),
        ([0, 2], (3, 1, 3, 2)),
        ([0, 1, 2], (2, 2, 2, 1)),
        ([0, 1, 2, 3], (1, 1, 1, 1)),
    ],
)
def test_faulted_seats_share_last_place_and_the_others_rank_among_themselves(faulted, ranks):
    lowest_wins = opened(grid(2), grid(4), grid(4), grid(12), max_rounds=1, max_turns=1)
    turn_up(lowest_wins, 4)
    highest_wins = begun("10S AS KS", "2S 5S KC", "3S 4S KH", "2H AH KD")
    assert final_ranks(lowest_wins, faulted) == final_ranks(highest_wins, faulted) == ranks


def stand_ins(**table):
    return played(FakePlayer(fails_at=1), FakePlayer(fails_at=1), **table).moves


def test_the_stand_in_repeats_from_the_seed_and_rotation():
    assert stand_ins() == stand_ins()
    assert stand_ins()[:4] != stand_ins(seed="other")[:4]
    assert stand_ins()[:4] != stand_ins(rotation=1)[:4]


def test_the_stand_in_is_uniform_over_the_legal_actions_and_independent_between_seats():
    openings = [stand_ins(seed=str(n), max_rounds=1, max_turns=1) for n in range(1200)]
    counts = Counter(moves[0].slot for moves in openings)
    assert set(counts) == set(range(12))
    assert all(60 < count < 140 for count in counts.values())  # 100, within 4 deviations
    assert 60 < sum(moves[0] == moves[2] for moves in openings) < 140


def test_the_stand_in_chooses_afresh_at_each_move():
    assert len({action for action in stand_ins() if action.kind == "take"}) == 12


@pytest.mark.parametrize("name", GAMES)
def test_a_game_resumes_from_its_stored_moves(name):
    whole = played(FakePlayer("a"), FakePlayer("b"), name=name)
    half = len(whole.moves) // 2
    resumed, players = referee_of(name), [FakePlayer("a"), FakePlayer("b")]
    for action in whole.moves[:half]:
        resumed.apply(action)
    resumed.play(players)
    assert (resumed.moves, resumed.state.scores()) == (whole.moves, whole.state.scores())
    assert min(move for player in players for move, _, _ in player.asked) == half + 1


def test_a_refused_move_is_not_stored():
    referee = referee_of()
    with pytest.raises(IllegalActionError):
        referee.apply(Draw())
    assert referee.moves == []


def test_round_3_is_dealt_the_same_whatever_happened_in_round_2():
    def at_round_3(choose):
        state = referee_of(players=8, end_score=1000).state
        reshuffled = False
        while state.round < 3:
            state.apply(choose(state.legal()))
            reshuffled |= any(event.kind == "reshuffled" for event in state.view(0).events)
        return reshuffled, state.all_cards()

    always_drawing = at_round_3(lambda legal: legal[0] if Draw() in legal else legal[-1])
    never_drawing = at_round_3(lambda legal: legal[-1])
    assert (always_drawing[0], never_drawing[0]) == (True, False)
    assert always_drawing[1] == never_drawing[1]


def test_each_seat_of_each_game_has_its_own_seed_which_is_not_the_deal_s():
    seatings = [
        referee_of(seed=seed, rotation=rotation).seating(seat)
        for seed in ("seed", "other")
        for rotation in (0, 1)
        for seat in (0, 1)
    ]
    assert len({seating.seed for seating in seatings} - {"seed", "other"}) == 8
    seating = seatings[3]
    assert (seating.game, seating.rules, seating.players, seating.seat) == ("skyjo", 1, 2, 1)
    assert seating.seed == "79c378ef8f0deae9b9b90b8ad32de282"
