"""`arena review` and `lab.review`, on logs as users have them."""

import json
import shlex
import tracemalloc
import zipfile
from dataclasses import asdict
from pathlib import Path

import pytest

from arena import lab
from arena.lab._review import reviewer
from bots import starter
from bots.skyjo import _starter
from bots.skyjo import steady as house_steady
from engine.log.as_text import draw_as_text
from engine.picture import Area, Card
from tests.cli.command import arena, arena_process, refusal


def mybot(view):
    return _starter.act(view)


def steady(view):
    return house_steady.act(view)


def rival(view):
    return house_steady.act(view)


def write(path, *bots, deals=3, game="skyjo", options=None):
    options = {"max_rounds": 2} if options is None else options
    lab.play(game, bots, deals=deals, seed=1, options=options, luck=False).write_log(path)
    return path


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return write(tmp_path_factory.mktemp("review") / "my games.jsonl", mybot, steady)


def review(*arguments):
    return json.loads(arena("review", *arguments, "--json").stdout)


def moves_by_game(log):
    games = []
    for line in map(json.loads, log.read_text().splitlines()):
        if line["type"] == "game":
            games.append(([seat["name"] for seat in line["seats"]], []))
        elif line["type"] == "move":
            games[-1][1].append(line)
    return games


def test_json_has_each_games_costliest_moves_as_the_log_numbers_them(log):
    found, games = review(log, "--top", 2), moves_by_game(log)
    assert (found["name"], found["games"], found["methods"]) == ("mybot", 6, {"skyjo": "expert"})
    assert [mistake["game"] for mistake in found["mistakes"]] == sorted([*range(1, 7)] * 2)
    for mistake in found["mistakes"]:
        names, moves = games[mistake["game"] - 1]
        line = {"type": "move", "seat": names.index("mybot"), **mistake["played"]}
        assert moves[mistake["move"] - 1] == line
        assert mistake["better"] != mistake["played"]
    costs = [mistake["cost"] for mistake in found["mistakes"]]
    assert all(first >= second > 0 for first, second in zip(costs[::2], costs[1::2], strict=True))


def test_habits_sum_every_mistake_whatever_top_is(log):
    found = review(log, "--top", 1000)
    assert review(log, "--top", 0) == {**found, "mistakes": []}
    for habit in found["habits"]:
        own = [mistake for mistake in found["mistakes"] if mistake["habit"] == habit["name"]]
        assert habit["times"] == len(own)
        assert habit["cost"] == pytest.approx(sum(mistake["cost"] for mistake in own))
        assert habit["debug"] == max(own, key=lambda mistake: mistake["cost"])["debug"]


def test_the_text_shows_the_costliest_moves_of_all_with_their_positions(log):
    said, found = arena("review", log, "--top", 2).stdout, review(log)
    worst = max(found["mistakes"], key=lambda mistake: mistake["cost"])
    first = said.partition("Costliest moves\n\n")[2].partition("\n\n")[0]
    assert first.startswith(f"  Game {worst['game']}, move {worst['move']}: ")
    assert [line[4:] for line in first.splitlines()[1:]] == [
        *worst["position"],
        f"Played: {worst['played_label']}",
        f"Better: {worst['better_label']}",
        worst["debug"],
    ]
    assert "?" in "".join(line for line in worst["position"] if "slots" in line)
    assert said.count("Played:") == 2
    assert f"It won {found['luck']['wins']:g} of 6 games." in said
    assert "Played:" not in arena("review", log, "--top", 0).stdout


def test_a_picture_is_drawn_as_text():
    down, gone, ten = Card("down", "", ""), Card("gone", "", ""), Card("red", "10", "")
    areas = [
        Area("Drawn", "", (gone,)),
        Area("Hand", "score 3", (ten, down)),
        Area("a\x1b[2Jb", "", (gone, ten, gone, down), 0, 2),
    ]
    hand, name, *rows = draw_as_text(areas)
    assert (hand, rows) == ("Hand (score 3): 10 ?", ["   . 10   slots 0-1", "   .  ?   slots 2-3"])
    assert "\x1b" not in name


