"""A game that does everything that the kit can do to cards, at random."""

import random

from engine import kit


class Stir(kit.Action):
    way: int


class Jumble(kit.Rules):
    """Nobody wins."""

    seats = range(2, 5)
    actions = kit.every(Stir, range(4))
    kinds = kit.option(6, "How many different cards there are.", 1, 24)
    moves = kit.option(40, "The length of a round.", 1, 1000)

    deck = kit.Pile(lambda players, options: [n % options["kinds"] for n in range(24)])
    discards = kit.Pile(face_up=True)
    market = kit.Row()
    hands = kit.per_seat(kit.Hand())
    open_hands = kit.per_seat(kit.Hand(face_up=True))
    drawn = kit.per_seat(kit.Row(private=True))
    grids = kit.per_seat(kit.Grid(2, 2))
    made = kit.public(0)
    ways = kit.public([])

    def start(self):
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, 3)
        self.deal(self.deck, self.grids, 2)
        self.ask(self.round % self.players, self.stir)

    @kit.decision("Stir.", actions)
    def stir(self, seat, action):
        self.made += 1
        self.ways = [*self.ways[-2:], action.way]
        self.do_something(random.Random(f"{self.made} {self.ways}"))
        if self.made % 7 == 0:
            self.ask_together(self.in_turn(seat)[:2], self.vote)
        if self.made % self.moves:
            self.ask(self.after(seat), self.stir)
        elif self.round < 2:
            self.then(self.next_round)
            self.then(self.start)

    @kit.together("Vote.", actions)
    def vote(self, votes):
        for seat, vote in votes.items():
            self.totals[seat] += vote.way

    def do_something(self, rng):
        places = [*self._places.values(), *self.hands, *self.hands, self.deck]
        source = rng.choice([place for place in places if place])
        target = rng.choice([p for p in places if not isinstance(p, kit.Grid) or len(p) < 4])
        if isinstance(source, kit.Hand):
            one = source, source[rng.randrange(len(source))]
        else:
            one = source.at(rng.choice(source._filled())), None
        spots = [grid.at(slot) for grid in self.grids for slot in grid.slots]
        match rng.randrange(14):
            case 0:
                self.shuffle(rng.choice([self.deck, self.discards]))
            case 1:
                self.show(*one, to=rng.choice([None, *self.in_turn()]))
            case 2:
                self.show(source, to=rng.choice(self.in_turn()))
            case 3:
                self.turn_up(one[0])
            case 4 if isinstance(source, kit.Grid | kit.Row):
                self.turn_down(one[0])
            case 5 if len(spots) > 1:
                self.swap(*rng.sample(spots, 2))
            case 6 if not isinstance(target, kit.Grid) and len(source) < 6:
                self.move_all(source, target, under=rng.random() < 0.5)
            case 7:
                self.rule_out(source, set(rng.sample(range(24), 6)) - set(source))
            case _:
                self.move(one[0], target, one[1], under=rng.random() < 0.3)


GAME = kit.game(Jumble, name="jumble")
