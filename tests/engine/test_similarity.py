import pytest

from bots import starter
from engine import similarity
from engine.bundle import Bundle
from tests.engine.similar import SOLUTIONS, disguised, padded, with_a_line_added

pytestmark = pytest.mark.slow

ORIGINAL = SOLUTIONS["worst_first"]
SPLIT = ORIGINAL.partition("def place")
BOTS = {name: {"bot.py": text} for name, text in SOLUTIONS.items()} | {
    "starter": {"bot.py": starter("skyjo")},
    "tuned starter": {"bot.py": starter("skyjo").replace("<= 4", "<= 3")},
    "added line": {"bot.py": with_a_line_added(ORIGINAL)},
    "disguised": {"bot.py": disguised(ORIGINAL)},
    "padded": {"bot.py": padded(ORIGINAL)},
    "split": {"bot.py": f"from more import place\n{SPLIT[0]}", "more.py": "".join(SPLIT[1:])},
    "empty": {"bot.py": ""},
    "not python": {"bot.py": "def (: \0 \ud7ff '''" * 20},
}


def bundle(files):
    return Bundle("bot.py", {path: text.encode() for path, text in files.items()})


@pytest.fixture(scope="module")
def read():
    return dict(zip(BOTS, similarity.read_passages(map(bundle, BOTS.values())), strict=True))


def alike(read, *names, subjects=None, authors=None, handed_out=("starter",)):
    found = similarity.find_alike(
        [read[name] for name in names],
        subjects=subjects or len(names),
        handed_out=[read[name] for name in handed_out],
        authors=authors or [set() for _ in names],
    )
    return {(pair.one, pair.other): pair for pair in found}


@pytest.mark.parametrize("copy", ["added line", "disguised", "padded", "split"])
def test_a_copy_is_found_among_honest_work(read, copy):
    assert alike(read, *SOLUTIONS, copy).keys() == {(0, 5), (5, 0)}


def test_the_starter_does_not_make_bots_alike(read):
    names = [*SOLUTIONS, "starter", "tuned starter", "empty", "not python"]

    assert alike(read, *names) == {}
    assert (5, 6) in alike(read, *names, handed_out=())


def test_a_pair_says_how_much_is_shared_and_on_which_lines(read):
    pair = alike(read, "worst_first", "split")[0, 1]
    first = ORIGINAL.splitlines().index("def place(view, card, face_down):") + 1

    assert pair.shares == (14 / 17, 14 / 18)  # the lines where it meets the starter are its own too
    assert pair.lines[1] == {"more.py": list(range(1, 15))}
    assert pair.lines[0] == {"bot.py": list(range(first, first + 14))}


def test_blank_lines_at_the_top_are_counted(read):
    lines = alike(read, "worst_first", "disguised")[0, 1].lines[1]["bot.py"]

    assert disguised(ORIGINAL).splitlines()[lines[-1] - 1] == "\treturn None"


def test_an_author_does_not_copy_themselves(read):
    authors = [{1, 2}, {2}, {3}]
    found = alike(read, "worst_first", "added line", "padded", subjects=1, authors=authors)

    assert found.keys() == {(0, 2)}


def test_what_most_of_a_class_has_was_handed_out(read):
    assert alike(read, *["worst_first"] * 11, "by_gain") == {}


def test_a_ring_of_copies_gives_each_a_few_pairs(read):
    found = alike(read, *["worst_first"] * 15, *["empty"] * 15)

    assert len(found) == 15 * similarity.MOST_PAIRS


def test_a_bot_that_cannot_be_read_in_the_limits_costs_the_others_nothing(monkeypatch, read):
    call = similarity.limited_process.call

    def with_little_time_for_one(function, sources, **limits):
        memory = 2**20 if any("odd.py" in files for files in sources) else limits["memory"]
        return call(function, sources, **limits | {"memory": memory})

    monkeypatch.setattr(similarity.limited_process, "call", with_little_time_for_one)
    huge = {"bot.py": ORIGINAL, "big.py": "#" * similarity.MOST_SOURCE_BYTES}
    odd, plain, large = similarity.read_passages(
        map(bundle, [{"odd.py": ORIGINAL}, BOTS["worst_first"], huge])
    )

    assert [odd.is_whole, plain.is_whole, large.is_whole] == [False, True, False]
    # From different processes.
    assert plain.hashes.tolist() == large.hashes.tolist() == read["worst_first"].hashes.tolist()
