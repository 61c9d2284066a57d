import json
import random
import re
import tracemalloc
from html.parser import HTMLParser

import numpy
import pytest

from arena import lab
from engine.stats.by_deal import Ratio
from tests.cli.command import arena, refusal
from tests.lab.test_docs import blocks
from tests.parts import require_sandbox
from tests.plug_ins import SCORING

HEAD_START = (
    ("    deck =", '    head_start = kit.option(0, "Points for seat 0.", 0, 20)\n    deck ='),
    (SCORING, SCORING + ' + self.options["head_start"] * (seat == 0)'),
)


def highest(view):
    return max(view.legal, key=lambda play: play.card)


def lowest(view):
    return min(view.legal, key=lambda play: play.card)


def at_random(name, seed):
    def act(view):
        return rng.choice(view.legal)

    rng, act.__name__ = random.Random(seed), name
    return act


@pytest.fixture(autouse=True)
def high_card(games, tmp_path, monkeypatch):
    games.add("high_card", *HEAD_START)
    monkeypatch.chdir(tmp_path)


def logged(bots, deals, game="high_card", file="log", **more):
    results = lab.play(game, bots, deals=deals, luck=False, **{"seed": 1, **more})
    results.write_log(file)
    return results


def test_a_study_finds_a_planted_seat_advantage_and_none_in_the_fair_game():
    study = lab.study("high_card", [highest], vary={"head_start": [0, 2]}, deals=150, seed=1)
    fair, planted = study.variants
    assert [seat.verdict for seat in fair.seats] == [None, None]
    assert fair.seats[0].low < 0.5 < fair.seats[0].high
    assert [seat.verdict for seat in planted.seats] == ["ahead", "behind"]
    assert planted.options == planted.varied == {"head_start": 2}
    assert planted.changes["seat_0"].low > 0
    assert planted.changes["all"].value == pytest.approx(1)


def test_copies_count_once_and_do_not_narrow_the_interval(tmp_path):
    results = logged([highest] * 3, 40)
    once = lab.stats("log")
    assert (once.games, once.deals, once.copies) == (40, 40, 80)
    assert once.seats[0].high - once.seats[0].low > 0.25  # 120 games would give 0.17
    assert once.lengths["moves"].shares == {3: 1}
    assert once.ties.value == pytest.approx(sum(g.ranks.count(1) > 1 for g in results.games) / 120)

    text = (tmp_path / "log").read_text()
    (tmp_path / "twice").write_text(text * 2)
    assert vars(lab.stats("twice")) == {**vars(once), "copies": 200}


def test_a_log_with_no_seeds_is_grouped_by_its_shuffles(tmp_path):
    logged([lambda view: view.legal[0]] * 2, 3, "skyjo", options={"max_rounds": 1})
    (tmp_path / "bare").write_text(re.sub(r'"seed":"\w+",', "", (tmp_path / "log").read_text()))
    assert (lab.stats("bare").games, lab.stats("bare").deals) == (3, 3)


def test_the_figures_are_those_of_the_games_and_a_study_gives_what_its_log_would():
    results = logged([highest, lowest], 30)
    stats = lab.stats("log")
    scores = [game.scores for game in results.games]
    assert stats.scores["winner"].mean.value == pytest.approx(sum(map(max, scores)) / 60)
    assert stats.scores["margin"].most == max(abs(one - other) for one, other in scores)
    assert stats.bots["highest"].value == pytest.approx(results.bots[0].win_share)
    assert stats.skill.low > 0.7
    # Halfway only seat 0 has scored, so every win of seat 1 is a comeback.
    assert stats.comebacks["half"].value == pytest.approx(stats.seats[1].share)
    assert stats.comebacks["quarter"] is None
    [variant] = lab.study("high_card", [highest, lowest], deals=30, seed=1).variants
    assert vars(stats).items() <= vars(variant).items()


def test_actions_are_counted_where_they_are_open():
    logged([at_random("a", 1), at_random("b", 2)], 1, "skyjo", options={"max_rounds": 1})
    shown = [
        pair for game in lab.read_log("log") for pair in zip(game.moves, game.views(), strict=True)
    ]
    taken = [move.action.kind == "take" for move, view in shown if view.phase == "turn"]
    take = lab.stats("log").actions["take"]
    assert take.open.value == pytest.approx(len(taken) / len(shown))
    assert take.chosen_when_open.value == pytest.approx(sum(taken) / len(taken))


def test_equal_bots_show_no_skill():
    [it] = lab.study(
        "high_card", [at_random("a", 1), at_random("b", 2)], deals=100, seed=1
    ).variants
    assert it.skill.low < 0.5 < it.skill.high


