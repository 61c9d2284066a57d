"""A second, plain statement of the rules, which shares no code with the game.

It is one generator. That yields `("shuffle", cards)` and is sent their new order, top first, or it
yields `("move", seat, legal)` and is sent the move. A move is a tuple such as `("keep", 3)`.
"""

from collections import Counter
from dataclasses import dataclass, field

NUMBERS = [-2] * 3 + [-1] * 7 + [0] * 11 + list(range(1, 13)) * 7 + ["*"] * 15
ACTION_CARDS = "rearrange double three peek replay defence exchange thief meteor".split() * 3
LINES = {
    "c0": (0, 4, 8),
    "c1": (1, 5, 9),
    "c2": (2, 6, 10),
    "c3": (3, 7, 11),
    "r0": (0, 1, 2, 3),
    "r1": (4, 5, 6, 7),
    "r2": (8, 9, 10, 11),
}


@dataclass
class Laid:
    face: object
    up: bool = False
    peeked_by: set = field(default_factory=set)


@dataclass(eq=False)
class Held:
    name: str


def value(face):
    return 0 if face == "*" else face


class Model:
    def __init__(self, players, end_score, max_rounds, max_turns):
        self.seats = list(range(players))
        self.end_score, self.max_rounds, self.max_turns = end_score, max_rounds, max_turns
        self.totals = [0] * players
        self.met = Counter()  # the rarer cases that came up

    def game(self):
        self.closer = None
        for _ in range(self.max_rounds):
            yield from self.round(self.closer)
            if max(self.totals) >= self.end_score:
                break

    def round(self, starter):
        cards = yield "shuffle", NUMBERS
        self.grids = [{slot: Laid(cards.pop(0)) for slot in range(12)} for _ in self.seats]
        self.discards, self.pile = [cards.pop(0)], cards  # discards end with their top card
        cards = yield "shuffle", ACTION_CARDS
        self.market, self.used, self.unused = cards[:4], cards[4:5], cards[5:]
        self.held, self.closer, self.over = [[] for _ in self.seats], None, False
        self.drawn = []
        sums = {}
        for seat in self.seats:
            sums[seat] = (yield from self.flip(seat)) + (yield from self.flip(seat))
        while starter is None:
            tied = [seat for seat in sums if sums[seat] == max(sums.values())]
            if len(tied) == 1 or all(len(self.down(seat)) == 1 for seat in tied):
                starter = tied[0]
            else:
                self.met["play-off"] += 1
                sums = {}
                for seat in tied:
                    sums[seat] = yield from self.flip(seat)
        yield from self.turns(starter)
        self.over = True
        for grid in self.grids:
            for laid in grid.values():
                laid.up = True
        for seat in self.seats:
            yield from self.settle(seat)
        scores = [self.score(seat) for seat in self.seats]
        closer = self.closer
        if closer is not None and scores[closer] > 0:
            lowest_other = min(scores[seat] for seat in self.others(closer))
            scores[closer] *= 2 if lowest_other <= scores[closer] else 1
        self.totals = [total + score for total, score in zip(self.totals, scores, strict=True)]

    def turns(self, seat):
        count = 0
        while self.closer is None:
            if not self.down(seat):
                self.met["closed without a turn"] += 1
                self.closer = seat
                break
            at_start, self.left = list(self.held[seat]), 1
            while self.left and self.closer is None:
                self.left -= 1
                yield from self.turn(seat, [card for card in self.held[seat] if card in at_start])
                count += 1
                if not self.down(seat):
                    self.closer = seat
                elif count == self.max_turns * len(self.seats):
                    self.met["out of turns"] += 1
                    return
            seat = self.others(seat)[0]
        for seat in self.others(self.closer):
            if self.down(seat):
                yield from self.turn(seat, [])

    def score(self, seat):
        grid, bonus = self.grids[seat], {"c": 0, "r": 0}
        for name, slots in self.lines(seat).items():
            if {grid[slot].face for slot in slots} == {"*"}:
                bonus[name[0]] -= 15 if len(slots) == 4 else 10
        cards = sum(value(laid.face) for laid in grid.values())
        return cards + 10 * len(self.held[seat]) + min(bonus.values())

    def others(self, seat):
        return self.seats[seat + 1 :] + self.seats[:seat]

    def down(self, seat):
        return [slot for slot, laid in self.grids[seat].items() if not laid.up]

    def lines(self, seat):
        left = {name: [s for s in line if s in self.grids[seat]] for name, line in LINES.items()}
        return {name: slots for name, slots in left.items() if len(slots) >= 3}

    def top(self, pile, discards):
        if not pile:
            self.met["reshuffle" if pile is self.pile else "action reshuffle"] += 1
            pile += yield "shuffle", discards[:-1]
            del discards[:-1]
        return pile.pop(0)

    def picks(self):
        blind = [("pick_blind",)] if self.unused or len(self.used) > 1 else []
        return [("pick", name) for name in self.market] + blind

    def pick(self, seat, move):
        if move[0] == "pick":
            self.market.remove(move[1])
        name = move[1] if move[0] == "pick" else (yield from self.top(self.unused, self.used))
        self.held[seat].append(Held(name))
        while len(self.market) < 4 and (self.unused or len(self.used) > 1):
            self.market.append((yield from self.top(self.unused, self.used)))
        self.met["short market"] += len(self.market) < 4

    def flip(self, seat):
        _, slot = yield "move", seat, [("flip", slot) for slot in self.down(seat)]
        laid = self.grids[seat][slot]
        laid.up = True
        yield from self.settle(seat, laid.face)
        return value(laid.face)

    def settle(self, seat, new=None):
        if new == "*" and self.closer is None and not self.over and self.picks():
            move = yield "move", seat, [*self.picks(), ("pass",)]
            if move != ("pass",):
                yield from self.pick(seat, move)
        grid = self.grids[seat]
        while True:
            found = {
                name: [grid[slot].face for slot in slots]
                for name, slots in self.lines(seat).items()
                if all(grid[slot].up for slot in slots)
                and len({grid[slot].face for slot in slots} - {"*"}) <= 1
            }
            starred = [name for name in found if "*" in found[name]]
            if not found:
                return
            if len(found) == 1 and not starred:
                self.met["cleared at once"] += 1
                (name,) = found
            else:
                passing = [("pass",)] if len(starred) == len(found) else []
                move = yield "move", seat, [("clear", name) for name in found] + passing
                if move == ("pass",):
                    return
                name = move[1]
            self.discards += [face for face in found[name] if face == "*"]
            self.discards += [face for face in found[name] if face != "*"]
            for slot in LINES[name]:
                grid.pop(slot, None)

    def turn(self, seat, usable):
        legal = [("draw",)] + [("take", slot) for slot in self.grids[seat]]
        if self.closer is None:
            legal += self.picks() + [("drop", card.name) for card in usable]
            legal += [("play", card.name) for card in usable if self.playable(seat, card.name)]
        move = yield "move", seat, legal
        if move[0] == "take":
            yield from self.lay(seat, move[1], self.discards.pop())
        elif move[0] == "draw":
            self.drawn = [(yield from self.top(self.pile, self.discards))]
            kind, slot = yield "move", seat, self.keeps(seat) + self.rejects(seat)
            yield from self.lay(seat, slot, self.drawn.pop() if kind == "keep" else None)
        elif move[0] in ("pick", "pick_blind"):
            yield from self.pick(seat, move)
        else:
            self.held[seat].remove(next(c for c in self.held[seat] if c.name == move[1]))
            self.used.append(move[1])
            if move[0] == "play":
                yield from self.effect(seat, move[1])

    def keeps(self, seat):
        return [("keep", slot) for slot in self.grids[seat]]

    def rejects(self, seat):
        return [("reject", slot) for slot in self.down(seat)]

    def lay(self, seat, slot, face):
        """With no face, the slot is turned up. What is left of the drawn cards is discarded."""
        laid = self.grids[seat][slot]
        if face is None:
            laid.up = True
        else:
            self.discards.append(laid.face)
            self.grids[seat][slot] = laid = Laid(face, True)
        self.discards += self.drawn
        self.drawn = []
        yield from self.settle(seat, laid.face)

    def looks(self):
        return [
            ("look", owner, name)
            for owner in self.seats
            for name, slots in self.lines(owner).items()
            if set(slots) & set(self.down(owner))
        ]

    def replays(self, seat):
        return [("play", c) for c in self.used if c != "replay" and self.playable(seat, c)]

    def playable(self, seat, name):
        if name == "replay":
            return bool(self.replays(seat))
        return {
            "rearrange": len(self.grids[seat]) >= 2,
            "peek": bool(self.looks()),
            "exchange": len([grid for grid in self.grids if grid]) >= 2,
            "thief": any(self.held[other] for other in self.others(seat)),
            "meteor": any(self.grids[other] for other in self.others(seat)),
        }.get(name, True)

    def lose(self, seat, name):
        self.held[seat].remove([card for card in self.held[seat] if card.name == name][-1])

    def blocked(self, seat):
        if "defence" not in [card.name for card in self.held[seat]]:
            return False
        self.met["blocked"] += 1
        self.lose(seat, "defence")
        self.used.append("defence")
        return True

    def cards(self, owners):
        return [("choose", owner, slot) for owner in owners for slot in self.grids[owner]]

    def effect(self, seat, name):
        self.met[name] += 1
        self.left += {"double": 2, "defence": 1, "thief": 1}.get(name, 0)
        if name not in ("double", "defence"):
            yield from getattr(self, name)(seat)

    def rearrange(self, seat):
        first = yield "move", seat, self.cards([seat])
        second = yield "move", seat, [move for move in self.cards([seat]) if move != first]
        grid = self.grids[seat]
        grid[first[2]], grid[second[2]] = grid[second[2]], grid[first[2]]
        yield from self.settle(seat)

    def three(self, seat):
        for _ in range(3):
            self.drawn.append((yield from self.top(self.pile, self.discards)))
        move = yield "move", seat, [("select", face) for face in self.drawn] + self.rejects(seat)
        if move[0] == "reject":
            yield from self.lay(seat, move[1], None)
        else:
            _, slot = yield "move", seat, self.keeps(seat)
            self.drawn.remove(move[1])
            yield from self.lay(seat, slot, move[1])

    def peek(self, seat):
        _, owner, name = yield "move", seat, self.looks()
        for slot in self.lines(owner)[name]:
            self.grids[owner][slot].peeked_by.add(seat)

    def replay(self, seat):
        _, name = yield "move", seat, self.replays(seat)
        yield from self.effect(seat, name)

    def exchange(self, seat):
        _, one, slot = yield "move", seat, self.cards(self.seats)
        _, two, other = yield "move", seat, self.cards(self.others(one))
        for owner in one, two:
            if owner != seat and self.blocked(owner):
                return
        grids = self.grids
        grids[one][slot], grids[two][other] = grids[two][other], grids[one][slot]
        yield from self.settle(one)
        yield from self.settle(two)

    def thief(self, seat):
        legal = [("steal", o, card.name) for o in self.others(seat) for card in self.held[o]]
        _, owner, name = yield "move", seat, legal
        if not self.blocked(owner):
            self.lose(owner, name)
            self.held[seat].append(Held(name))

    def meteor(self, seat):
        for owner in self.others(seat):
            if not self.grids[owner] or self.blocked(owner):
                continue
            strikes = [("strike", owner, card.name) for card in self.held[owner]]
            kind, _, target = yield "move", seat, self.cards([owner]) + strikes
            if kind == "strike":
                self.lose(owner, target)
                self.used.insert(0, target)
                self.held[owner].append(Held((yield from self.top(self.unused, self.used))))
            else:
                self.discards.insert(0, self.grids[owner][target].face)
                face = yield from self.top(self.pile, self.discards)
                self.grids[owner][target] = Laid(face, True)
                yield from self.settle(owner, face)
