"""The words and clicks that the kit derives for actions with seats and cards in them."""

import re

import pytest

from engine import kit
from tests.engine.kit.test_reference import PAGE
from tests.engine.kit.tools import start

NAMES = ["Ann", "Bo"]


class Aim(kit.Action):
    card: int
    opponent: int


class Guess(kit.Action):
    opponent: int
    card: int


class Pair(kit.Action):
    player: int
    partner: int


class Rob(kit.Action):
    opponent: int


class Bet(kit.Action):
    amount: int


class Guessing(kit.Rules):
    """Aim a card of your own, or guess at any."""

    actions = [Aim(11, 1), Guess(1, 11), Guess(1, 12)]
    hands = kit.per_seat(kit.Hand([11]))
    deck = kit.Pile([12])

    def start(self):
        self.totals[0] = 11
        self.ask(0, self.play)

    @kit.decision("Aim or guess.", actions)
    def play(self, seat, action): ...


GAME = kit.game(Guessing, name="guessing")
PLAIN = kit.Display(Guessing._plan)


@pytest.mark.parametrize(
    ("action", "label"),
    [
        (Aim(3, 1), "Aim 3, opponent Bo"),
        (Guess(1, 3), "Guess Bo's 3"),
        (Pair(0, 1), "Pair Ann, partner Bo"),
        (Rob(1), "Rob Bo"),
    ],
)
def test_a_seat_owns_only_what_follows_it(action, label):
    assert PLAIN.label(action, NAMES) == label


def test_a_guess_has_a_button_even_for_a_card_in_the_own_hand():
    clicks = [choice.clicks for choice in PLAIN.choices(start(GAME).view(0), NAMES)]
    assert clicks == [(kit.key("hands", 0, card=11),), (), ()]


def test_the_manuals_display_names_cards_but_no_score_or_amount():
    scope = {"kit": kit}
    exec(re.findall(r"```python\n(.*?)```", PAGE, re.S)[1], scope)
    display = scope["Display"](Guessing._plan)
    assert display.label(Aim(11, 1), NAMES) == "Lay down the Knight"
    assert display.face(11) == ("blue", "Knight")
    assert display.note(start(GAME).view(0), 0) == "Total 11"
    assert kit.Display.label(display, Bet(11), NAMES) == "Bet 11"
