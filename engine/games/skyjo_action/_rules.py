"""The course of a round: the opening, the turns and the scoring."""

from engine import kit
from engine.games.skyjo_action._action_cards import ActionCards
from engine.games.skyjo_action._actions import (
    ACTIONS,
    SEATS,
    TAKES,
    Draw,
    Drop,
    Flip,
    Pick,
    PickBlind,
    Play,
    Take,
)
from engine.games.skyjo_action._cards import HELD_CARD_POINTS, SLOTS, grid_score, points
from engine.games.skyjo_action._table import MARKET_SIZE, kinds


class State(ActionCards):
    """Skyjo with stars, rows to clear, and action cards that attack. The lowest total wins."""

    title = "Skyjo Action"
    seats = SEATS
    actions = ACTIONS
    lowest_wins = True

    end_score = kit.option(100, "The game ends when any total reaches this.", 1, 100_000)
    max_rounds = kit.option(50, "The game ends after this many rounds.", 1, 200)
    max_turns = kit.option(
        100, "A round that nobody closes ends after this many turns for each seat.", 1, 1000
    )

    claims = kit.per_seat(0)  # to the first turn: the sum of the seat's newest flips
    turns = kit.public(0)  # that this round has had
    ready = kit.public(0)  # how many of its oldest cards the seat has held since its go began

    # The opening

    def start(self, last_closer: int | None = None) -> None:
        self.shuffle(self.pile)
        self.deal(self.pile, self.grids, len(SLOTS))
        self.move(self.pile, self.discards)
        self.shuffle(self.action_pile)
        self.deal(self.action_pile, self.market, MARKET_SIZE)
        self.move(self.action_pile, self.action_discards)
        for seat in self.in_turn():
            self.ask(seat, self.flip)
            self.ask(seat, self.flip)
        contenders = self.in_turn() if last_closer is None else [last_closer]
        self.then(self.choose_starter, *contenders)

    def flips(self, seat: int) -> list[kit.Action]:
        return list(map(Flip, self.grids[seat].face_down))

    @kit.decision("Before the turns begin, pick one of your cards to turn up.", flips)
    def flip(self, seat: int, action: Flip) -> None:
        spot = self.grids[seat].at(action.slot)
        self.turn_up(spot)
        self.claims[seat] += points(spot.card)
        self.settle(seat, spot.card)

    def choose_starter(self, *contenders: int) -> None:
        highest = max(self.claims[seat] for seat in contenders)
        tied = [seat for seat in contenders if self.claims[seat] == highest]
        self.claims = [0] * self.players
        if len(tied) == 1 or len(self.grids[tied[0]].face_down) == 1:
            self.say(f"{self.name(tied[0])} starts.")
            self.begin_go(tied[0])
        else:
            for seat in tied:
                self.ask(seat, self.flip)
            self.then(self.choose_starter, *tied)

    # A turn

    def begin_go(self, seat: int) -> None:
        if self.grids[seat].face_down:
            self.ready = len(self.held[seat])
            self.begin_turn(seat)
        else:
            self.close(seat)

    def begin_turn(self, seat: int) -> None:
        self.ask(seat, self.turn)
        self.then(self.end_turn, seat)

    def turn_choices(self, seat: int) -> list[kit.Action]:
        choices = [Draw(), *[TAKES[slot] for slot in self.grids[seat].slots]]
        if self.closer is None:
            choices += self.picks()
            if self.ready:
                cards = kinds(self.held[seat][: self.ready])
                choices += [Play(card) for card in cards if self.can_play(seat, card)]
                choices += map(Drop, cards)
        return choices

    @kit.decision(
        "Draw from the pile. Or pick the top discard, then the card it replaces.", turn_choices
    )
    def turn(self, seat: int, action: Draw | Take | Pick | PickBlind | Play | Drop) -> None:
        if isinstance(action, Draw):
            self.draw(seat)
            self.ask(seat, self.drawn)
        elif isinstance(action, Take):
            spot = self.grids[seat].at(action.slot)
            self.move(spot, self.discards.at(-1))  # just under the card that it makes way for
            self.settle(seat, self.move(self.discards, spot))
        elif isinstance(action, Pick | PickBlind):
            self.pick(seat, action)
        else:
            self.move(self.held[seat], self.action_discards, action.card, quiet=True)
            self.ready -= 1
            if isinstance(action, Play):
                self.carry_out(seat, action.card)

    def end_turn(self, seat: int) -> None:
        self.turns += 1
        if not self.grids[seat].face_down:
            self.close(seat)
        elif self.turns == self.max_turns * self.players:
            self.say("The round has had all of its turns.")
            self.reveal()
        elif self.extra_turns:
            self.extra_turns -= 1
            self.begin_turn(seat)
        else:
            self.begin_go(self.after(seat))

    # The end of a round

    def close(self, seat: int) -> None:
        self.closer, self.extra_turns, self.ready = seat, 0, 0
        self.say(f"{self.name(seat)} closes the round.")
        for other in self.rivals(seat):
            if self.grids[other].face_down:
                self.ask(other, self.turn)
        self.then(self.reveal)

    def reveal(self) -> None:
        self.extra_turns = self.ready = 0
        for seat, grid in enumerate(self.grids):
            self.turn_up(grid)
            self.then(self.settle_lines, seat)
        self.then(self.score_round)

    def score_round(self) -> None:
        scores = [
            grid_score(grid) + HELD_CARD_POINTS * len(held)
            for grid, held in zip(self.grids, self.held, strict=True)
        ]
        for seat, score in enumerate(scores):
            is_lowest = all(score < scores[other] for other in self.rivals(seat))
            is_doubled = seat == self.closer and score > 0 and not is_lowest
            self.totals[seat] += score * 2 if is_doubled else score
            self.say(f"{self.name(seat)} scores {score}{f', doubled to {score * 2}' * is_doubled}.")
        if max(self.totals) < self.end_score and self.round < self.max_rounds:
            self.next_round()
            last_closer, self.closer, self.turns = self.closer, None, 0
            self.start(last_closer)
