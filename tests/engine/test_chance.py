import re
from collections import Counter
from itertools import permutations

from engine.chance import SeededChance, derive, fresh_seed, pick

# Stored games are replayed from their seeds, so the pinned values may never change.


def test_derive_is_pinned():
    assert derive("seed") == "86b74f5922a838fcbac0d2b4721d3135"
    assert derive("seed", "deal", 0) == "a190160bf92783e123c743c5f0e74d46"
    assert derive("種", "bot", 1, 2) == "29eef83141f83e019904123276485483"


def test_pick_is_pinned():
    assert [pick(1000, "seed", "stand-in", n) for n in range(6)] == [389, 962, 561, 313, 242, 230]


def test_shuffle_is_pinned():
    shuffled = SeededChance("seed").shuffle(range(12), "round", 1)
    assert shuffled == [11, 4, 2, 6, 10, 8, 3, 1, 5, 7, 9, 0]


def test_seeds_and_labels_do_not_run_together():
    names = [("ab",), ("a", "b"), ("a/b",), ("a", 1, 23), ("a", 12, 3), ("", "ab"), ("a", "ab")]
    assert len({derive(*name) for name in names}) == len(names)


def test_a_shuffle_depends_on_its_seed_and_label_but_not_on_earlier_ones():
    chance, cards = SeededChance("seed"), list(range(20))
    first = chance.shuffle(cards, "round", 1)
    assert chance.shuffle(cards, "round", 2) != first
    assert SeededChance("other").shuffle(cards, "round", 1) != first
    assert chance.shuffle(cards, "round", 1) == first
    assert sorted(first) == cards == list(range(20))


def test_nothing_or_one_card_can_be_shuffled():
    assert [SeededChance("seed").shuffle(cards) for cards in ("", "a")] == [[], ["a"]]


def test_every_order_is_equally_likely():
    counts = Counter(tuple(SeededChance("seed").shuffle("abcd", n)) for n in range(12_000))
    assert set(counts) == set(permutations("abcd"))
    assert all(410 < count < 590 for count in counts.values())  # 500, within 4 deviations


def test_every_pick_is_equally_likely():
    counts = Counter(pick(7, "seed", n) for n in range(7000))
    assert set(counts) == set(range(7))
    assert all(880 < count < 1120 for count in counts.values())  # 1,000, within 4 deviations


def test_fresh_seeds_have_128_bits():
    seeds = {fresh_seed() for _ in range(20)}
    assert len(seeds) == 20
    assert all(re.fullmatch("[0-9a-f]{32}", seed) for seed in seeds)
