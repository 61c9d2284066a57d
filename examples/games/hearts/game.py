"""Hearts, a traditional game of tricks."""

from collections.abc import Sequence
from itertools import pairwise

from engine import kit

DECK = kit.STANDARD_DECK
SUITS = {suit: {card for card in DECK if kit.suit(card) == suit} for suit in kit.SUITS}
POINTS = dict.fromkeys(SUITS["H"], 1) | {"QS": 13}
PASS_TO = (1, 3, 2, 0)  # seats on, round by round: left, right, across, and no pass


class Pass(kit.Action):
    card: str


class Play(kit.Action):
    card: str


class Hearts(kit.Rules):
    """Take no hearts and not the queen of spades, or else take them all. The lowest total wins."""

    seats = 4
    lowest_wins = True
    actions = kit.every(Pass, DECK) + kit.every(Play, DECK)
    end_score = kit.option(100, "The game ends when any total reaches this.", 1, 1000)

    deck = kit.Pile(DECK)
    trick = kit.Row()
    last_trick = kit.Row()
    played = kit.Pile(face_up=True)
    hands = kit.per_seat(kit.Hand())
    passing = kit.per_seat(kit.Hand())
    points = kit.per_seat(0)  # taken in this round
    hearts_broken = kit.public(False)

    def start(self) -> None:
        self.points, self.hearts_broken = [0] * 4, False
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, 13)
        if steps := PASS_TO[(self.round - 1) % 4]:
            for seat in self.in_turn():
                for _ in range(3):
                    self.ask(seat, self.pass_card)
            self.then(self.hand_over, steps)
        self.then(self.first_lead)

    def passable(self, seat: int) -> list[Pass]:
        return [Pass(card) for card in self.hands[seat]]

    @kit.decision("Pass three cards, one at a time.", passable, secret=True)
    def pass_card(self, seat: int, action: Pass) -> None:
        self.move(self.hands[seat], self.passing[seat], action.card)

    def hand_over(self, steps: int) -> None:
        for seat in self.in_turn():
            self.move_all(self.passing[seat], self.hands[self.after(seat, steps)])

    def first_lead(self) -> None:
        leader = next(seat for seat in self.in_turn() if "2C" in self.hands[seat])
        self.show(self.hands[leader], "2C")
        self.ask(leader, self.play)

    def duties(self) -> list[set[str]]:
        """A seat must play from the first of these sets in which it holds a card."""
        if self.trick:
            follow = SUITS[kit.suit(self.trick[0])]
            return [follow] if self.last_trick else [follow, set(DECK) - set(POINTS)]
        if not self.last_trick:
            return [{"2C"}]
        return [] if self.hearts_broken else [set(DECK) - SUITS["H"]]

    def playable(self, seat: int) -> list[Play]:
        hand = self.hands[seat]
        due = next((cards for cards in self.duties() if cards.intersection(hand)), hand)
        return [Play(card) for card in hand if card in due]

    @kit.decision("Play a card. Follow suit if you can.", playable)
    def play(self, seat: int, action: Play) -> None:
        for cards in self.duties():
            if action.card in cards:
                break
            self.rule_out(self.hands[seat], cards)  # or the seat would have played one
        self.move(self.hands[seat], self.trick, action.card, quiet=True)
        self.hearts_broken |= action.card in SUITS["H"]
        if len(self.trick) < 4:
            self.ask(self.after(seat), self.play)
        else:
            self.take_trick(leader=self.after(seat))

    def take_trick(self, leader: int) -> None:
        cards = list(self.trick)
        best = max(SUITS[kit.suit(cards[0])].intersection(cards), key=kit.rank)
        winner = self.after(leader, cards.index(best))
        self.say(f"{self.name(winner)} takes the trick.")
        self.points[winner] += sum(POINTS.get(card, 0) for card in cards)
        self.move_all(self.last_trick, self.played, quiet=True)
        self.move_all(self.trick, self.last_trick, quiet=True)
        if self.hands[winner]:
            self.ask(winner, self.play)
        else:
            self.score_round()

    def score_round(self) -> None:
        if 26 in self.points:
            self.say(f"{self.name(self.points.index(26))} shoots the moon.")
            self.points = [26 - points for points in self.points]
        for seat, points in enumerate(self.points):
            self.totals[seat] += points
        if max(self.totals) < self.end_score:
            self.next_round()
            self.start()


class Display(kit.Display):
    def prompt(self, view: kit.View) -> str:
        if view.decision == "pass_card":
            return f"Pick card {len(view.passing[view.seat]) + 1} of 3 to pass to another player."
        return super().prompt(view) if view.trick else "Lead a card. Hearts and Q♠ cost points."

    def ending(self, options: dict[str, int]) -> str:
        return f"The game ends when a total reaches {options['end_score']}."

    def explain(self, view: kit.View, seat: int, names: Sequence[str]) -> list[kit.Part]:
        points = view.points[seat]
        if sum(view.points) > 26:
            return [("Another player took every point" if points else "Shot the moon", points)]
        told = [e.value for e in view.events if isinstance(e, kit.Changed) and e.name == "points"]
        has_queen = any(new[seat] - old[seat] >= 13 for old, new in pairwise([[0] * 4, *told]))
        hearts = points - 13 * has_queen
        return [(f"{hearts} heart{'s' * (hearts != 1)}", hearts)] + [("The Q♠", 13)] * has_queen

    def sum_up(self, view: kit.View, names: Sequence[str]) -> str:
        return "Each heart costs 1 and Q♠ 13. Whoever takes them all gives 26 to everyone else."

    def describe(self, event: kit.Event, names: Sequence[str]) -> str:
        return super().describe(event, names).replace("'s passing", "'s cards to pass")


GAME = kit.game(Hearts, display=Display)
