"""Goofspiel, or the Game of Pure Strategy, by Merrill Flood."""

from collections.abc import Sequence

from engine import kit


class Bid(kit.Action):
    card: int


def suit(players: int, options: dict[str, int]) -> range:
    return range(1, options["cards"] + 1)


class Goofspiel(kit.Rules):
    """Bid for each prize at the same time, using each of your cards once. Most points win."""

    seats = range(2, 6)
    actions = kit.every(Bid, range(1, 14))
    cards = kit.option(13, "The number of prizes, and of cards in each hand.", 2, 13)

    prizes = kit.Pile(suit)
    prize = kit.Row()
    discards = kit.Pile(face_up=True)
    hands = kit.per_seat(kit.Hand(suit, face_up=True))

    def start(self) -> None:
        self.shuffle(self.prizes)
        self.offer_prize()

    def offer_prize(self) -> None:
        if self.prizes:
            self.move(self.prizes, self.prize)
            self.ask_together(self.in_turn(), self.bid)

    def bids(self, seat: int) -> list[Bid]:
        return [Bid(card) for card in self.hands[seat]]

    @kit.together("Bid a card in secret. The highest bid scores the prize.", bids)
    def bid(self, bids: dict[int, Bid]) -> None:
        for seat, bid in bids.items():
            self.move(self.hands[seat], self.discards, bid.card, quiet=True)
        highest = max(bid.card for bid in bids.values())
        winner, *tied = [seat for seat, bid in bids.items() if bid.card == highest]
        prize = self.move(self.prize, self.discards, quiet=True)
        if tied:
            self.say(f"The highest bids tie, so nobody wins the {prize}.")
        else:
            self.say(f"{self.name(winner)} wins the {prize}.")
            self.totals[winner] += prize
        self.then(self.offer_prize)


class Display(kit.Display):
    def ending(self, options: dict[str, int]) -> str:
        return f"The game ends after {options['cards']} prizes."

    def describe(self, event: kit.Event, names: Sequence[str]) -> str:
        if isinstance(event, kit.Moved) and event.target == "prize":
            return f"The next prize is the {event.cards[0]}."
        return super().describe(event, names)


GAME = kit.game(Goofspiel, display=Display)
