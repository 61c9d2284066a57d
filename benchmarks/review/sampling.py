"""What sampling can tell in the games that have no expert's valuation, and how long it takes."""

import time

from bots import starter
from engine.games import find_game
from tests.review.planting import Played

GAMES = {"kuhn_poker": 1, "goofspiel": 0.1, "hearts": 0.01}  # with each one's share of the games


def report(games):
    for name, share in GAMES.items():
        played = [_starters_game(name, f"measure {n}") for n in range(max(1, int(games * share)))]
        began = time.process_time()
        reviews = [each.review() for each in played]
        seconds = time.process_time() - began
        decisions = sum(review.decisions for review in reviews)
        unclear = sum(review.unclear for review in reviews) / decisions
        mistakes = sum(len(review.mistakes) for review in reviews) / decisions
        print(
            f"{name}: {decisions} decisions, {mistakes:.0%} mistakes, {unclear:.0%} unclear, "
            f"{seconds / decisions * 1000:.0f} ms each, {seconds / len(played):.2f} s a game",
            flush=True,
        )


def _starters_game(name, seed):
    game, bot = find_game(name), {}
    exec(starter(name), bot)
    played = Played(game, game.seats[0], game.resolve_options({}), seed, [])
    state = played.start()
    while state.to_move is not None:
        played.actions.append(bot["act"](state.view(state.to_move)))
        state.apply(played.actions[-1])
    return played