@pytest.mark.slow
def test_a_link_stops_the_debugger_at_its_move(log, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert " YOUR_BOT " in review(log)["mistakes"][0]["debug"]
    assert " house:steady " in review(log, "--name", "steady")["mistakes"][0]["debug"]
    Path("mybot.py").write_text(starter("skyjo"))
    mistake = review(log)["mistakes"][-1]
    said = arena_process(*shlex.split(mistake["debug"])[1:], input="c\n").stdout
    assert f"Game 6, move {mistake['move']}: stopping at the start of act." in said
    assert "\n0 of " in said.replace("(Pdb) ", "\n")


def test_the_lab_gives_what_the_command_prints(log):
    assert asdict(lab.review(log)) == review(log)


@pytest.mark.slow
def test_workers_give_the_same_review(log, monkeypatch):
    monkeypatch.setattr(reviewer, "MOVES_IN_A_BATCH", 1)
    assert lab.review(log, jobs=2) == lab.review(log, jobs=1)


def test_a_bot_is_named_as_the_log_or_as_play_names_it(log, tmp_path):
    assert lab.review(log, "bots/mybot.py", game=2) == lab.review(log, game=2)
    assert lab.review(log, "house:steady", game=2).name == "steady"
    assert "Did you mean mybot?" in refusal("review", log, "--name", "mybt")
    two = write(tmp_path / "two.jsonl", mybot, rival, deals=1)
    assert "with --name. It has: mybot, rival." in refusal("review", two)
    assert review(two, "--name", "rival")["games"] == 2


def test_games_keep_their_numbers_where_the_bot_sat_some_out(log, tmp_path):
    others = write(tmp_path / "others.jsonl", rival, steady, deals=1)
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.write(others, "1.jsonl")
        archive.write(log, "2.jsonl")
    found = lab.review(tmp_path / "all.zip", "mybot", top=1)
    assert [mistake.game for mistake in found.mistakes] == [3, 4, 5, 6, 7, 8]


def test_a_bot_that_plays_itself_is_reviewed_in_each_seat(tmp_path):
    log = write(tmp_path / "self.jsonl", mybot, mybot, deals=1)
    both, second = lab.review(log, top=1000), lab.review(log, top=1000, seat=1)
    assert second.mistakes == [mistake for mistake in both.mistakes if mistake.seat == 1]
    assert 0 < len(second.mistakes) < len(both.mistakes)
    assert len(lab.review(log).mistakes) == 2 * 3
    assert both.luck.luck == pytest.approx(0, abs=0.01)


def test_a_fault_is_reported_and_ends_the_grading(log, tmp_path):
    lines = log.read_text().splitlines()
    lines = lines[: next(n for n, line in enumerate(lines) if '"result"' in line) + 1]
    own = [n for n, line in enumerate(lines) if '"type":"move","seat":0' in line]
    lines.insert(own[5], json.dumps({"type": "fault", "seat": 0, "reason": "crash"}))
    lines[-1] = json.dumps({**json.loads(lines[-1]), "ranks": [2, 1]})
    (tmp_path / "fault.jsonl").write_text("\n".join(lines))
    found = lab.review(tmp_path / "fault.jsonl")
    assert (found.faults, found.luck.wins) == (1, 0)
    assert 0 < found.decisions <= 3  # two of its five moves were opening flips
    assert "It had 1 fault." in arena("review", tmp_path / "fault.jsonl").stdout


def test_the_cards_get_the_credit_for_wins_between_equals(tmp_path):
    log = write(tmp_path / "equal.jsonl", rival, steady, deals=6, options={"max_rounds": 1})
    lucks = [lab.review(log, "rival", game=game, top=0).luck for game in range(1, 13)]
    assert sum((luck.luck > 0) == (luck.wins == 1) for luck in lucks) >= 10
    assert all(luck.wins == pytest.approx(luck.luck + luck.adjusted_wins) for luck in lucks)
    assert lab.review(log, game=1, luck=False).luck is None


def test_a_plug_in_is_sampled_and_each_game_keeps_its_own_habits(log, games, tmp_path):
    def mybot(view):
        return min(view.legal, key=lambda action: action.card)

    games.add()
    small = write(tmp_path / "small.jsonl", mybot, mybot, deals=1, game="high_card", options={})
    assert "no estimate of luck" in arena("review", small, "--jobs", 1).stdout
    (tmp_path / "mixed.jsonl").write_text(small.read_text() + log.read_text())
    found = lab.review(tmp_path / "mixed.jsonl", jobs=1)
    assert found.methods == {"high_card": "sampling", "skyjo": "expert"}
    assert (found.habits[0].of, found.habits[0].times) == ("high_card", 4)
    assert found.luck.games == 6


@pytest.mark.slow
def test_memory_does_not_grow_with_the_log(tmp_path, monkeypatch):
    monkeypatch.setattr(reviewer, "MOVES_IN_A_BATCH", 100)
    text = write(tmp_path / "one.jsonl", mybot, steady, deals=1, options={"max_rounds": 1})

    def peak(copies):
        (tmp_path / "many.jsonl").write_text(text.read_text() * copies)
        tracemalloc.start()
        try:
            arena("review", tmp_path / "many.jsonl", "--jobs", 1, "--name", "mybot", "--no-luck")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # which loads the network
    assert peak(30) < peak(5) + 200_000


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--game", 7], "There is no game 7. The log has 6."),
        (["--seat", 2], "There is no seat 2 in the log."),
        (["--name", "mybot", "--game", 1, "--seat", 1], "mybot never has seat 1 in game 1."),
        (["--effort", 0], "effort must be above 0"),
        (["--effort", "nan"], "effort must be above 0"),
    ],
)
def test_bad_flags_are_refused(log, flags, message):
    assert message in refusal("review", log, *flags)


