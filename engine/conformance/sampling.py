"""A sample must agree with its view. Where one does not, the fault may be a leak.

A game without the kit says what is hidden three times: in its events, in its sampler, and in its
picture. If the events name a card that the other two treat as unknown, the events are wrong.
"""

from collections import Counter
from random import Random
from typing import Any

import msgspec

from engine.conformance.display import names_for
from engine.conformance.findings import BrokenRuleError, require, short
from engine.conformance.lines import line_of_definition
from engine.conformance.playing import Playout
from engine.conformance.positions import differing_field, play_on, portrait
from engine.conformance.unhidden import fields_that_may_be_none
from engine.game import Event, Game, State, View


def check_samples(played: Playout, state: State[Any], rng: Random) -> None:
    for seat in sorted({state.to_move or 0, rng.randrange(state.players)}):
        view, seed, before = state.view(seat), rng.random(), portrait(state)
        sample = view.sample(Random(seed))
        _check_agreement(played.game, view, sample)
        deck = Counter(state.all_cards())
        for what, found, due in (
            ("seat to move", sample.to_move, state.to_move),
            ("round", sample.round, state.round),
            ("extra cards", Counter(sample.all_cards()) - deck, Counter()),
            ("missing cards", deck - Counter(sample.all_cards()), Counter()),
        ):
            problem = f"A sample of seat {seat}'s view has the {what} {short(found)}."
            require(found == due, "samples", problem)
        if sample.to_move is not None:
            require(
                sample.view(sample.to_move).legal == sample.legal() != (),
                "samples",
                f"In a sample of seat {seat}'s view, the seat to move does not know its choices.",
            )
        first = portrait(sample)
        play_on(sample, rng)
        require(Counter(sample.all_cards()) == deck, "samples", "Play on a sample loses a card.")
        require(
            portrait(view.sample(Random(seed))) == first and portrait(state) == before,
            "samples",
            "Equal generators give different samples. Take all chance from rng, and let a sample "
            "share nothing with the next.",
        )


def _check_agreement(game: Game, view: View, sample: State[Any]) -> None:
    seat, again = view.seat, sample.view(view.seat)
    told, retold = view._history.events(), again._history.events()
    if told == retold and view == again:
        return
    pairs = zip(told, retold, strict=False)
    if pair := next(((one, other) for one, other in pairs if one != other), None):
        _check_for_a_leak(game, view, again, *pair)
        difference = f"{short(pair[1])}, where the seat saw {short(pair[0])}"
    elif name := differing_field(view, again):
        found, due = short(getattr(again, name)), short(getattr(view, name))
        difference = f"view.{name} = {found}, where the seat has {due}"
    else:
        difference = f"{len(retold)} events, where the seat saw {len(told)}"
    problem = f"A sample of seat {seat}'s view has {difference}."
    raise BrokenRuleError("samples", problem, line_of_definition(game, game.sampler.deal))


def _check_for_a_leak(game: Game, view: View, again: View, told: Event, retold: Event) -> None:
    """Raises if the picture, or the event's own annotations, side with the sampler."""
    if type(told) is not type(retold):
        return
    names, is_its_own = names_for(view.players), getattr(told, "seat", None) == view.seat
    is_not_drawn = game.draw(view, None, names) == game.draw(again, None, names)
    for field in msgspec.structs.fields(told):
        can_be_hidden = not is_its_own and field.name in fields_that_may_be_none(type(told))
        value = getattr(told, field.name)
        if value not in (None, getattr(retold, field.name)) and (is_not_drawn or can_be_hidden):
            raise BrokenRuleError(
                "secrets",
                f"Seat {view.seat} is told {short(told)}, but the sampler treats its {field.name} "
                "as unknown to that seat. Hide it in the event's seen_by. If the seat may know "
                "it, mend the sampler.",
                line_of_definition(game, type(told)),
            )
