"""Each bug is caught under the right rule, at its line, and again by its seed alone."""

import pytest

from arena.cli.workbench.designing.check_game import bots_of
from engine.conformance.suite import Request, Suite
from tests.engine.conformance.planting import plant as plant

DRAW = "self.move(self.deck, self.hands[seat])"
DISCARD = "self.move(self.hands[seat], self.discards, action.card, quiet=True)"
TURN_UP = "self.move(self.deck, self.discards)"
ASK = "self.ask(seat, self.discard)"
HANDS = "hands = kit.per_seat(kit.Hand())"
CHOICES = "return [Discard(card) for card in self.hands[seat]]"
GAME = "GAME = kit.game(Rules)"
SHOW = "self.show(hand)"


def after(line, *more, depth=2):
    return {line: ("\n" + "    " * depth).join([line, *more])}


def importing(statement):
    return {"from engine import kit": f"{statement}\nfrom engine import kit"}


def display(*lines):
    body = "\n    ".join(lines)
    return {GAME: f"class Shown(kit.Display):\n    {body}\nGAME = kit.game(Rules, display=Shown)"}


VARIABLE = after(HANDS, "best = kit.per_seat(0)", depth=1)
STASH = importing("TOP = []") | after(DISCARD, "TOP[:] = self.deck[-1:]")

# By name: the rule, words of the message or of the blamed line, and the edits.
ON_THE_KIT = {
    "a drawn card in a sentence": (
        "secrets",
        'self.say(f"Drew {card}.")',
        {DRAW: f'card = {DRAW}\n            self.say(f"Drew {{card}}.")'},
    ),
    "the deck's bottom in a sentence of the deal": (
        "secrets",
        "self.say(self.deck[0])",
        after(TURN_UP, "self.say(self.deck[0])"),
    ),
    "a sentence only for some hands": (
        "secrets",
        'self.say("Good!")',
        after(DISCARD, "if value(self.hands[seat]) > 20:", '    self.say("Good!")'),
    ),
    "a hand's worth in a variable": (
        "secrets",
        "self.best[seat] =",
        VARIABLE | after(DISCARD, "self.best[seat] = value(self.hands[seat])"),
    ),
    "a running score": (
        "secrets",
        "variable totals",
        after(DISCARD, "self.totals[seat] = value(self.hands[seat])"),
    ),
    "a card in an argument": (
        "secrets",
        "self.hands[seat][0])",
        {
            ASK: "self.ask(seat, self.discard, self.hands[seat][0])",
            "def discardable(self, seat)": "def discardable(self, seat, lowest)",
            "def discard(self, seat, action)": "def discard(self, seat, action, lowest)",
        },
    ),
    "choices that depend on the deck": (
        "secrets",
        "def discardable",
        {CHOICES: f"{CHOICES}[: 1 + kit.rank(self.deck[0]) % 4]"},
    ),
    "a secret choice in a sentence": (
        "secrets",
        "secret choice",
        after(HANDS, "aside = kit.Pile()", depth=1)
        | {"discardable)": "discardable, secret=True)"}
        | {DISCARD: "self.move(self.hands[seat], self.aside, action.card); self.say(action.card)"}
        | {"[Draw(), Take()])": "[Draw()])"},
    ),
    "a card in the picture": (
        "secrets",
        "from the picture",
        STASH | display("def note(self, view, seat): return str(TOP)"),
    ),
    "a card in the features": (
        "secrets",
        "from the features",
        STASH | {GAME: "GAME = kit.game(Rules, features=lambda v: [sum(map(kit.rank, TOP))])"},
    ),
    "a lost card": ("cards", "_cards.pop()", after(DISCARD, "self.deck._cards.pop()")),
    "no last round": ("ends", "", {"if self.round < self.rounds:": "if True:"}),
    "turns for ever between stubborn bots": (
        "ends",
        "",
        after(ASK, "if action == Take(): self.ask(seat, self.pick_up)"),
    ),
    "a step that never returns": ("ends", "while True", after(DISCARD, "while True: pass")),
    "random": (
        "repeats",
        "random.randrange",
        importing("import random") | {"self.round - 1": "random.randrange(self.players)"},
    ),
    "a generator of its own": (
        "repeats",
        "the second time",
        importing("import random") | after(DISCARD, "self.say(random.Random().random())"),
    ),
    "the clock": (
        "repeats",
        "int(time())",
        importing("from time import time") | {"self.round - 1": "int(time()) // 86400"},
    ),
    "the date": (
        "repeats",
        "the clock",
        importing("from datetime import datetime") | {"self.round - 1": "datetime.now().year"},
    ),
    "a count that outlives the game": (
        "repeats",
        "the second time",
        importing("SEEN = []") | after(TURN_UP, "SEEN.append(1); self.say(len(SEEN))"),
    ),
    "a deck that runs out at a large table": (
        "runs",
        DRAW,
        {"self.refill(self.deck, self.discards)": "pass", "kit.option(4,": "kit.option(9,"},
    ),
    "a card with no face": (
        "display",
        "KeyError",
        display("def face(self, card): return {'H': 'red'}[card[-1]], card"),
    ),
    "a colour that no browser has": (
        "display",
        "pink",
        display("def face(self, card): return 'pink', card"),
    ),
    "a click on nothing": (
        "display",
        "not in the picture",
        display("def clicks(self, view, action): return ['stock']"),
    ),
    "two buttons alike": (
        "display",
        "cannot tell",
        display("def label(self, action, names): return 'Go'"),
    ),
    "a score whose parts do not add up": (
        "display",
        "must add up",
        display("def explain(self, view, seat, names): return [('Luck', 1000)]"),
    ),
    "features that grow": (
        "features",
        "and now",
        {GAME: "GAME = kit.game(Rules, features=lambda view: [0.0] * len(view.hand))"},
    ),
}

