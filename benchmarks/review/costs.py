"""Whether a stated cost is what the move really loses.

A mistake and its better move are each played out by experts, from one sample, to the end of the
round or of Expoker. The seat's lead over the mean rival should differ by the cost, on average.
"""

from itertools import count, islice, pairwise
from random import Random
from statistics import fmean, stdev

import msgspec

from tests.review.planting import house_bot, play

BANDS = (0.5, 5, 10, 25, 1000)


def report(title, name, options, mistakes):
    pairs = list(islice(_stated_and_real(name, options), mistakes))
    for low, high in pairwise(BANDS):
        band = [pair for pair in pairs if low <= pair[0] < high]
        if len(band) >= 10:
            stated, real = zip(*band, strict=True)
            error = 1.96 * stdev(real) / len(band) ** 0.5
            print(
                f"{title}, {len(band)} mistakes from {low} points: stated {fmean(stated):.1f}, "
                f"played out {fmean(real):.1f} ± {error:.1f}",
                flush=True,
            )


def _stated_and_real(name, options):
    rng = Random("costs")
    for number in count():
        bot, players = rng.choice(["steady", "_starter"]), rng.choice([2, 2, 4])
        plant_from = rng.randint(1, 25 if name == "expoker" else 200)
        played = play(name, bot, f"costs {number}", players, options, plant_from)
        # Small mistakes are so common that most are passed over.
        chosen = {m.move: m for m in played.review().mistakes if rng.random() < m.cost / 15}
        state = played.start()
        for move, action in enumerate(played.actions, start=1):
            if mistake := chosen.get(move):
                view = state.view(0)
                [better] = [each for each in view.legal if _as_logged(each) == mistake.better]
                sample = view.sample(rng)
                good, bad = (_lead(name, sample.clone(), view, each) for each in (better, action))
                yield mistake.cost, good - bad
            state.apply(action)


def _as_logged(action):
    return {"kind": action.kind, **msgspec.structs.asdict(action)}


def _lead(name, state, view, action):
    acts = [house_bot(name, "expert") for _ in range(state.players)]
    if action.kind == "draw":
        acts[0](view)  # the expert thinks before it draws
    first_round, newcomers = state.round, set(range(state.players))
    state.apply(action)
    while (seat := state.to_move) is not None and (name == "expoker" or state.round == first_round):
        view = state.view(seat)
        if seat in newcomers:
            newcomers.remove(seat)
            view.events = tuple(view._history.events())  # it has the whole game to remember
        state.apply(acts[seat](view))
    own, *rivals = state.scores()
    return (fmean(rivals) - own) * (1 if state.lowest_wins else -1)
