"""Finding and loading games from folders and packages."""

import os
import subprocess
import sys

import pytest

from bots import house_bots, starter, unreadable_bots, yardstick
from engine.errors import InputError
from engine.games import BUILT_IN, GAMES, _loading, code_of, find_game, game_folder, game_problems
from engine.games._loading import forget_games
from tests.plug_ins import HIGH_CARD, HIGHEST, OTHER_SCORING, VERSION_2


def test_a_folder_is_a_game_with_a_random_bot_that_is_also_its_starter(games):
    games.add()
    assert list(GAMES) == [*BUILT_IN, "high_card"]
    assert find_game("high_card") is sys.modules["engine.games.high_card"].GAME
    assert list(house_bots("high_card")) == [yardstick("high_card")] == ["random"]
    assert starter("high_card").encode() == house_bots("high_card")["random"].files["bot.py"]
    assert [path.name for path in (games.path / "high_card").iterdir()] == ["game.py"]


def test_it_brings_its_own_bots_and_a_damaged_one_is_named(games):
    bots = {"steady.py": HIGHEST, "deep/bot.py": HIGHEST, "deep/data/x.txt": "1", "_aid.py": ""}
    files = {f"bots/{name}": text for name, text in {**bots, "empty.py": ""}.items()}
    games.add(files={**files, "starter.py": f"\ufeff# Mine\r\n{HIGHEST}"})
    assert list(house_bots("high_card")) == ["deep", "random", "steady"]
    assert set(house_bots("high_card")["deep"].files) == {"bot.py", "data/x.txt"}
    assert yardstick("high_card") == "steady"
    assert starter("high_card") == f"# Mine\n{HIGHEST}"
    [message] = unreadable_bots("high_card")
    assert message.startswith("The house bot empty of high_card is left out.")


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("bad", "x = 1\ndef (", "game.py, line 2: SyntaxError"),
        ("bad", "\n\n1 / 0", "game.py, line 3: ZeroDivisionError: division by zero"),
        ("bad", "import sys; sys.exit(0)", "SystemExit: 0"),
        ("bad", "import no_such_library", "No module named 'no_such_library'"),
        ("bad", "from .cards import DECK", "No module named 'engine.games.bad.cards'"),
        (
            "bad",
            "import time\nfor _ in range(500): time.sleep(0.01)",
            "Importing it took over 0.5 s",
        ),
        ("bad", "x = 1", "must set GAME"),
        ("bad", "GAME = 'bad'", "must set GAME"),
        ("bad", HIGH_CARD.replace("(HighCard)", "(HighCard, name='x')"), "calls itself 'x'"),
        ("bad", f"{HIGH_CARD}OLD_GAMES = [GAME]", "a rules version of its own"),
        ("skyjo", HIGH_CARD, "A built-in game has that name"),
        ("a" * 21, HIGH_CARD, "at most 20 characters"),
        ("gin-rummy", HIGH_CARD, "only a-z, 0-9 and _"),
        ("Rummy", HIGH_CARD, "only a-z, 0-9 and _"),
        ("pass", HIGH_CARD, "reserves that name"),
        ("find_game", HIGH_CARD, "reserves that name"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_one_is_named_with_its_cause_and_stops_no_other(
    games, monkeypatch, name, source, cause
):
    if "sleep" in source:
        monkeypatch.setattr(_loading, "IMPORT_SECONDS", 0.5)
    games.add()
    games.add(name, files={"game.py": source})
    [(named, message)] = game_problems()
    assert named == name
    assert str(games.path / name) in message
    assert cause in message
    assert list(GAMES) == [*BUILT_IN, "high_card"]
    if name not in BUILT_IN:
        with pytest.raises(InputError) as refusal:
            find_game(name)
        assert str(refusal.value) == message


def test_a_missing_folder_is_named_and_the_first_of_two_with_one_name_wins(games, monkeypatch):
    games.add()
    games.add("_more/high_card")
    folders = [games.path, games.path / "nowhere", games.path / "_more"]
    monkeypatch.setenv("ARENA_GAMES", os.pathsep.join(map(str, folders)))
    assert game_folder("high_card").path == games.path / "high_card"
    missing, twin = (message for _, message in game_problems())
    assert f"ARENA_GAMES names {folders[1]}, which cannot be read" in missing
    assert f"The game in {games.path / 'high_card'} has that name" in twin
    with pytest.raises(InputError, match="nowhere, which cannot be read"):
        find_game("hearts")


def test_the_working_folder_is_used_only_when_asked_and_then_for_good(games, monkeypatch):
    games.add()
    monkeypatch.chdir(games.path)
    monkeypatch.setenv("ARENA_GAMES", "")
    with pytest.raises(InputError, match=r"set ARENA_GAMES=\. in the environment"):
        find_game("high_card")
    monkeypatch.setenv("ARENA_GAMES", ".")
    find_game("high_card")
    assert os.environ["ARENA_GAMES"] == str(games.path)  # as a child process will have it


def test_an_installed_package_is_a_game(games, monkeypatch):
    games.add("_site/club/cards", files={"bots/steady.py": HIGHEST})
    info = games.path / "_site/club-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: club\nVersion: 1.0\n")
    points = "[card_bot_arena.games]\nours = club.cards\nlost = club.gone\n"
    (info / "entry_points.txt").write_text(points)
    monkeypatch.syspath_prepend(games.path / "_site")
    forget_games()
    assert find_game("ours").name == "ours"
    assert list(house_bots("ours")) == ["random", "steady"]
    [(_, message)] = game_problems()
    assert "No package club.gone is installed" in message


def test_old_rules_can_be_kept_beside_the_new(games):
    games.add("high_card", VERSION_2)
    with pytest.raises(InputError, match="now at version 2 and has not kept the old rules"):
        find_game("high_card", 1)
    kept = "GAME =", "from . import first\nOLD_GAMES = [first.GAME]\nGAME ="
    games.add("high_card", VERSION_2, kept, files={"first.py": HIGH_CARD})
    assert [find_game("high_card", rules).rules for rules in (1, 2, None)] == [1, 2, 2]


def test_the_rules_are_what_the_game_imports_or_names(games):
    uses = "from engine import kit", "from engine import kit\nfrom .parts import a\nFILE = 'x.json'"
    files = {"parts/a.py": "def f():\n  from ..b import c", "b.py": "", "x.json": "1"}
    games.add("high_card", uses, files={**files, "solution.py": "", "marks.csv": ""})
    assert set(game_folder("high_card").source.files) == {"game.py", *files}


def test_the_digest_follows_the_code_and_not_its_looks(games):
    def digest(*edits, **more):
        games.add("high_card", *edits, **more)
        return code_of("high_card")

    looks = [
        ("\n\n\n", "\n# A note\n"),
        ("Each seat", "A seat"),
        ('"Play a card."', "'Play a card.'"),
    ]
    assert digest() == digest(*looks, ("\n", "\r\n"), files={"rules.md": "", "mybot.py": ""})
    others = [OTHER_SCORING, ("in_turn(0)", "in_turn(1)"), ("in_turn(0)", "in_turn()")]
    assert len({digest(), *map(digest, others)}) == 4


@pytest.mark.slow
def test_a_plain_script_imports_it_and_loads_no_other_game(games):
    games.add()
    games.add("loud", files={"game.py": "print('loaded')"})
    script = (
        "import sys; from engine.games.high_card import Play\n"
        "print(Play(3), 'engine.games.skyjo' in sys.modules, 'importlib.metadata' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("Play(card=3) False False\n", "")