LAY = "self.table.append(action.card)"
NEXT_CARD = {
    "    card: str\n\n\nclass View": "    card: str\n    next: str\n\n\nclass View",
    "Played(seat, action.card)": "Played(seat, action.card, self.deck[-1])",
}
# A sampler that keeps the seat's events as they were, so that its view cannot but agree.
COPYING = after(
    "    state.apply(Play(card))", "state._events[state.players :] = events[state.players :]"
)
BY_HAND = {
    "an event that hides nothing": ("secrets", "class Dealt", {"def seen_by": "def unused"}),
    "an event that hides from only some": (
        "secrets",
        "seen_by",
        {"self if seat == self.seat": "self if seat >= self.seat"},
    ),
    "a field that shows the deck": ("secrets", "class Played", NEXT_CARD),
    "such a field, with a sampler that copies": ("secrets", "another deal", NEXT_CARD | COPYING),
    "a view that is made from the state": (
        "secrets",
        "def view(self, seat)",
        {
            "    def scores(self):": "    def view(self, seat):\n"
            "        view = super().view(seat)\n"
            "        view.table += tuple(self.deck[-1:])\n"
            "        return view\n\n"
            "    def scores(self):"
        },
    ),
    "a lost card": ("cards", "self.deck.pop()", after(LAY, "self.deck.pop()")),
    "a card lost in the deal": ("cards", "The deal loses", {'"deal"), []': '"deal")[1:], []'}),
    "a copied card": ("cards", "makes", {"self.hands[seat].remove(action.card)": "pass"}),
    "a seat that cannot move": ("ends", "cannot", {"self.to_move += 1": "pass"}),
    "a score that is no number": ("ends", "whole number", {"*map(DECK.index,": "*map(str,"}),
    "a shuffle from random": (
        "repeats",
        ".sample(DECK, 8)",
        {'chance.shuffle(DECK, "deal")': '__import__("random").sample(DECK, 8)'},
    ),
    "a clone that shares": (
        "clones",
        "table",
        {"        self.table = self.table.copy()\n": ""},
    ),
    "a view that shares": ("views", "view.hand", {"list(self.hand), self": "self.hand, self"}),
    "an event that bots cannot read": (
        "views",
        "Expected `int`",
        {"    card: str\n\n\nclass View": "    card: int\n\n\nclass View"},
    ),
    "an action that is not listed": ("actions", "not in ACTIONS", {"Play, DECK)": "Play, 'abc')"}),
    "a sample that forgets the seat's hand": (
        "samples",
        "where the seat saw",
        {"list(own) if": "sorted(own) if"},
    ),
    "a sample from random": (
        "samples",
        "Equal generators",
        {"rng.shuffle": "__import__('random').shuffle"},
    ),
    "an event with no sentence": (
        "display",
        "AttributeError",
        {"{event.kind}.": "{names[event.seat]}."},
    ),
    "a log that cannot hold its cards": (
        "replays",
        "shuffle",
        {'chance.shuffle(DECK, "deal")': '[DECK[int(i)] for i in chance.shuffle(HALVES, "d")]'}
        | {"class Play(": "HALVES = [i + 0.5 for i in range(8)]\nclass Play("},
    ),
}