def test_a_bad_log_prints_no_half_answer(log, tmp_path):
    (tmp_path / "cut.jsonl").write_text("".join(log.read_text().splitlines(True)[:-9]))
    cut = ("review", tmp_path / "cut.jsonl", "--json", "--name", "mybot")
    assert "the log ends too soon" in refusal(*cut, status=1)
    assert "Cannot read" in refusal("review", tmp_path / "missing.jsonl")


@pytest.mark.parametrize("wrong", [{"top": -1}, {"top": "3"}, {"name": 3}, {"jobs": 0}])
def test_bad_arguments_are_refused(log, wrong):
    with pytest.raises(lab.InputError, match=next(iter(wrong))):
        lab.review(log, **wrong)


@pytest.mark.parametrize(
    ("name", "bot"),
    [
        ("mybot:limit=4,style='a b'", "mybot.py:limit=4,style='a b'"),
        ("steady:low=1", "house:steady:low=1"),
        ("gone:limit=4", "YOUR_BOT:limit=4"),
    ],
)
def test_a_link_keeps_the_bots_parameters(name, bot, tmp_path, monkeypatch):
    def act(view):
        return mybot(view)

    act.__name__ = name
    monkeypatch.chdir(tmp_path)
    Path("mybot.py").touch()
    log = write(Path("log"), act, rival, deals=1, options={"max_rounds": 1})
    found = lab.review(log, bot.replace("YOUR_BOT", "bots/gone.py"), luck=False, jobs=1)
    assert (found.name, shlex.split(found.mistakes[0].debug)[3]) == (name, bot)


def test_a_house_bot_with_parameters_is_not_taken_for_yours(tmp_path):
    def act(view):
        return steady(view)

    act.__name__ = "steady:low=1"
    log = write(tmp_path / "log", act, mybot, deals=1, options={"max_rounds": 1})
    assert lab.review(log, luck=False, jobs=1).name == "mybot"
