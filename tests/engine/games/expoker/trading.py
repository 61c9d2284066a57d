"""Games in which the seats other than 0 trade with each other as often as they can."""

import random
from functools import cache
from itertools import count

from engine.chance import SeededChance
from engine.games.expoker import DECK, rank
from tests.engine.games.playouts import Table, record


@cache
def trading_game(players, number):
    """Even numbers hoard cards, which leaves more in doubt. Odd ones keep their hands small."""
    rng = random.Random(f"trading {players} {number}")
    table = Table("expoker", players)
    seeds = (f"trading {players} {number} {attempt}" for attempt in count())
    seed = next(seed for seed in seeds if _queens_dealt(seed, players) >= 2)

    def eagerness(action, state):
        # A Queen that is left on the table is lost, so it is played early and then fetched back.
        may_trade = state.to_move != 0 and bool(state._waiting)
        match action.kind:
            case "swap" if rank(action.card) == "Q":
                return 5 + (rank(action.table_card) == "Q") if may_trade else -1
            case "swap" if rank(action.table_card) == "Q":
                return 4 if rank(action.card) != "J" else -1
            case "trade":
                return action.partner != 0
            case "give":
                return (rank(action.card) == "Q") == (state.to_move == 0)
            case "bid":
                return 3
            case "capture":
                return 2 if number % 2 == 0 else 0
            case "swap":
                return 1
            case "discard" if action.card == "JOKER":
                return 1
        return 0

    def choose(state):
        return max(state.legal(), key=lambda action: eagerness(action, state) + rng.random())

    return record(table, seed, choose)


def _queens_dealt(seed, players):
    return [
        rank(card) for card in SeededChance(seed).shuffle(DECK, "hands")[3 : 3 * players]
    ].count("Q")


def hidden_trades(history):
    return sum(e.kind == "traded" and 0 not in (e.seat, e.partner) for e in history.events)
