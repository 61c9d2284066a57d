import json
from collections import Counter

import pytest

from tests.cli.command import arena, on_a_terminal, refusal

QUICK = ["--seed", "1", "--no-sandbox", "--jobs", "1"]


def compare(*arguments):
    return json.loads(arena("compare", "expoker", *QUICK, *arguments, "--json").stdout)


def seats_in(log):
    lines = map(json.loads, log.read_text().splitlines())
    return [(line["seed"], [s["name"] for s in line["seats"]]) for line in lines if "seats" in line]


@pytest.mark.parametrize(
    ("new", "old", "verdict"),
    [
        ("steady", "random", "better"),
        pytest.param("random", "steady", "worse", marks=pytest.mark.slow),
    ],
)
def test_a_clear_gap_is_decided_early(new, old, verdict):
    answer = compare(f"house:{new}", f"house:{old}")
    assert answer["verdict"] == verdict
    assert answer["games"] < 100
    assert answer["low"] <= answer["elo"] <= answer["high"]
    assert (answer["low"] > 0, answer["high"] < 0) == (verdict == "better", verdict == "worse")


@pytest.mark.slow
def test_a_bot_is_the_same_as_itself():
    answer = compare("house:steady", "house:steady")
    assert (answer["verdict"], answer["elo"], answer["games"]) == ("same", 0, 146)


def test_the_cap_leaves_it_undecided_and_says_what_to_do():
    said = arena(
        "compare", "expoker", "house:steady", "house:random", "--deals", "2", *QUICK
    ).stdout
    assert "4 games" in said
    assert "too early to say whether house:steady is better than house:random" in said
    assert "the new version is ahead, but on so few games that this may be chance." in said


@pytest.mark.slow
def test_it_stops_at_the_same_deal_on_any_number_of_cores(tmp_path):
    logs = [tmp_path / "1.jsonl", tmp_path / "3.jsonl"]
    answers = [compare("house:steady", "house:random", "--jobs", f.stem, "--log", f) for f in logs]
    assert answers[0] == answers[1]
    assert logs[0].read_bytes() == logs[1].read_bytes()
    assert len(seats_in(logs[0])) == answers[0]["games"]


@pytest.mark.slow
def test_against_a_field_both_versions_get_the_same_deals_seats_and_opponents(tmp_path):
    for name in ("a", "b"):
        (tmp_path / f"{name}.py").write_text("def act(view):\n    return view.legal[0]\n")
    field = ["--against", tmp_path / "a.py", "--against", tmp_path / "b.py"]
    log = tmp_path / "log.jsonl"
    flags = ["--seats", "4", "--margin", "100", "--log", log]  # a wide margin is decided sooner
    answer = compare("house:steady", "house:random", *field, *flags)
    assert answer["verdict"] == "better"

    def tables_of(version):
        games = [(seed, names) for seed, names in seats_in(log) if version in names]
        return [(seed, ["mine" if n == version else n for n in names]) for seed, names in games]

    assert tables_of("steady") == tables_of("random")
    assert set(Counter(seed for seed, _ in tables_of("steady")).values()) == {4}


def test_faults_are_reported_beside_the_verdict(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.py").write_text("def act(view):\n    print('noise')\n    1 / 0\n")
    done = arena("compare", "expoker", "bad.py", "house:random", *QUICK)
    assert "bad.py is worse than house:random" in done.stdout
    assert "bad.py had a fault in 14 games" in done.stdout
    assert done.stderr.count("ZeroDivisionError") == 1
    assert "] noise" not in done.stderr


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--margin", "nan"], "from 1 to 100"), (["--seats", "5"], "2 to 4 seats")]
)
def test_bad_flags_are_refused(flags, cause):
    assert cause in refusal("compare", "expoker", "house:steady", "house:random", *flags)


def test_a_terminal_is_shown_the_estimate_so_far():
    bots = ["house:steady", "house:steady"]
    assert "4 games: " in on_a_terminal("compare", "expoker", *bots, "--deals", "2", *QUICK)
