"""The local commands and `arena.lab`, with a plug-in that works, changes or fails."""

import json
import time
from contextlib import closing

import pytest

from arena import lab
from bots import house_bots
from engine.bundle import Bundle
from engine.errors import GameError
from engine.games import find_game
from engine.limits import PlayLimits
from engine.play import rules_guard
from engine.play.match import Match
from engine.sandbox.template_pool import Sandbox
from tests.cli.command import arena, refusal
from tests.parts import require_sandbox
from tests.plug_ins import HIGH_CARD, HIGHEST, OTHER_SCORING, SCORING, for_seats

RANDOM = "house:random"


def first(view):
    return view.legal[0]


@pytest.fixture(autouse=True)
def _in_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sandbox():
    require_sandbox()
    with closing(Sandbox()) as runner:
        yield runner


def play(sandbox, name, source):
    game = find_game(name)
    bots = [Bundle("bot.py", {"bot.py": source.encode()}), house_bots(name)["random"]]
    match = Match(game, game.resolve_options({}), "seed", bots, PlayLimits(cpu_seconds=0.3))
    return list(match.play(sandbox, [0]))


def test_games_lists_them_and_names_the_broken(games):
    games.add("high_card", for_seats(3))
    assert "high_card: High card, for 3 seats, rules version 1" in arena("games").stdout
    games.add("bad", files={"game.py": "1 / 0"})
    listed = arena("games", status=1)
    assert "high_card" in listed.stdout
    assert "The game bad in" in listed.stderr
    assert "line 1: ZeroDivisionError" in refusal("new", "bad")


@pytest.mark.slow
def test_commands_default_to_the_games_own_seats_and_house_bot(games, tmp_path):
    require_sandbox()
    games.add("trio", for_seats(3))
    advice = arena("new", "trio").stdout
    assert "arena play trio mybot.py house:random house:random --deals" in advice
    (tmp_path / "best.py").write_text(f"from engine.games.trio import Play\n{HIGHEST}")
    assert "best.py is ready" in arena("check", "trio", "best.py").stdout
    compared = arena("compare", "trio", "best.py", "mybot.py", "--json", "--seed=1", "--jobs=2")
    assert json.loads(compared.stdout)["verdict"] == "better"
    assert lab.new_game("trio").players == 3


@pytest.mark.slow
def test_a_log_says_when_its_game_was_edited(games):
    games.add()
    arena("play", "high_card", RANDOM, RANDOM, "--no-sandbox", "--log=old.jsonl")
    games.add("high_card", ("Play a card.", "Your turn."))
    assert "2 games follow the rules" in arena("verify", "old.jsonl").stdout
    games.add("high_card", OTHER_SCORING)
    for command in ("verify", "show"):
        assert "the code of high_card has been edited since" in refusal(command, "old.jsonl")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1 / 0", "line 29: ZeroDivisionError"),
        ("raise SystemExit", "line 29: SystemExit"),
        ("while time.monotonic() < END: pass", "line 29: they hung"),
        ("time.sleep(5)", "line 29: they hung"),
        ("self.then(self.start_again)", "they hung, or the game does not end"),
    ],
)
def test_rules_that_fail_blame_no_bot(games, monkeypatch, line, cause):
    monkeypatch.setattr(rules_guard, "WAITING_SECONDS", 0.3)
    # Each of these loops ends by itself, well after the limit. The steps sleep, or a quick machine
    # would first meet the kit's own limit on their number.
    again = "\n\n    def start_again(self):\n        time.sleep(0.001)\n"
    again += "        if time.monotonic() < END:\n"
    again += "            self.then(self.start_again)"
    clock = (
        "from engine import kit",
        "import time; END = time.monotonic() + 5; from engine import kit",
    )
    games.add("high_card", (SCORING, line + again), clock)
    with pytest.raises(GameError, match=f"through no fault of any bot: .*{cause}"):
        lab.play("high_card", [first, first], sandbox=False)


def test_a_bots_own_time_and_errors_are_not_the_rules(games, monkeypatch):
    def slow_and_wrong(view):
        time.sleep(0.6)
        raise KeyError("mine")

    monkeypatch.setattr(rules_guard, "WAITING_SECONDS", 0.3)
    games.add()
    with pytest.raises(KeyError, match="mine"):
        lab.play("high_card", [slow_and_wrong, first], sandbox=False)


@pytest.mark.slow
def test_the_sandbox_runs_the_referees_code_and_holds_no_other_file(games, sandbox):
    late = "GAME =", "def late():\n    import colorsys\n    from . import cards\nGAME ="
    games.add("high_card", late, files={"cards.py": "", "solution.py": HIGHEST})
    games.add("other")
    find_game("high_card")
    (games.path / "high_card/game.py").write_text("1 / 0")
    uses = "from engine.games import high_card, other\nhigh_card.late()\n"
    assert [game.faults for game in play(sandbox, "high_card", uses + HIGHEST)] == [(), ()]
    peeks = f"import engine.games.high_card.solution\n{HIGHEST}"
    assert all(game.faults for game in play(sandbox, "high_card", peeks))


@pytest.mark.slow
def test_a_game_that_fails_inside_the_sandbox_blames_no_bot_and_stops_no_other(games, sandbox):
    games.add("shy", files={"game.py": f"import os; os.environ['ARENA_GAMES']\n{HIGH_CARD}"})
    blind = "class Blind(HighCard.observer_class):\n    def view(*_): 1 / 0\n"
    games.add("blind", files={"game.py": f"{HIGH_CARD}{blind}HighCard.observer_class = Blind"})
    games.add()
    with pytest.raises(GameError, match="shy could not be loaded in the sandbox"):
        play(sandbox, "shy", HIGHEST)
    with pytest.raises(GameError, match=r"rules of blind failed.*ZeroDivisionError"):
        play(sandbox, "blind", HIGHEST)
    assert [game.faults for game in play(sandbox, "high_card", HIGHEST)] == [(), ()]
