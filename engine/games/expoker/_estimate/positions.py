"""Describes positions in numbers. Arrays are by [seat, outcome], or broadcast to that."""

from typing import Any

import numpy as np

from engine.estimate import Floats, Ints
from engine.estimate.network import least_of_others, stack
from engine.games.expoker._estimate.card_sets import (
    ACE,
    CAPTURES,
    CHEAPNESS,
    COUNT,
    HIGHEST,
    JACK,
    JOKER_KIND,
    KING,
    ORDINARY,
    POINTS,
    QUEEN,
    STRONGEST,
    by_suit,
)
from engine.games.expoker._estimate.lookahead import Round, hands_after
from engine.games.expoker._estimate.sightings import NOWHERE, TABLE, UNNAMED, Sightings


def inputs_after(seen: Sightings, moment: Ints, kind: Ints) -> tuple[Floats, Floats]:
    """The network's inputs and each seat's likely score, had these moments shown these kinds.

    The card that did come must be among each moment's. Games may lie end to end.
    """
    course, seen = seen, Sightings._make(field.take(moment, -1) for field in seen)
    players, card = len(seen.hands), (1 << kind) * (seen.goes_to != NOWHERE)
    seat = np.arange(players)[:, None]
    hands, unseen = seen.hands + card * (seen.goes_to == seat), seen.unseen - card
    table, targets = seen.table + card * (seen.goes_to == TABLE), _with_guesses(seen.targets, hands)
    held, to_come = by_suit(hands, targets), by_suit(unseen, targets)
    own, count, kings = POINTS[held], COUNT[held], KING[held]
    strongest, cheap, worst = STRONGEST[held], CHEAPNESS[held], HIGHEST[held[2:]].max(0)
    size, has_joker = count.sum(0), hands >> JOKER_KIND > 0
    score = own[0] + has_joker * own[1] - own[2] - own[3]
    kinship = targets[:, None] ^ targets
    same_target, twin_target = (kinship == 0).sum(1) - 1, (kinship == 1).sum(1)

    # The cards to come
    jokers_to_come, joker_on_table = unseen >> JOKER_KIND, table >> JOKER_KIND > 0
    deck = (np.bitwise_count(unseen & ORDINARY) + jokers_to_come).astype(np.float32)
    early = np.minimum(deck / 30, 1)
    twin_worth = np.where(has_joker, 1, np.float32(0.3) * ((jokers_to_come > 0) | joker_on_table))
    reach = CAPTURES[held[:2]]
    ahead, prospects = POINTS[to_come[:2]], POINTS[reach & to_come[:2]]

    # What each way to use the table would gain a seat that has yet to act
    is_waiting, is_next = seen.wait < players, seen.wait == 0
    offered = by_suit(table, targets) * is_waiting
    on_offer, high, within_reach = POINTS[offered], HIGHEST[offered[:2]], reach & offered[:2]
    captures = HIGHEST[within_reach]
    capture = np.maximum(captures[0], captures[1] * twin_worth)
    has_colour = count[::2] + count[1::2] > 0
    given_up = np.minimum(11 - cheap[0], (11 - cheap[1]) * twin_worth + 11 * (count[1] == 0))
    swap = np.maximum(np.maximum(high[0], high[1] * twin_worth) - given_up, 0) * has_colour[0]
    shed = np.maximum(worst - 11 + CHEAPNESS[offered[2:]].max(0), 0)
    can_haul = ((kings[::2] + kings[1::2]) * ((offered[::2] | offered[1::2]) > 0)).any(0)
    haul = (on_offer[0] + twin_worth * on_offer[1] - on_offer[2] - on_offer[3]) * can_haul
    best = np.maximum(np.maximum(capture, swap), haul)
    can_take = has_colour.repeat(2, 0) * offered
    king_on_offer, ace_on_offer = KING[can_take].max(0) * early, ACE[can_take[:2]]
    can_bid = joker_on_table & is_waiting
    power = np.where(seen.bids > 0, seen.bids, strongest.max(0) * can_bid)
    outbids = (power > -least_of_others(-power)) & ~has_joker

    # The hands as the round may leave them
    ends = hands_after(Round(hands, targets, seen.wait, seen.bids, table, deck.astype(int)))
    end_score, *promise = _hand_inputs(ends, targets, to_come, deck, jokers_to_come > 0)
    foreseen, came = np.empty_like(course.hands), kind == seen.came
    foreseen[:, moment[came]] = ends[:, came]
    misses = _misses(course, foreseen)[:, moment]

    inputs = [
        1,
        2 / players,
        deck,
        np.minimum(deck, 8),
        seen.to_deal,
        seen.targets != UNNAMED,
        (seat - seen.next_lead) % players / players,
        same_target,
        twin_target,
        # The hand
        score + least_of_others(-score),
        *own[:2],
        own[2] + own[3],
        worst,
        *(count[::2] + count[1::2]),
        *(np.minimum(size, most) * early for most in (1, 3, 6)),
        *(strongest[:2] * early),
        *cheap[:2],
        cheap[2:].max(0),
        ACE[held[0]],
        *((kings[::2] + kings[1::2]) * early),
        kings.any(0),
        QUEEN[held].sum(0),
        JACK[held].sum(0),
        # The cards to come
        *ahead,
        *prospects,
        prospects[0] * (same_target > 0),
        prospects[0] * (twin_target > 0),
        prospects[1] * twin_worth,
        KING[to_come].sum(0),
        ACE[to_come[0]],
        # The table
        is_waiting,
        is_next,
        *captures,
        POINTS[within_reach[0]] - captures[0],
        *high,
        *(capture, swap, shed, haul, can_haul, best),
        best * is_next,
        king_on_offer,
        king_on_offer * is_next,
        ace_on_offer[0] * (ahead[0] - prospects[0]),
        ace_on_offer[1] * (ahead[1] - prospects[1]) * twin_worth,
        POINTS[CAPTURES[can_take[0]] & ~reach[0] & to_come[0]],
        # Jokers
        has_joker,
        jokers_to_come,
        own[1] * twin_worth * ~has_joker,
        can_bid & ~has_joker,
        seen.bids > 0,
        outbids,
        outbids * (own[1] + prospects[1] / 2),
        # The end of the round
        *(np.minimum(deck, most) for most in (1, 2, 4)),
        *promise,
        end_score - score,
        misses,
        np.minimum(misses, 0.25),
        (end_score - score) * np.minimum(misses, 0.4),
    ]
    return stack(score.shape, inputs), end_score


