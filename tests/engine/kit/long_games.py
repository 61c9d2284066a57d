"""Two games in which a seat keeps losing track of cards, which is the hard case for samples."""

from engine import kit


class Play(kit.Action):
    card: str


class Draw(kit.Action): ...


class Eights(kit.Rules):
    """Match the top card, or else draw. Nobody wins."""

    seats = range(2, 6)
    actions = [Draw(), *kit.every(Play, kit.STANDARD_DECK)]
    packs = kit.option(1, "Of 52 cards.", 1, 2)
    deck = kit.Pile(lambda players, options: kit.STANDARD_DECK * options["packs"])
    discards = kit.Pile(face_up=True)
    hands = kit.per_seat(kit.Hand())

    def start(self):
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, 7)
        self.move(self.deck, self.discards)
        self.ask(0, self.turn, 300)

    def matching(self):
        top = self.discards.top
        return [c for c in kit.STANDARD_DECK if c[-1] == top[-1] or c[:-1] == top[:-1]]

    def playable(self, seat, left):
        return [Play(card) for card in self.matching() if card in self.hands[seat]] or [Draw()]

    @kit.decision("Play.", playable)
    def turn(self, seat, action, left):
        if action == Draw():
            self.rule_out(self.hands[seat], self.matching())
            for _ in range(3):
                self.refill(self.deck, self.discards)
                self.deal(self.deck, self.hands[seat], min(len(self.deck), 1))
        else:
            self.move(self.hands[seat], self.discards, action.card)
        if left:
            self.ask(self.after(seat), self.turn, left - 1)


class Spoons(kit.Rules):
    """Pass a card on in secret, and now and then discard one and draw. Nobody wins."""

    seats = range(2, 6)
    actions = kit.every(Play, kit.STANDARD_DECK)
    deck = kit.Pile(kit.STANDARD_DECK)
    discards = kit.Pile(face_up=True)
    hands = kit.per_seat(kit.Hand())

    def start(self):
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, 6)
        self.ask(0, self.turn, 300)

    @kit.decision("Pass.", lambda self, seat, left: map(Play, self.hands[seat]), secret=True)
    def turn(self, seat, action, left):
        if left % 3:
            self.move(self.hands[seat], self.hands[self.after(seat)], action.card)
        else:
            self.move(self.hands[seat], self.discards, action.card)
            self.refill(self.deck, self.discards)
            self.move(self.deck, self.hands[self.after(seat)])
        if left:
            self.ask(self.after(seat), self.turn, left - 1)


EIGHTS, SPOONS = kit.game(Eights, name="eights"), kit.game(Spoons, name="spoons")
