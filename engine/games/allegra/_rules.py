"""The course of a round: the opening, the order of turns and the scoring."""

from engine import kit
from engine.games.allegra._actions import ACTIONS, Flip
from engine.games.allegra._cards import GRID_SIZE, SEATS
from engine.games.allegra._turn import Turn


class State(Turn):
    """Clear runs of three from a grid whose outer columns you share with your neighbours, and
    knock for the cards that others draw. The lowest total wins.
    """

    seats = SEATS
    actions = ACTIONS
    lowest_wins = True

    rounds = kit.option(3, "The game ends after this many rounds.", 1, 200)
    max_turns = kit.option(
        100, "A round that nobody closes ends after this many turns for each seat.", 1, 1000
    )

    claims = kit.per_seat(0)  # to the first turn: the sum of the seat's flips
    turns = kit.public(0)  # that this round has had, until a seat closes it

    def start(self, last_closer: int | None = None) -> None:
        self.shuffle(self.pile)
        self.deal(self.pile, self.grids, GRID_SIZE)
        self.move(self.pile, self.discards)
        for seat in self.in_turn():
            self.ask(seat, self.flip)
            self.ask(seat, self.flip)
        self.then(self.choose_starter, last_closer)

    def flips(self, seat: int) -> list[kit.Action]:
        return list(map(Flip, self.grids[seat].face_down))

    @kit.decision("Before the turns begin, pick one of your cards to turn up.", flips)
    def flip(self, seat: int, action: Flip) -> None:
        spot = self.spot(seat, action.slot)
        self.turn_up(spot)
        self.claims[seat] += spot.card
        self.remove_runs(seat)

    def choose_starter(self, last_closer: int | None) -> None:
        starter = self.claims.index(max(self.claims)) if last_closer is None else last_closer
        self.say(f"{self.name(starter)} starts.")
        self.begin_turn(starter)

    def begin_turn(self, seat: int) -> None:
        self.ask(seat, self.turn)
        self.then(self.end_turn, seat)

    def end_turn(self, mover: int) -> None:
        self.remove_runs(mover)
        self.turns += 1
        for seat in self.in_turn(mover):
            if not self.face_down(seat):
                self.close(seat, mover)
                return
        if self.turns == self.max_turns * self.players:
            self.say("The round has had all of its turns.")
            self.reveal()
        else:
            self.begin_turn(self.after(mover))

    def close(self, closer: int, mover: int) -> None:
        self.closer = closer
        self.say(f"{self.name(closer)} has nothing face down, and so closes the round.")
        for seat in self.in_turn(self.after(mover)):
            if seat != closer:
                self.then(self.last_turn, seat)
        self.then(self.reveal)

    def last_turn(self, seat: int) -> None:
        if self.slots(seat):
            self.ask(seat, self.turn)
            self.then(self.remove_runs, seat)

    def reveal(self) -> None:
        for grid in self.grids:
            self.turn_up(grid)
        self.remove_runs(0)
        scores = [sum(filter(None, self.showing(seat))) for seat in self.in_turn()]
        for seat, score in enumerate(scores):
            is_lowest = all(score < scores[other] for other in self.in_turn(seat)[1:])
            is_doubled = seat == self.closer and score > 0 and not is_lowest
            self.totals[seat] += score * 2 if is_doubled else score
            self.say(f"{self.name(seat)} scores {score}{f', doubled to {score * 2}' * is_doubled}.")
        if self.round < self.rounds:
            self.next_round()
            last_closer, self.closer = self.closer, None
            self.turns, self.claims = 0, [0] * self.players
            self.start(last_closer)
