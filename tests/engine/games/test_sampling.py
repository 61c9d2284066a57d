"""What `view.sample` must do in every game, beyond what `arena check-game` can tell."""

import copy
import json
import pickle
import random
from collections import Counter

import pytest

from engine.conformance.positions import wreck
from tests.cli.command import arena
from tests.engine.games.playouts import every_game, every_table, playout, tables_of
from tests.engine.games.samples import assert_could_have_happened, everything, samples
from tests.engine.games.test_secrecy import stops
from tests.parts import require_sandbox


def midgame(game):
    history = playout(tables_of(game)[-1], 1)
    *_, state = history.until(len(history.actions) // 2).positions()
    return state


@every_table
def test_a_sample_could_have_happened(table):
    rng = random.Random(str(table))
    for history in (playout(table).until(0), *stops(table, rng), playout(table)):
        assert_could_have_happened(history, rng.randrange(table.players), rng)


@every_game
def test_a_sample_plays_to_the_end_and_can_be_sampled_again(game):
    table = tables_of(game)[-1]
    rng = random.Random(str(table))
    *_, state = playout(table).until(5).positions()
    deck = Counter(state.all_cards())
    while state.to_move is not None:
        if rng.random() < 0.05:
            view = state.view(rng.randrange(table.players))
            state = view.sample(rng)
            assert state.view(view.seat) == view
            assert state.view(state.to_move).legal == state.legal()
        state.apply(rng.choice(state.legal()))
    assert Counter(state.all_cards()) == deck
    assert min(state.ranks()) == 1


@every_game
def test_a_bot_s_view_comes_back_with_its_events_and_its_time(game):
    table = tables_of(game)[0]
    observer = game.observer(1, table.players, table.options)
    for state in playout(table).until(30).positions():
        if state.to_move == 1:
            observer.see_all(state.view(1).events)
            view = observer.view(state.view(1).events, 1.25, True)
            again = view.sample(random.Random(0)).view(1)
            assert (again, again.events, again.time_left) == (view, view.events, 1.25)


@every_game
def test_all_chance_comes_from_the_generator_at_the_time_of_sampling(game):
    state = midgame(game)
    view, rng, untouched = state.view(0), random.Random(1), random.getstate()
    others = [everything(sample) for sample in samples(view, 5, seed=2)]
    sample = view.sample(rng)
    before = everything(sample)
    rng.random()
    assert everything(sample) == before == everything(state.view(0).sample(random.Random(1)))
    assert random.getstate() == untouched
    for *_, cards, _, next_shuffle in others:
        assert cards != sample.all_cards()
        assert next_shuffle != before[-1]


@every_game
def test_a_view_samples_alike_however_it_was_kept_copied_or_changed(game):
    state = midgame(game)
    expected = everything(*samples(state.view(0), 1))
    kept, wrecked, used = (state.view(0) for _ in range(3))
    for name in set(wrecked.__struct_fields__) - {"_history"}:
        wreck(getattr(wrecked, name))
        setattr(wrecked, name, None)
    for spent in (*samples(used, 2), state):
        while spent.to_move is not None:
            spent.apply(spent.legal()[0])
        spent.view(0)
        spent.options.clear()
    copies = [copy.copy(kept), copy.deepcopy(kept), pickle.loads(pickle.dumps(used))]
    assert copies == [kept] * 3
    for view in (kept, wrecked, used, *copies):
        (sample,) = samples(view, 1)
        assert everything(sample) == expected
        assert sample.view(0) == kept


@every_game
def test_a_sample_can_be_copied_and_its_clone_has_options_of_its_own(game):
    (sample,) = samples(midgame(game).view(0), 1)
    view = sample.view(1)
    for twin in (sample.clone(), copy.deepcopy(sample), pickle.loads(pickle.dumps(sample))):
        assert (everything(twin), twin.view(1)) == (everything(sample), view)
        twin.options.clear()
    assert sample.options == view.options


@every_game
def test_a_view_s_history_counts_in_comparisons_but_is_not_printed(game):
    view = midgame(game).view(0)
    forgetful = copy.copy(view)
    forgetful._history = playout(tables_of(game)[-1]).start().view(0)._history
    assert forgetful != view
    assert repr(forgetful) == repr(view)
    assert repr(view).startswith("View(seat=0, players=")
    assert "history" not in repr(view)


SAMPLING_BOT = """
import pickle, random

def act(view):
    sample = pickle.loads(pickle.dumps(view)).sample(random.Random(random.random()))
    assert sample.view(view.seat) == view
    for _ in range(5):
        if sample.to_move is not None:
            sample.apply(random.choice(sample.view(sample.to_move).legal))
    return view.legal[-1]
"""


@pytest.mark.slow
@every_game
def test_a_bot_samples_in_the_sandbox(game, tmp_path):
    require_sandbox()
    bot = tmp_path / "sampling.py"
    bot.write_text(SAMPLING_BOT)
    short = [f"--option={o.name}=1" for o in game.options if o.name in ("max_rounds", "holes")]
    table = [game.name, bot, "house:random", "house:steady", *short]
    result = json.loads(arena("play", *table, "--time=30", "--seed=1", "--jobs=1", "--json").stdout)
    assert result["sandboxed"]
    assert [entry["faults"] for entry in result["bots"]] == [0, 0, 0]
