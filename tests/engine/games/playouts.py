"""Seeded random games of every game, at every table size and in each variant."""

import random
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module

import pytest

from engine import kit
from engine.chance import SeededChance
from engine.games import GAMES

LONGEST_GAME = 20_000  # decisions


@dataclass(frozen=True)
class Table:
    name: str
    players: int
    variant: tuple = ()  # one option's name, and a value that is not its default
    short: bool = False

    @property
    def game(self):
        return GAMES[self.name]

    @property
    def options(self):
        given = short_options(self.game) if self.short else {}
        return self.game.resolve_options(given | dict([self.variant] if self.variant else []))

    def start(self, chance):
        return self.game.start(self.players, self.options, chance)

    def __str__(self):
        return "-".join(map(str, (self.name, self.players, *self.variant[:1])))


def tables_of(game):
    variants = [
        (),
        *((o.name, value) for o in game.options for value in o.menu if value != o.default),
    ]
    return [
        Table(game.name, players, variant, short=True)
        for players in game.seats
        for variant in variants
    ]


def short_options(game):
    """A game that is long by default names quicker options, as `SHORT` in its folder here."""
    return getattr(import_module(f"tests.engine.games.{game.name}"), "SHORT", {})


def pinned(game):
    """What may never change about a game, from its own folder here."""
    return import_module(f"tests.engine.games.{game.name}.pinned")


def _case(table):
    """The quick run keeps each variant at its smallest and largest table."""
    is_extreme = table.players in (table.game.seats[0], table.game.seats[-1])
    return pytest.param(table, id=str(table), marks=() if is_extreme else pytest.mark.slow)


def is_on_the_kit(game):
    return issubclass(game.state, kit.Rules)


# The kit keeps the secrets of its games and handles their events, and is tested for that itself.
HAND_MADE = {name: game for name, game in GAMES.items() if not is_on_the_kit(game)}

every_hand_made_game = pytest.mark.parametrize("game", HAND_MADE.values(), ids=HAND_MADE)
every_hand_made_table = pytest.mark.parametrize(
    "table", [_case(table) for game in HAND_MADE.values() for table in tables_of(game)]
)
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
every_table = pytest.mark.parametrize(
    "table", [_case(table) for game in GAMES.values() for table in tables_of(game)]
)


@dataclass(frozen=True)
class Shuffle:
    cards: list


@dataclass(frozen=True)
class Move:
    seat: int
    action: object


@dataclass
class History:
    """A game up to some decision."""

    table: Table
    seed: str
    script: list = field(default_factory=list)  # each Shuffle and Move, in order
    events: list = field(default_factory=list)  # with nothing hidden

    @property
    def shuffles(self):
        return [entry.cards for entry in self.script if isinstance(entry, Shuffle)]

    @property
    def actions(self):
        return [entry.action for entry in self.script if isinstance(entry, Move)]

    def start(self):
        return self.table.start(SeededChance(self.seed))

    def positions(self):
        """One new state, yielded before each move and at the end."""
        state = self.start()
        for action in self.actions:
            yield state
            state.apply(action)
        yield state

    def until(self, moves):
        actions = iter(self.actions[:moves])
        return record(self.table, self.seed, lambda state: next(actions, None))


@cache
def playout(table, number=0):
    """Odd numbers pick a kind of action first, so that kinds with few actions get their share."""
    rng = random.Random(f"{table} {number}")

    def choose(state):
        legal = state.legal()
        if number % 2:
            kind = rng.choice(sorted({action.kind for action in legal}))
            legal = [action for action in legal if action.kind == kind]
        return rng.choice(legal)

    return record(table, f"{table} {number}", choose)


def playouts(table, decisions):
    """Whole games, at least two, until they hold so many decisions."""
    games = [playout(table, 0), playout(table, 1)]
    while sum(len(history.actions) for history in games) < decisions:
        games.append(playout(table, len(games)))
    return games


def record(table, seed, choose):
    history = History(table, seed)

    class Recorded(SeededChance):
        def shuffle(self, cards, *label):
            shuffled = super().shuffle(cards, *label)
            history.script.append(Shuffle(shuffled.copy()))
            return shuffled

    state = table.start(Recorded(seed))
    while state.to_move is not None and (action := choose(state)) is not None:
        assert len(history.script) < LONGEST_GAME, "the game does not end"
        history.script.append(Move(state.to_move, action))
        state.apply(action)
    history.events = state.events
    return history