def _hand_inputs(hands: Ints, targets: Ints, to_come: Ints, deck: Floats, hope: Any) -> list[Any]:
    """Each seat's score, and then what its hand promises. `hope` is of a Joker to come."""
    held, has_joker = by_suit(hands, targets), hands >> JOKER_KIND > 0
    theirs = by_suit(hands.sum(0) - hands, targets)[:2]
    own, count, early = POINTS[held], COUNT[held], np.minimum(deck / 30, 1)
    score = own[0] + has_joker * own[1] - own[2] - own[3]
    lead = score + least_of_others(-score)
    reach = CAPTURES[held[:2]] & to_come[:2]
    prospects, safe = POINTS[reach], POINTS[reach & ~CAPTURES[theirs]]
    twin_worth = np.where(has_joker, 1, np.float32(0.3) * hope)
    colours = count[::2] + count[1::2]
    return [
        score,
        lead,
        np.clip(lead / np.sqrt(1 + 4 * deck), -3, 3),
        own[1] * ~has_joker * hope,
        (own[2] + own[3]) * early,
        HIGHEST[held[2:]].max(0),
        has_joker * early,
        has_joker * POINTS[to_come[1]],
        *(np.minimum(colours.sum(0), most) * early for most in (1, 2, 4, 8)),
        np.minimum(colours[0], 1) * early,
        np.minimum(colours[0], 3) * early,
        CHEAPNESS[held[:2]].max(0) * early,
        COUNT[reach].sum(0),
        prospects[0],
        safe[0],
        prospects[1] * twin_worth,
        safe[1] * twin_worth,
        (KING[held[0]] + KING[held[1]]) * early,
        (KING[held[2]] + KING[held[3]]) * early,
        KING[held].any(0) * np.minimum(deck, 4),
        QUEEN[held].sum(0) * early,
    ]


def _misses(seen: Sightings, foreseen: Ints) -> Floats:
    """[seat, moment]: about what share of its earlier turns in the game were not as foreseen."""
    shown = (seen.goes_to != NOWHERE).nonzero()[0]
    before, after = shown[:-1], shown[1:]
    counts = np.zeros((2, *foreseen.shape), np.float32)
    is_judged = ((seen.wait == 0) & (seen.to_deal == 0) & (seen.table <= ORDINARY))[:, before]
    counts[..., after] = is_judged, is_judged & (foreseen[:, before] != seen.hands[:, after])
    counts = counts.cumsum(-1)
    is_first = (seen.move == 0) & (seen.hands[0] == 0)
    turns, missed = counts - counts[..., is_first][..., is_first.cumsum() - 1]
    return np.asarray((missed + 0.5) / (turns + 2))


def _with_guesses(targets: Ints, hands: Ints) -> Ints:
    """Gives each seat that has yet to name a target the suit that its hand suggests."""
    early, targets = (targets[-1] == UNNAMED).nonzero()[0], targets.copy()
    suits = by_suit(hands[:, early], np.zeros((1, 1), int))
    appeal = 2 * POINTS[suits] + POINTS[suits[[1, 0, 3, 2]]] + 12 * ACE[suits]
    targets[:, early] = np.where(targets[:, early] == UNNAMED, appeal.argmax(0), targets[:, early])
    return targets
