"""Who sees what, and the order of play, each on a small table with known cards."""

import random
from collections import Counter

import pytest
from pettingzoo.test import api_test

from arena.lab.pettingzoo import env
from engine import kit
from engine.chance import SeededChance
from engine.games._loading import forget_games
from engine.picture import Choice
from tests.engine.kit.long_games import EIGHTS, SPOONS
from tests.engine.kit.tools import EXAMPLES, assert_samples_well, example, layout, positions, start

NAMES = ["Ann", "Bob", "Cy"]


class Go(kit.Action): ...


class Put(kit.Action):
    card: int


class Keep(kit.Action):
    slot: int


class Reject(kit.Action):
    slot: int


class Choose(kit.Action):
    owner: int
    slot: int


class Bench(kit.Rules):
    """Seat 0 holds 1 and 2, and has 7 and 8 in its grid. Seat 1 has 3, 4, 9 and 10."""

    seats = 3
    actions = [Go(), *kit.every(Put, range(1, 17))]
    deck = kit.Pile(range(1, 17))
    discards = kit.Pile(face_up=True)
    market = kit.Row()
    hands = kit.per_seat(kit.Hand())
    grids = kit.per_seat(kit.Grid(3))

    def start(self):
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, 2)
        self.deal(self.deck, self.grids, 2)
        self.ask(2, self.wait)

    @kit.decision("Wait.", [Go()])
    def wait(self, seat, action):
        self.ask(seat, self.wait)


BENCH = kit.game(Bench)


@pytest.fixture
def table():
    return start(BENCH, shuffles=[range(1, 17), [16, 15, 14, 13]])


def views(state):
    state.apply(Go())
    return [state.view(seat) for seat in range(3)]


def samples(view, count=100):
    rng = random.Random(0)
    return [view.sample(rng) for _ in range(count)]


def test_a_seat_sees_its_own_hand_and_nothing_that_is_face_down(table):
    view = table.view(1)
    assert (view.hand, view.hands) == ((3, 4), ((None, None), (3, 4), (None, None)))
    assert view.deck == (None,) * 4
    assert view.grid == kit.GridView((None, None, None), slots=(0, 1), face_down=(0, 1))
    assert (view.to_move, view.decision, view.legal) == (2, "wait", ())


def test_a_peeked_card_stays_known_to_that_seat_alone_wherever_it_goes(table):
    table.show(table.grids[1].at(0), to=0)
    table.swap(table.grids[1].at(0), table.grids[2].at(1))
    first, second, _ = views(table)
    assert (first.grids[2][1], second.grids[2][1], first.grids[2].showing[1]) == (9, None, None)
    assert {sample.grids[2][1] for sample in samples(first)} == {9}
    assert len({sample.grids[2][1] for sample in samples(second)}) > 8
    assert all(s.view(0).grids[2][1] == s.grids[2][1] for s in samples(second, 5))
    table.move(table.grids[2].at(1), table.hands[1])
    assert [view.hands[1] for view in views(table)] == [(9, None, None), (3, 4, 9), (None,) * 3]


def test_a_card_put_under_a_face_up_pile_shows_only_once_it_is_on_top(table):
    table.move(table.deck, table.discards)
    table.move(table.grids[0].at(0), table.discards, under=True)
    assert views(table)[0].discards == (None, 13)
    table.move(table.discards, table.market)
    assert views(table)[0].discards == (7,)


def test_a_shuffle_hides_the_order_of_known_cards_but_not_which_they_are(table):
    table.move_all(table.deck, table.market)
    table.move_all(table.market, table.discards)
    table.move(table.hands[1], table.discards, 3)
    table.refill(table.deck, table.discards)
    view = views(table)[0]
    assert (view.deck, view.discards) == ((None,) * 4, (3,))
    decks = {tuple(sample.deck) for sample in samples(view, 200)}
    assert len(decks) == 24
    assert {frozenset(deck) for deck in decks} == {frozenset({13, 14, 15, 16})}


