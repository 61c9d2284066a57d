"""Pictures of every game, at its smallest and largest table."""

import random

import pytest

from engine.chance import SeededChance
from engine.errors import InputError
from engine.games import GAMES
from engine.log.frames import MOST_MOVES, animate
from tests.engine.games.playouts import short_options

TABLES = [(game, seats) for game in GAMES.values() for seats in (game.seats[0], game.seats[-1])]
every_table = pytest.mark.parametrize(
    ("game", "seats"), TABLES, ids=[f"{game.name}-{seats}" for game, seats in TABLES]
)


def states(game, seats, seed="1"):
    """A random game at each decision, with the action then taken."""
    state, rng = (
        game.start(seats, game.resolve_options(short_options(game)), SeededChance(seed)),
        random.Random(seed),
    )
    while state.to_move is not None:
        action = rng.choice(state.legal())
        yield state, action
        state.apply(action)


def animated(game, seats, actions, seat, faults=()):
    names = [f"bot{number}" for number in range(seats)]
    moves = [(action, dict(faults).get(move)) for move, action in enumerate(actions, start=1)]
    options = game.resolve_options(short_options(game))
    return animate(game, options, SeededChance("1"), names, moves, seat=seat)


@every_table
def test_each_move_has_a_frame_and_a_sentence(game, seats):
    moves = [action for _, action in states(game, seats)]
    shown = animated(game, seats, moves, None, faults={3: "time"})
    assert [frame.move for frame in shown.frames if frame.actor is not None] == list(
        range(1, len(moves) + 1)
    )
    assert all(frame.said for frame in shown.frames)
    assert [frame.move for frame in shown.frames if "fault (time)" in frame.said[0]] == [3]
    in_seats = [card for area in shown.areas if area.seat is not None for card in area.cards]
    assert "down" not in {card.look for card in in_seats}


@every_table
def test_a_seats_animation_shows_its_view_and_nothing_more(game, seats):
    names, seat = [f"bot{number}" for number in range(seats)], 1
    played = [(game.draw(s.view(seat), None, names), action) for s, action in states(game, seats)]
    shown = animated(game, seats, [action for _, action in played], seat)
    by_move = {frame.move: [shown.areas[place] for place in frame.areas] for frame in shown.frames}
    assert [by_move[move] for move in range(len(played))] == [picture for picture, _ in played]
    assert not any(card.secret for area in shown.areas for card in area.cards)


def test_sentences_keep_another_seats_secrets():
    game = GAMES["expoker"]
    assert animated(game, 2, [], 1).frames[0].said[0] == "bot0 is dealt three cards."
    assert "three cards" not in " ".join(animated(game, 2, [], None).frames[0].said)


def test_a_skyjo_round_is_seen_face_up_before_the_next_is_dealt():
    game = GAMES["skyjo"]
    shown = animated(game, 2, [action for _, action in states(game, 2)], 0)
    last = [frame for frame in shown.frames if frame.round == 1][-1]
    grids = [shown.areas[place] for place in last.areas[-2:]]
    assert "down" not in {card.look for grid in grids for card in grid.cards}
    assert last.said[-1].startswith("Round 1 scores")


@every_table
def test_every_legal_action_can_be_picked_on_the_picture(game, seats):
    names = [f"bot{number}" for number in range(seats)]
    for state, _ in states(game, seats):
        view = state.view(state.to_move)
        keys = {card.key for area in game.draw(view, None, names) for card in area.cards}
        choices = [game.offer(action, names) for action in view.legal]
        assert game.prompt(view)
        assert len({choice.label for choice in choices}) == len(choices)
        assert {key for choice in choices for key in choice.clicks} <= keys
        for choice in choices:
            if choice.clicks and not choice.confirm:  # then the clicks alone must single it out
                rivals = [c for c in choices if c.clicks[: len(choice.clicks)] == choice.clicks]
                assert rivals == [choice]


def test_a_game_too_long_to_draw_is_refused():
    with pytest.raises(InputError, match="12,000 moves"):
        animated(GAMES["skyjo"], 2, [None] * (MOST_MOVES + 1), None)