# Rules that tell of cards, and are right to.
SOUND = {
    "a showdown that shows no hand": {SHOW: 'self.say(f"It is worth {value(hand)}.")'},
    "a sentence, and then the card": after(
        DISCARD, "self.say(self.hands[seat][0])", "self.show(self.hands[seat], self.hands[seat][0])"
    ),
    "a question that is answered by ruling out": after(
        DISCARD,
        "if aces := [card for card in self.hands[seat] if kit.rank(card) == 14]:",
        "    self.show(self.hands[seat], aces[0])",
        "else:",
        "    self.say('No ace.')",
        "    self.rule_out(self.hands[seat], ['AC', 'AD', 'AH', 'AS'])",
    ),
    "a peek that the choices then use": {
        ASK: f"self.show(self.deck.at(0), to=seat); {ASK}",
        CHOICES: f"{CHOICES}[: 1 + kit.rank(self.deck[0]) % 4]",
    },
}


def finding(**request):
    return Suite(Request("planted", cpu_seconds=0.4, **request)).run().finding


@pytest.mark.slow
@pytest.mark.parametrize(
    ("by_hand", "rule", "words", "edits"),
    [
        pytest.param(bugs is BY_HAND, *bug, id=f"{'hand' if bugs is BY_HAND else 'kit'}: {name}")
        for bugs in (ON_THE_KIT, BY_HAND)
        for name, bug in bugs.items()
    ],
)
def test_a_bug_is_caught(plant, by_hand, rule, words, edits):
    plant(edits, by_hand)
    found = finding(players=6) if rule == "runs" else finding()
    assert found.rule == rule, found
    assert words in f"{found.problem} {found.line}"
    assert finding(**vars(found.case)).rule == rule


@pytest.mark.slow
def test_the_game_by_hand_is_sound(plant):
    plant({}, by_hand=True)
    assert finding(bots=bots_of("planted")) is None


@pytest.mark.parametrize("edits", SOUND.values(), ids=SOUND)
def test_a_game_may_rightly_tell_of_cards(plant, edits):
    plant(edits)
    assert finding(players=3, variant={"rounds": 2, "turns": 2}, seed="1") is None


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ({"import Discard,": "import Dscard,"}, "starter.py, line 3"),
        ({"return Take() if": "return Discard('AS') if"}, "illegal"),
    ],
)
def test_a_broken_starter_is_caught(plant, edits, words):
    plant(edits, file="starter.py")
    found = finding(bots=bots_of("planted"), variant={"rounds": 1}, seed="1")
    assert (found.rule, words in found.problem) == ("bots", True), found