def test_a_card_that_leaves_a_hand_unseen_may_be_any_of_its_cards(table):
    table.show(table.hands[1], to=0)
    table.move(table.hands[1], table.hands[2], 3)
    view = views(table)[0]
    assert view.hands[1:] == ((None,), (None,) * 3)
    left = Counter(sample.hands[1][0] for sample in samples(view))
    assert set(left) == {3, 4}
    assert all(7 - sample.hands[1][0] in sample.hands[2] for sample in samples(view))


def test_a_card_that_is_shown_on_its_way_is_known_to_all(table):
    table.move(table.hands[1], table.hands[2], 3, shown=True)
    assert views(table)[0].hands[2] == (3, None, None)


def test_nothing_tells_whether_a_played_card_was_dealt_or_passed():
    def seat_0_sees(deck, passed):
        state = start(BENCH, shuffles=[deck])
        state.move(state.hands[1], state.hands[2], passed)
        state.move(state.hands[2], state.market, 4)
        view = views(state)[0]
        return view, [layout(sample) for sample in samples(view, 3)]

    rest = list(range(7, 17))
    assert seat_0_sees([1, 2, 3, 4, 5, 6, *rest], 4) == seat_0_sees([1, 2, 6, 3, 4, 5, *rest], 3)


def test_samples_are_even_over_the_deals_that_are_not_ruled_out(table):
    table.turn_up(table.deck)
    for grid in table.grids:
        table.turn_up(grid)
    table.show(table.hands[0])
    table.move(table.hands[2], table.grids[2], 6)
    table.rule_out(table.hands[1], [5])
    table.rule_out(table.hands[2], [3])
    # The other hands and the new slot hold 3 to 6 between them, in these five ways.
    deals = Counter((*s.hands[1], *s.hands[2]) for s in samples(views(table)[0], 1000))
    assert set(deals) == {(3, 4, 5), (3, 4, 6), (3, 6, 4), (3, 6, 5), (4, 6, 5)}
    assert all(160 < count < 240 for count in deals.values())


@pytest.mark.slow
@pytest.mark.parametrize(("game", "options"), [(EIGHTS, {}), (EIGHTS, {"packs": 2}), (SPOONS, {})])
def test_a_seat_that_keeps_losing_track_of_cards_can_still_sample(game, options):
    rng = random.Random(0)
    for move, state in enumerate(positions(game, 4, **options)):
        if move % 50 == 0:
            assert_samples_well(state, rng.randrange(4), rng)


def test_a_sealed_choice_is_in_no_other_view_until_all_have_chosen():
    goofspiel = example("goofspiel")
    low, high = start(goofspiel.GAME), start(goofspiel.GAME)
    low.apply(goofspiel.Bid(1))
    high.apply(goofspiel.Bid(13))
    assert low.view(1) == high.view(1)
    assert low.view(0) != high.view(0)

    def bids_of_seat_0(view):
        played = samples(view, 150)
        for sample in played:
            sample.apply(goofspiel.Bid(5))
        return {sample.discards[0] for sample in played}

    assert bids_of_seat_0(high.view(1)) == set(range(1, 14))
    assert bids_of_seat_0(high.view(0)) == {13}
    high.apply(goofspiel.Bid(5))
    assert "Ann bids 13." in goofspiel.GAME.tell(high.view(1).events, NAMES[:2])


def test_a_secret_choice_is_in_no_other_view():
    one, other = start(example("hearts").GAME), start(example("hearts").GAME)
    one.apply(one.legal()[0])
    other.apply(other.legal()[-1])
    assert [one.view(seat) == other.view(seat) for seat in range(4)] == [False, True, True, True]


