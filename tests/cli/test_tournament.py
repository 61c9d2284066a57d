import json

import pytest

from tests.cli.command import arena, refusal

FIELD = ["expoker", "house:random", "house:steady", "house:steady", "house:random"]
QUICK = ["--seed", "1", "--no-sandbox", "--jobs", "1"]


@pytest.mark.parametrize(("seats", "tables"), [(2, 6), (3, 4), (4, 1)])
def test_every_table_is_played_and_rated(tmp_path, seats, tables):
    log = tmp_path / "log.jsonl"
    flags = ["--seats", str(seats), "--deals", "2", "--json", "--log", log]
    answer = json.loads(arena("tournament", *FIELD, *QUICK, *flags).stdout)
    games, bots = tables * 2 * seats, answer["bots"]
    assert answer["games"] == games
    assert [bot["name"] for bot in bots] == ["random", "steady", "steady", "random"]
    assert [bot["games"] for bot in bots] == [games * seats / 4] * 4
    assert max(bots[1]["rank"], bots[2]["rank"]) <= 2
    assert sum(bot["elo"] for bot in bots) == pytest.approx(4 * 1500)
    assert sum(bot["wins"] for bot in bots) == pytest.approx(games)
    assert bots[0]["shares"][0] is None
    assert bots[0]["shares"][1] == pytest.approx(1 - bots[1]["shares"][0])
    assert bots[0]["shares"][1] < 0.5
    lines = map(json.loads, log.read_text().splitlines())
    assert len({line["seed"] for line in lines if "seed" in line}) == tables * 2


def test_a_person_is_shown_ratings_and_a_cross_table():
    lines = arena("tournament", *FIELD[:4], *QUICK, "--deals", "2").stdout.splitlines()
    assert lines[2].startswith("1. house:steady")
    assert lines[2].endswith("provisional, too close to the next")
    assert [line.split()[0] for line in lines[2:5]] == ["1.", "1.", "3."]
    assert lines[-4].split() == ["1", "1", "3"]
    assert lines[-3].split() == ["1.", "house:steady", "-", "50%", "100%"]
    assert lines[-1].split() == ["3.", "house:random", "0%", "0%", "-"]


def test_an_exact_tie_shares_its_rank():
    answer = json.loads(arena("tournament", *FIELD[:4], *QUICK, "--deals", "2", "--json").stdout)
    assert [bot["rank"] for bot in answer["bots"]] == [3, 1, 1]


def test_too_few_bots_for_a_table_are_refused():
    assert "needs 3 bots" in refusal("tournament", *FIELD[:3], "--seats", "3")
