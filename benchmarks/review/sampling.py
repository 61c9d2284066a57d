"""What sampling can tell in the games that have no expert's valuation, and how long it takes."""

import time

from bots import starter
from engine.games import find_game
from tests.review.planting import Played, planted_games

AT_RANDOM = {"kuhn_poker": 1, "goofspiel": 0.05, "hearts": 0.005}  # each one's share of the games
A_TURN_AHEAD = {"skyjo_action": {"max_rounds": 1}, "allegra": {"rounds": 1}}


def report(games):
    for name, options in A_TURN_AHEAD.items():
        played = list(planted_games(name, "steady", games // 12, options=options, seed="measure"))
        reviews = _measure(f"One round of {name}, by steady", played)
        found = sum(
            each.blunder in [mistake.move for mistake in review.costliest(3)]
            for each, review in zip(played, reviews, strict=True)
        )
        print(f"  {found} of {len(played)} planted blunders are among the three costliest")
    for name, share in AT_RANDOM.items():
        played = [_starters_game(name, f"measure {n}") for n in range(max(1, int(games * share)))]
        _measure(f"{name}, by its starter", played)


def _measure(title, played):
    began = time.process_time()
    reviews = [each.review() for each in played]
    seconds = time.process_time() - began
    decisions = sum(review.decisions for review in reviews)
    unclear = sum(review.unclear for review in reviews) / decisions
    mistakes = sum(len(review.mistakes) for review in reviews) / decisions
    print(
        f"{title}: {decisions} decisions, {mistakes:.0%} mistakes, {unclear:.0%} unclear, "
        f"{seconds / decisions * 1000:.0f} ms each, {seconds / len(played):.2f} s a game",
        flush=True,
    )
    return reviews


def _starters_game(name, seed):
    game, bot = find_game(name), {}
    exec(starter(name), bot)
    played = Played(game, game.seats[0], game.resolve_options({}), seed, [])
    state = played.start()
    while state.to_move is not None:
        played.actions.append(bot["act"](state.view(state.to_move)))
        state.apply(played.actions[-1])
    return played
