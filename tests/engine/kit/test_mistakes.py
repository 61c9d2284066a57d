"""An author's mistake is named at once, with the way to mend it."""

import pytest

from engine import kit
from tests.engine.kit.tools import start


class Put(kit.Action):
    card: int


class Sit(kit.Action):
    seat: int


class Small(kit.Rules):
    actions = [Put(1), Put(2)]
    deck = kit.Pile([4, 3, 2, 1])
    hands = kit.per_seat(kit.Hand())
    grid = kit.Grid(2)
    pot = kit.public(0)

    def start(self):
        self.deal(self.deck, self.hands[0], 2)
        self.deal(self.deck, self.grid)
        self.ask(0, self.put)

    @kit.decision("Put.", actions)
    def put(self, seat, action):
        self.mistake()

    @kit.decision("None.", [])
    def nothing(self, seat, action): ...

    @kit.decision("Stranger.", [Put(9)])
    def stranger(self, seat, action): ...

    @kit.decision("Forgot to return.", lambda self, seat: None)
    def forgot(self, seat, action): ...

    def spin(self):
        self.then(self.spin)


IN_PLAY = {
    "Everyone was told of 1, but it moves unseen": lambda g: g.move(g.hands[0], g.hands[1], 1),
    "self.bet is not declared": lambda g: setattr(g, "bet", 1),
    "pot cannot hold {1}": lambda g: setattr(g, "pot", {1}),
    "pot must be a list always or never": lambda g: setattr(g, "pot", [1]),
    "totals must be a whole number": lambda g: setattr(g, "totals", [0.5, 0]),
    "totals must be a whole number for each seat": lambda g: setattr(g, "totals", [0]),
    "Seat 1 has no choice in nothing": lambda g: g.ask(1, g.nothing),
    "offers Put(card=9), which is not in `actions`": lambda g: g.ask(1, g.stranger),
    "choices of forgot must be a list": lambda g: g.ask(1, g.forgot),
    "The seats are 0 to 1, and 2 is not one": lambda g: g.ask(2, g.put),
    "Queue put with self.ask, not then": lambda g: g.then(g.put, 0),
    "Queue spin with self.then, not ask": lambda g: g.ask(0, g.spin),
    "takes a method of the game": lambda g: g.then(lambda: None),
    "arguments of spin must be numbers": lambda g: g.then(g.spin, [1]),
    "100,000 steps with no decision": lambda g: g.spin(),
    "Add a seat, as in self.hands[seat]": lambda g: g.move(g.deck, g.hands),
    "hands[0] does not hold 4": lambda g: g.move(g.hands[0], g.deck, 4),
    "Say which card of hands[0] is meant": lambda g: g.move(g.hands[0], g.deck),
    "hands[1] is empty": lambda g: g.move(g.hands[1], g.deck),
    "A hand has no positions": lambda g: g.hands[0].at(0),
    "Slot 0 of grid is full": lambda g: g.move(g.deck, g.grid.at(0)),
    "There is no card in slot 1 of grid": lambda g: g.turn_up(g.grid.at(1)),
    "there is no position 2": lambda g: g.grid.at(2),
    "grid has 1 empty slots, and needs 2": lambda g: g.move_all(g.hands[0], g.grid),
    "deck has 1 card, too few to deal 2": lambda g: g.deal(g.deck, g.hands, 2),
    "Only a Pile can be shuffled": lambda g: g.shuffle(g.grid),
    "swap takes two slots of grids": lambda g: g.swap(g.grid.at(0), g.deck.at(0)),
    "holds 2, so that cannot be ruled out": lambda g: g.rule_out(g.hands[0], [2, 3]),
}


@pytest.mark.parametrize("message", IN_PLAY)
def test_a_mistake_in_play_is_named(message):
    state = start(kit.game(type("Wrong", (Small,), {"mistake": IN_PLAY[message]})))
    with pytest.raises(kit.RulesError) as raised:
        state.apply(Put(1))
    assert message in str(raised.value)


IN_THE_CLASS = {
    "keeps the name move for itself": {"move": lambda self: None},
    "keeps the name round for itself": {"round": kit.public(1)},
    "keeps the name decision for itself": {"decision": kit.public(1)},
    "`actions` must list every action": {"actions": []},
    "such as Play(3), and not <class": {"actions": [Put]},
    "Rename that field of Sit": {"actions": [Sit(1)]},
    "must be numbers, text or tuples": {"actions": [Put([1])]},
    "Put(card='QS') does not fit its annotations": {"actions": [Put("QS")]},
    "seats is a number from 2": {"seats": (2, 3)},
    "or such as range(2, 5), not 1": {"seats": 1},
    "Only its owner sees hand": {"hand": kit.Hand()},
    "The variable taken cannot hold": {"taken": kit.per_seat([])},
    "default is outside its limits": {"rounds": kit.option(0, "Rounds.", 1, 9)},
    "A card is an int or a str": {"deck": kit.Pile([("Q", "S")])},
    "needs a start method": {"start": kit.Rules.start},
    "Declare hands with kit.per_seat": {"hands": [kit.Hand(), kit.Hand()]},
    "bets is shared by every game, and it was changed": {
        "bets": [0, 0],
        "start": lambda self: self.bets.append(1),
    },
    "deck is a place": {"start": lambda self: setattr(self, "deck", [])},
}


@pytest.mark.parametrize("message", IN_THE_CLASS)
def test_a_mistake_in_the_class_is_named(message):
    with pytest.raises(kit.RulesError) as raised:
        start(kit.game(type("Wrong", (Small,), IN_THE_CLASS[message])))
    assert message in str(raised.value)


def test_a_view_of_one_s_own_must_have_the_game_s_fields():
    class View(kit.View):
        deck: tuple[int, ...]
        kitty: int

    with pytest.raises(kit.RulesError, match=r"lacks \['grid', 'hands', 'pot'\].*have \['kitty'\]"):
        kit.game(type("Wrong", (Small,), {}), view=View)
