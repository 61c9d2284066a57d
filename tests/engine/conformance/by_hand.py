"""A small game without the kit: each seat gets two cards and plays one, and the rest stay secret.

The tests copy this file as a plug-in's `game.py`, and plant bugs in it.
"""

from engine import game
from engine.picture import Area, Card, Choice

DECK = ("a", "b", "c", "d", "e", "f", "g", "h")


class Play(game.Action):
    card: str


class Dealt(game.Event):
    seat: int
    cards: tuple[str, ...] | None

    def seen_by(self, seat):
        return self if seat == self.seat else Dealt(self.seat, None)


class Played(game.Event):
    seat: int
    card: str


class View(game.View):
    hand: list[str]
    table: tuple[str, ...]


class Observer(game.Observer):
    hand, table = [], ()

    def see_all(self, events):
        self.seen += events
        for event in events:
            if type(event) is Dealt and event.seat == self.seat:
                self.hand = list(event.cards)
            elif type(event) is Played:
                self.table += (event.card,)
                self.hand = [card for card in self.hand if card != event.card]

    def view(self, events, time_left, to_move):
        legal = tuple(map(Play, self.hand)) if to_move else ()
        common = self.seat, self.players, self.options.copy(), 1, time_left, legal, events
        return View(*common, list(self.hand), self.table, _history=self._history(events, time_left))

    def copy_containers(self):
        pass


class State(game.State):
    lowest_wins = False
    observer_class = Observer

    def __init__(self, players, options, chance):
        super().__init__(players, options, chance)
        self.deck, self.table = chance.shuffle(DECK, "deal"), []
        self.hands = [[self.deck.pop(), self.deck.pop()] for _ in range(players)]
        self._events += [Dealt(seat, tuple(hand)) for seat, hand in enumerate(self.hands)]

    def scores(self):
        return (*map(DECK.index, self.table), *[0] * (self.players - len(self.table)))

    def list_legal(self, seat):
        return tuple(map(Play, self.hands[seat]))

    def apply(self, action):
        seat, action = self._accept(action)
        self.hands[seat].remove(action.card)
        self.table.append(action.card)
        self._events.append(Played(seat, action.card))
        self.to_move += 1
        if self.to_move == self.players:
            self._end_game()

    def copy_containers(self):
        self.hands = [hand.copy() for hand in self.hands]
        self.table = self.table.copy()

    def all_cards(self):
        return self.deck + self.table + [card for hand in self.hands for card in hand]


class Sampler(game.Sampler):
    def __init__(self, history):
        super().__init__(history)
        self.history = history

    def deal(self, state, rng):
        history, events = self.history, self.history.events()
        own, played = events[history.seat].cards, [e.card for e in events if type(e) is Played]
        state.deck = [card for card in DECK if card not in (*own, *played)]
        rng.shuffle(state.deck)
        state.hands, state.table = [], []
        for seat in range(state.players):
            hand = list(own) if seat == history.seat else played[seat : seat + 1]
            state.hands.append(hand + [state.deck.pop() for _ in range(2 - len(hand))])
        state._events = [Dealt(seat, tuple(hand)) for seat, hand in enumerate(state.hands)]
        for card in played:
            state.apply(Play(card))


def features(view):
    return [float(card in view.hand) for card in DECK]


def draw(view, secrets, names):
    rows = {"Hand": view.hand, "Table": view.table}
    return [Area(t, "", tuple(Card("blue", c, c, c) for c in cards)) for t, cards in rows.items()]


ACTIONS = tuple(map(Play, DECK))
GAME = game.Game(
    name="planted",
    title="By hand",
    summary="Play your higher card.",
    rules=1,
    seats=range(2, 4),
    options=(),
    state=State,
    sampler=Sampler,
    actions=ACTIONS,
    events=(Dealt, Played, game.GameEnded),
    describe=lambda event, names: f"{event.kind}.",
    draw=draw,
    prompt=lambda view: "Play a card.",
    offer=lambda action, names: Choice(f"Play {action.card}", (action.card,)),
)
