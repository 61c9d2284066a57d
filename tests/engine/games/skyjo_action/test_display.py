"""The table that a person plays at, and the sentences."""

import pytest

from engine.games.skyjo_action import GAME, Choose, Draw, Flip, Keep, Look, Pick, Play, Take
from tests.engine.games.playouts import Table, playouts
from tests.engine.games.skyjo_action.table import dealt
from tests.engine.games.stacking import play

NAMES = ["Ann", "Bob", "Cy"]


def opened():
    actions = ["peek", "meteor", "defence", "thief", "three", "double", "replay"]
    state = dealt("12 5 3 4 5 6 7 8 5", "0 1 2 3 4 5 6 7 8", then="-1 5 9", actions=actions)
    play(state, Flip(0), Flip(4), Flip(0), Flip(1))
    return state


def told(state, seat, *moves):
    start = len(state.events)
    play(state, *moves)
    return " ".join(GAME.tell([event.seen_by(seat) for event in state.events[start:]], NAMES[:2]))


@pytest.mark.slow
def test_every_choice_can_be_clicked_and_few_are_buttons():
    decisions = set()
    for history in playouts(Table("skyjo_action", 3), 700):
        for state in history.positions():
            if state.to_move is None or not (view := state.view(state.to_move)).legal:
                continue
            decisions.add(view.decision)
            choices = GAME.choices(view, NAMES)
            keys = {card.key for area in GAME.draw(view, None, NAMES) for card in area.cards}
            assert {key for choice in choices for key in choice.clicks} <= keys
            assert len({choice.label for choice in choices}) == len(choices)
            buttons = {a.kind for a, c in zip(view.legal, choices, strict=True) if not c.clicks}
            assert buttons <= {"clear", "pass"}
            assert GAME.prompt(view).endswith(".")
    assert len(decisions) == 13


def test_an_action_card_says_what_it_does_before_it_is_taken():
    view = opened().view(0)
    choice = GAME.choices(view, NAMES[:2])[view.legal.index(Pick("meteor"))]
    assert choice.about.startswith("Meteor lets you replace a card of every other player.")
    assert (choice.clicks, choice.confirm) == (("market card meteor",), True)


def test_a_card_that_can_only_be_dropped_says_why():
    state = opened()
    play(state, Pick("thief"), Take(2))
    choices = GAME.choices(state.view(0), NAMES[:2])
    [drop] = [choice for choice in choices if choice.clicks == ("held[0] card thief",)]
    assert drop.label == "Drop Thief unused"
    assert "You cannot play it now, as no other player holds one." in drop.about


def test_the_story_of_a_few_turns():
    state = opened()
    assert told(state, 1, Pick("peek"), Take(2)) == (
        "Ann picks the action card Peek. The market gets Double. "
        "Bob takes the discarded -1, in place of the 2 in slot 2."
    )
    assert told(state.clone(), 1, Play("peek"), Look(0, "c0")) == (
        "Ann plays Peek, to look at anyone's row or column. Ann looks at its own first column."
    )
    assert told(state, 0, Play("peek"), Look(0, "c0")).endswith("column. Slot 8 has the 5.")
    assert told(state, 0, Pick("meteor"), Draw(), Keep(1), Play("meteor"), Choose(0, 0)) == (
        "Bob picks the action card Meteor. The market gets Replay. Ann draws the 5. "
        "Ann keeps the drawn 5, in place of the 5 in slot 1. "
        "Bob plays Meteor, to replace a card of every other player. "
        "Bob replaces the 12 in Ann's slot 0 with the 9."
    )


def test_a_peeked_card_is_drawn_for_that_seat_alone():
    state = opened()
    play(state, Pick("peek"), Take(2), Play("peek"), Look(1, "c0"))
    seen = [GAME.draw(state.view(seat), None, NAMES[:2])[-1].cards[8] for seat in (0, 1)]
    assert [(c.look, c.text, c.secret) for c in seen] == [
        ("yellow", "8", True),
        ("down", "", False),
    ]
