"""Kuhn poker, by Harold W. Kuhn (1950)."""

from collections.abc import Sequence

from engine import kit

CARDS = ["J", "Q", "K"]  # from low to high


class Check(kit.Action): ...


class Bet(kit.Action): ...


class Call(kit.Action): ...


class Fold(kit.Action): ...


class KuhnPoker(kit.Rules):
    """Poker with three cards and one bet. The higher card wins, unless its holder folds."""

    seats = 2
    actions = [Check(), Bet(), Call(), Fold()]

    deck = kit.Pile(CARDS)
    hands = kit.per_seat(kit.Hand())
    stakes = kit.per_seat(1)

    def start(self) -> None:
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, 1)
        self.ask(0, self.check_or_bet)

    @kit.decision("Check, or bet one more chip. K beats Q, and Q beats J.", [Check(), Bet()])
    def check_or_bet(self, seat: int, action: kit.Action) -> None:
        if action == Bet():
            self.stakes[seat] += 1
            self.ask(self.after(seat), self.call_or_fold)
        elif seat == 0:
            self.ask(1, self.check_or_bet)
        else:
            self.showdown()

    @kit.decision("Call with one more chip, or fold and lose your stake.", [Call(), Fold()])
    def call_or_fold(self, seat: int, action: kit.Action) -> None:
        if action == Call():
            self.stakes[seat] += 1
            self.showdown()
        else:
            self.pay(loser=seat)

    def showdown(self) -> None:
        for hand in self.hands:
            self.show(hand)
        self.pay(loser=min(0, 1, key=lambda seat: CARDS.index(self.hands[seat][0])))

    def pay(self, loser: int) -> None:
        self.totals[loser] -= self.stakes[loser]
        self.totals[self.after(loser)] += self.stakes[loser]


class Display(kit.Display):
    def explain(self, view: kit.View, seat: int, names: Sequence[str]) -> list[kit.Part]:
        is_shown, chips = None not in view.hands[1 - view.seat], view.totals[seat]
        reasons = ("Lower card", "Higher card") if is_shown else ("Folded", "The other folded")
        return [(reasons[chips > 0], chips)]


def win_chances(game: KuhnPoker) -> list[float]:
    """A guess, for taking luck out of results: the higher card wins four hands in five."""
    first, second = (CARDS.index(hand[0]) for hand in game.hands)
    return [0.8, 0.2] if first > second else [0.2, 0.8]


GAME = kit.game(KuhnPoker, display=Display, win_chances=win_chances)
