"""A folder of games for one test, and a small game to put in it."""

from contextlib import contextmanager

import pytest

from engine.games._loading import forget_games

HIGH_CARD = '''\
from engine import kit


class Play(kit.Action):
    card: int


class HighCard(kit.Rules):
    """Each seat plays one card, and scores it."""

    seats = range(2, 5)
    actions = kit.every(Play, range(1, 13))
    deck = kit.Pile(range(1, 13))
    table = kit.Row()
    hands = kit.per_seat(kit.Hand())

    def start(self):
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, 3)
        for seat in self.in_turn(0):
            self.ask(seat, self.play)

    def playable(self, seat):
        return [Play(card) for card in self.hands[seat]]

    @kit.decision("Play a card.", playable)
    def play(self, seat, action):
        points = self.move(self.hands[seat], self.table, action.card)
        self.totals[seat] += points


GAME = kit.game(HighCard)
'''
HIGHEST = "def act(view):\n    return max(view.legal, key=lambda play: play.card)\n"

SCORING = "self.totals[seat] += points"
OTHER_SCORING = SCORING, "self.totals[seat] -= points"
VERSION_2 = "    seats =", "    version = 2\n    seats ="


def for_seats(seats):
    return "seats = range(2, 5)", f"seats = {seats}"


class GamesFolder:
    """The folder that ARENA_GAMES names. After each change, this process looks at it afresh."""

    def __init__(self, path):
        self.path = path

    def add(self, name="high_card", *edits, files=None):
        """Writes the game, with each (old, new) of `edits` made to it."""
        source = HIGH_CARD
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        for file, text in {"game.py": source, **(files or {})}.items():
            (self.path / name / file).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name / file).write_text(text, "utf-8")
        forget_games()

    @contextmanager
    def without(self, name="high_card"):
        (self.path / name).rename(self.path / "_away")
        forget_games()
        yield
        (self.path / "_away").rename(self.path / name)
        forget_games()


@pytest.fixture
def games(tmp_path, monkeypatch):
    (tmp_path / "games").mkdir()
    monkeypatch.setenv("ARENA_GAMES", str(tmp_path / "games"))
    forget_games()
    yield GamesFolder(tmp_path / "games")
    monkeypatch.delenv("ARENA_GAMES")
    forget_games()