@pytest.mark.parametrize(("share", "deals"), [(0.5, 20), (0.5, 200), (0.25, 50), (0.03, 100)])
def test_a_share_of_games_that_hang_together_is_covered(share, deals):
    rng, covered = random.Random(1), 0
    for _ in range(400):
        ratio = Ratio()
        for _ in range(deals):
            first = rng.random() < share
            ratio.add((first + (first if rng.random() < 0.7 else rng.random() < share)) / 2)
        covered += ratio.rate().low <= share <= ratio.rate().high
    assert 0.93 <= covered / 400 < 1


@pytest.mark.slow
def test_memory_does_not_grow_with_the_log():
    peaks = []
    for deals in (3, 30, 150):  # the first time imports much
        logged([highest, lowest], deals)
        tracemalloc.start()
        lab.stats("log")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 60_000


def test_unlike_games_are_not_mixed(tmp_path):
    logged([highest] * 2, 1)
    logged([highest] * 3, 1, file="three")
    (tmp_path / "both").write_text(
        (tmp_path / "log").read_text() + (tmp_path / "three").read_text()
    )
    assert "Game 3 of this log is high_card for 3 seats" in refusal("stats", "both")


def test_the_report_keeps_names_as_text_and_overwrites_only_a_report(tmp_path):
    name = '</text></svg><script src="x">&amp;'
    logged([at_random(name, 1), highest], 5)
    for _ in range(2):
        assert "Share of wins" in arena("stats", "log", "--html", "report.html").stdout
    tags, texts, parser = set(), [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.handle_data = texts.append
    parser.feed((tmp_path / "report.html").read_text("utf-8"))
    assert "svg" in tags
    assert not tags & {"script", "link", "src", "href"}
    assert sum(text.startswith(name) for text in texts) == 2

    before = (tmp_path / "log").read_bytes()
    assert "not a playtest report" in refusal("stats", "log", "--html", "log")
    assert (tmp_path / "log").read_bytes() == before


@pytest.mark.slow
def test_the_command_varies_options_and_seats_and_leaves_faults_out(tmp_path):
    require_sandbox()
    (tmp_path / "shaky.py").write_text(
        "def act(view):\n    assert view.legal[0].card != 1\n    return view.legal[0]\n"
    )
    flags = "--vary head_start=0,3 --vary seats=2,3 --deals 6 --seed 1 --jobs 1 --json --html r"
    printed = arena("study", "high_card", "shaky.py", "house:random", *flags.split()).stdout
    variants = json.loads(printed)["variants"]
    assert [(v["options"]["head_start"], len(v["seats"])) for v in variants] == [
        (0, 2), (0, 3), (3, 2), (3, 3)
    ]  # fmt: skip
    assert all(v["games"] + v["copies"] + v["faulted"] == 6 * len(v["seats"]) for v in variants)
    assert any(variant["faulted"] for variant in variants)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--vary head_start", "KEY=V1,V2"),
        ("--vary headstart=1,2", "Did you mean head_start?"),
        ("--vary head_start=1,99", "from 0 to 20, not 99"),
        ("--vary seats=2,9", "2 to 4 seats"),
        ("--vary head_start=1,2 --option head_start=3", "both set and varied"),
        ("--html missing/report.html", "Cannot write"),
    ],
)
def test_a_mistake_costs_no_games(flags, message):
    assert message in refusal(
        "study", "high_card", "house:random", "--deals=999999", *flags.split()
    )


@pytest.mark.slow
def test_the_manuals_example_runs(capsys):
    require_sandbox()
    exec(blocks("docs/playtests.md")[-1], {})
    assert "{'seats': 3}" in capsys.readouterr().out


def test_a_heading_gives_the_seats_once():
    flags = "--vary seats=2,3 --vary head_start=1 --deals 1 --jobs 1 --no-sandbox"
    printed = arena("study", "high_card", "house:random", *flags.split()).stdout
    assert re.findall(r" for (\d seats.*)", printed) == [
        "2 seats, with head_start=1",
        "3 seats, with head_start=1",
    ]


@pytest.mark.slow
def test_games_that_are_left_out_do_not_balance_the_seats(tmp_path):
    require_sandbox()
    (tmp_path / "shaky.py").write_text(
        "def act(view):\n    assert view.seat == 0\n    return view.legal[0]\n"
    )
    [variant] = lab.study("high_card", ["shaky.py", "house:random"], deals=2, jobs=1).variants
    assert (variant.faulted, variant.balanced) == (2, False)


def test_numpys_values_can_be_options():
    values = numpy.arange(2)
    study = lab.study("high_card", [highest], vary={"head_start": values}, deals=1)
    assert (
        json.dumps([v.varied for v in study.variants]) == '[{"head_start": 0}, {"head_start": 1}]'
    )
    state = lab.new_game("expoker", options={"jokers": values[1] < 0})
    assert state.view(0).options["jokers"] is False


@pytest.mark.parametrize("read", [lab.stats, lab.review, lambda log: next(lab.read_log(log))])
def test_results_in_place_of_a_log_are_told_how_to_become_one(read):
    with pytest.raises(lab.InputError, match=r"path of a log.*write_log"):
        read(logged([highest, lowest], 1))