class Nested(kit.Rules):
    seats = 3
    actions = [Go()]
    done = kit.public([])

    def start(self):
        self.ask(1, self.go, "turn")
        self.then(self.note, "between")
        self.ask(2, self.go, "last")
        self.ask(0, self.go, "dropped")

    def note(self, what):
        self.done.append(what)

    @kit.decision("Go.", [Go()])
    def go(self, seat, action, what):
        self.note((seat, what))
        if what == "turn":
            self.ask(0, self.go, "answer")
            self.ask(2, self.go, "answer")
        elif what == "last":
            self.end()


def test_what_a_step_queues_comes_in_order_before_older_steps():
    for state in positions(kit.game(Nested)):
        assert_samples_well(state, 0, random.Random(0))
    done = ((1, "turn"), (0, "answer"), (2, "answer"), "between", (2, "last"))
    assert (state.view(0).done, state.ranks()) == (done, (1, 1, 1))


def test_a_long_queue_is_told_once_and_not_with_every_decision():
    class Long(Nested):
        def start(self):
            for _ in range(200):
                self.ask(0, self.go, "")

    *_, state = positions(kit.game(Long))
    assert sum(len(e.agenda) for e in state.events if isinstance(e, kit.Asked)) == 200 + 199


def test_a_round_is_dealt_alike_whatever_was_shuffled_before():
    one, other = (BENCH.start(3, {}, SeededChance("1")) for _ in range(2))
    before = one.deck[:]
    one.shuffle(one.deck)
    assert one.deck[:] != before
    for state in one, other:
        state.next_round()
        state.start()
    assert (one.round, layout(one)) == (2, layout(other))


def test_a_picture_shows_hidden_cards_only_with_the_state(table):
    table.show(table.grids[1].at(0), to=0)
    table.move(table.deck, table.market, face_up=False)
    table.move(table.deck, table.market)
    view = views(table)[0]

    def drawn(secrets):
        areas = BENCH.draw(view, secrets, NAMES)
        return {a.title: [c.text + "?" * c.secret or c.look for c in a.cards] for a in areas}

    seen, true = drawn(None), drawn(table)
    assert (seen["Ann"], seen["Bob"], true["Bob"]) == (["1", "2"], ["down"] * 2, ["3?", "4?"])
    assert (seen["Market"], true["Market"]) == (["down", "14"], ["13?", "14"])
    assert (seen["Bob: grid"], seen["Deck"]) == (["9?", "down", "gone"], ["down"])


def test_clicks_follow_from_an_action_s_fields_and_buttons_settle_any_doubt(table):
    view = table.view(0)
    view.legal = (Go(), Put(2), Keep(0), Keep(1), Reject(1), Choose(2, 1))
    assert BENCH.choices(view, NAMES) == [
        Choice("Go"),
        Choice("Put 2", (kit.key("hands", 0, card=2),)),
        Choice("Keep slot 0", (kit.key("grids", 0, slot=0),)),
        Choice("Keep slot 1", (kit.key("grids", 0, slot=1),), confirm=True),
        Choice("Reject slot 1", (kit.key("grids", 0, slot=1),), confirm=True),
        Choice("Choose Cy's slot 1", (kit.key("grids", 2, slot=1),)),
    ]


def test_each_derived_part_can_be_replaced():
    class Own(Nested): ...

    class View(kit.View):
        done: tuple[object, ...]

    class Display(kit.Display):
        def label(self, action, names):
            return "Hurry on"

    game = kit.game(Own, name="own", view=View, display=Display, features=lambda view: [0.5])
    state = start(game)
    state.apply(Go())
    assert (game.name, type(state.view(0)), game.features(state.view(0))) == ("own", View, [0.5])
    assert "Bob hurries on." in game.tell(state.events, NAMES)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_game_of_the_kit_is_a_pettingzoo_environment(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("ARENA_GAMES", str(EXAMPLES))
        try:
            api_test(env("kuhn_poker"), num_cycles=20)
            api_test(env("goofspiel", 3, {"cards": 4}), num_cycles=20)
            api_test(env("hearts", 4, {"end_score": 1}), num_cycles=20)
        finally:
            forget_games()
