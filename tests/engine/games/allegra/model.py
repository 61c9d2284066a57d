"""A second, plain model of the rules, which shares no code with the game or the kit.

`game()` yields each shuffle or decision as it falls due, and is sent the answer. A shared card is
one `Cell` in two areas.
"""

from collections import Counter

COPIES = {-1: 6, 0: 8, 1: 9, 2: 10, 3: 10, 4: 11, 5: 12, 6: 11, 7: 10, 8: 10, 9: 9, 10: 8, 11: 6}
LAYOUT = [[12, 0, 1, 2, 3], [13, 4, 5, 6, 7], [14, 8, 9, 10, 11]]


class Cell:
    def __init__(self, card):
        self.card, self.up = card, False

    def exchange(self, card):
        old, self.card, self.up = self.card, card, True
        return old


class Model:
    def __init__(self, players, rounds, max_turns):
        self.players, self.rounds, self.max_turns = players, rounds, max_turns
        self.totals, self.closer, self.in_hand = [0] * players, None, None
        self.met = Counter()  # the rare cases that it has seen

    def order(self, first):
        return [(first + step) % self.players for step in range(self.players)]

    def area(self, seat):
        return {slot: cell for slot, cell in enumerate(self.cells[seat]) if cell.card is not None}

    def down(self, seat):
        return [slot for slot, cell in self.area(seat).items() if not cell.up]

    def apart(self, seat, other):
        return [slot for slot, cell in self.area(seat).items() if cell not in self.cells[other]]

    def game(self):
        for _ in range(self.rounds):
            yield from self.round()

    def round(self):
        n, starter, self.closer = self.players, self.closer, None
        deck = yield "shuffle", list(Counter(COPIES).elements())
        dealt = [[Cell(card) for card in deck[12 * s : 12 * s + 12]] for s in range(n)]
        self.cells = [dealt[s] + [dealt[(s + 1) % n][at] for at in (3, 7, 11)] for s in range(n)]
        self.discards, self.pile = [deck[12 * n]], deck[12 * n + 1 :]
        sums = [0] * n
        for seat in sorted(2 * self.order(0)):
            _, slot = yield "move", seat, [("flip", s) for s in self.down(seat) if s < 12]
            self.cells[seat][slot].up = True
            sums[seat] += self.cells[seat][slot].card
            self.runs(seat)
        mover = min(range(n), key=lambda s: (-sums[s], s)) if starter is None else starter
        turns = [0] * n
        while self.closer is None and min(turns) < self.max_turns:
            yield from self.turn(mover)
            turns[mover] += 1
            self.closer = next((s for s in self.order(mover) if not self.down(s)), None)
            self.met["closed by another"] += self.closer not in (None, mover)
            mover = (mover + 1) % n
        self.met["out of turns"] += self.closer is None
        if self.closer is not None:
            for seat in self.order(mover):
                if seat != self.closer and self.area(seat):
                    yield from self.turn(seat)
        self.score()

    def score(self):
        for cells in self.cells:
            for cell in cells:
                cell.up = True
        self.met["run at the reveal"] += self.runs(0)
        scores = [sum(cell.card for cell in self.area(seat).values()) for seat in self.order(0)]
        if self.closer is not None:
            own, others = scores[self.closer], scores[: self.closer] + scores[self.closer + 1 :]
            if own > 0 and min(others) <= own:
                scores[self.closer] *= 2
                self.met["doubled"] += 1
        self.totals = [total + score for total, score in zip(self.totals, scores, strict=True)]

    def turn(self, seat):
        move = yield "move", seat, [("draw",)] + [("take", slot) for slot in self.area(seat)]
        if move[0] == "take":
            self.discards.append(self.cells[seat][move[1]].exchange(self.discards.pop()))
        else:
            if not self.pile:
                self.pile = yield "shuffle", self.discards[:-1]
                self.discards = self.discards[-1:]
                self.met["reshuffle"] += 1
            self.in_hand = self.pile.pop(0)
            partner = yield from self.knocks(seat)
            yield from self.play_drawn(seat) if partner is None else self.trade(seat, partner)
            self.in_hand = None
        self.met["run"] += self.runs(seat)

    def play_drawn(self, seat):
        rejects = [("reject", slot) for slot in self.down(seat)] or [("pass",)]
        move = yield "move", seat, self.keeps(seat) + rejects
        if move[0] == "keep":
            self.in_hand = self.cells[seat][move[1]].exchange(self.in_hand)
        elif move[0] == "reject":
            self.cells[seat][move[1]].up = True
        self.met["passed a drawn card"] += move[0] == "pass"
        self.discards.append(self.in_hand)

    def keeps(self, seat):
        return [("keep", slot) for slot in self.area(seat)]

    def knocks(self, drawer):
        accepts = []
        for seat in self.order(drawer)[1:] if self.players > 2 else []:
            is_asked = seat != self.closer and len(self.apart(seat, drawer)) >= 2
            if is_asked and (yield "move", seat, [("knock",), ("pass",)]) == ("knock",):
                accepts.append(("accept", seat))
        move = (yield "move", drawer, [*accepts, ("pass",)]) if accepts else ("pass",)
        return move[1] if move[0] == "accept" else None

    def trade(self, drawer, partner):
        _, laid = yield "move", partner, self.keeps(partner)
        held, self.in_hand = self.cells[partner][laid].exchange(self.in_hand), None
        wanted = [("choose", partner, slot) for slot in self.apart(partner, drawer) if slot != laid]
        *_, gap = yield "move", drawer, wanted
        self.in_hand = self.cells[partner][gap].exchange(None)
        _, slot = yield "move", drawer, self.keeps(drawer)
        self.discards.append(self.cells[drawer][slot].exchange(self.in_hand))
        self.cells[partner][gap].exchange(held)

    def runs(self, mover):
        found = 0
        for seat in self.order(mover):
            lines = [[(row, column) for row in range(3)] for column in range(5)]
            lines += [[(row, left + i) for i in range(3)] for row in range(3) for left in range(3)]
            for line in lines:
                cells = [self.cells[seat][LAYOUT[row][column]] for row, column in line]
                if all(c.up and c.card is not None and c.card == cells[0].card for c in cells):
                    found += 1
                    for cell in cells:
                        cell.card = None
        return found
