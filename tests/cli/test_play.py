"""`arena play`."""

import json
import os
import signal
import subprocess
import zipfile

import psutil
import pytest

from arena.cli.workbench.output import print_table
from engine.stats.win_share_interval import share_interval
from tests.cli.command import (
    ARENA,
    ASCII_ONLY,
    SHORT_GAME,
    arena,
    arena_process,
    into_a_closed_pipe,
    on_a_terminal,
    refusal,
)
from tests.engine.sandbox.tables import FIRST_LEGAL, is_gone, wait_for
from tests.parts import require, require_sandbox

HOUSE = ["house:random", "house:steady"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch, pytestconfig):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))


@pytest.fixture(params=[[], ["--no-sandbox"]], ids=["sandbox", "no sandbox"])
def runner(request):
    if not request.param:
        require_sandbox()
    return request.param


def lines_of(log, line_type):
    lines = map(json.loads, log.read_text("utf-8").splitlines())
    return [line for line in lines if line["type"] == line_type]


def test_the_summary_agrees_with_the_log(tmp_path):
    require_sandbox()
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder/bot.py").write_text("def act(view): return None")
    with zipfile.ZipFile("zipped.zip", "w") as archive:
        archive.writestr("bot.py", FIRST_LEGAL)
    log = tmp_path / "games.jsonl"
    log.write_text('{"type":"game","format":1,"game":"golf","seats":[]}\n' * 10_000)

    table = ["expoker", "zipped.zip", "house:steady", "folder/"]
    flags = ["--deals", "2", "--option", "jokers=false", "--log", log, "--json", "--jobs", "1"]
    summary = json.loads(arena("play", *table, *flags, "--no-luck").stdout)

    games = list(zip(lines_of(log, "game"), lines_of(log, "result"), strict=True))
    assert [header["options"]["jokers"] for header, _ in games] == [False] * 6
    expected = []
    for name, faults in (("zipped", 0), ("steady", 0), ("folder", 6)):
        seats = [(header["seats"].index({"name": name}), result) for header, result in games]
        won = [(r["ranks"][seat] == 1) / r["ranks"].count(1) for seat, r in seats]
        mean_score = sum(r["scores"][seat] for seat, r in seats) / 6
        low, high = map(pytest.approx, share_interval([sum(won[:3]) / 3, sum(won[3:]) / 3]))
        row = {"name": name, "wins": sum(won), "mean_score": mean_score, "faults": faults}
        expected.append(row | {"share_low": low, "share_high": high})
    assert summary == {
        "games": 6,
        "decisions": len(lines_of(log, "move")),
        "sandboxed": True,
        "seed": summary["seed"],
        "bots": expected,
    }
    assert arena("verify", log).stdout == "6 games follow the rules.\n"


@pytest.mark.slow
def test_one_seed_gives_one_log_however_it_is_played(tmp_path):
    require_sandbox()
    (tmp_path / "sets.py").write_text(
        "import random\n"
        "def act(view):\n"
        "    assert random.random() > 0.01\n"
        "    return random.choice(list(set(view.legal)))\n"
    )

    def log_of(*flags):
        table = [*SHORT_GAME, "sets.py", "house:random", "--deals", "9", "--log", "log"]
        arena("play", *table, *flags, env={"PYTHONHASHSEED": "random"})
        return (tmp_path / "log").read_bytes()

    first = log_of("--seed", "é", "--jobs", "1")
    assert b'"type":"fault"' in first
    assert log_of("--seed", "é", "--jobs", "3") == first
    assert log_of("--seed", "é", "--jobs", "2", "--no-sandbox") == first
    assert log_of("--jobs", "1") != first


@pytest.mark.slow
def test_the_table_is_for_a_person_and_django_stays_unloaded(runner):
    table = [*SHORT_GAME, *HOUSE, "--seed", "x", *runner]
    done = arena_process("play", *table, env={"PYTHONVERBOSE": "1"})
    title, headings, *rows = done.stdout.splitlines()
    assert title == "Skyjo: 2 games, seed x"
    shares = "Share 95% interval Without luck 95% interval"
    assert headings.split() == f"Bot Wins {shares} Mean score Faults".split()
    assert [row.split()[0] for row in rows] == HOUSE
    assert "import 'engine.play.match'" in done.stderr
    assert "import 'django'" not in done.stderr
    assert "import 'celery'" not in done.stderr


def test_a_table_lines_up_whatever_the_names_and_the_screen(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "10")
    print_table(["Bot", "Wins", ""], [["[b]你:smile:", "1.0", ""], ["a b", "1,000.0", "close"]])
    assert capsys.readouterr().out.splitlines() == [
        "Bot              Wins",
        "[b]你:smile:      1.0",
        "a b           1,000.0  close",
    ]


@pytest.mark.slow
def test_a_terminal_is_shown_the_progress():
    assert "100%" in on_a_terminal("play", *SHORT_GAME, *HOUSE, "--no-sandbox", "--json")


def test_a_bots_output_goes_to_stderr_as_plain_text(runner, tmp_path):
    (tmp_path / "[b]\x1b[1m.py").write_text(
        "import os\n"
        "print('\\x1b]0;title\\x07 [red]')\n"
        "os.write(1, b'raw\\n')\n"
        "raise ValueError('\\x1b[2J')\n"
    )
    done = arena_process("play", *SHORT_GAME, "[b]\x1b[1m.py", "house:random", "--json", *runner)
    summary = json.loads(done.stdout)
    assert (summary["sandboxed"], summary["bots"][0]["faults"]) == (not runner, 2)
    assert "\x1b" not in done.stderr
    assert r"[[b]\x1b[1m, game 1, move 1] \x1b]0;title\x07 [red]" in done.stderr
    assert done.stderr.count(r"] ValueError: \x1b[2J") == 1  # the same fault is shown once


@pytest.mark.slow
def test_the_time_limit_is_applied(runner, tmp_path):
    (tmp_path / "slow.py").write_text(
        f"import time\nuntil = time.process_time() + 0.3\n"
        f"while time.process_time() < until: pass{FIRST_LEGAL}"
    )
    done = arena("play", *SHORT_GAME, "slow.py", "house:random", "--time", "0.1", *runner)
    assert "more than its 0.1 s of CPU time" in done.stderr


@pytest.mark.slow
def test_an_ascii_locale_changes_nothing(runner, tmp_path):
    (tmp_path / "café").mkdir()
    (tmp_path / "café/你好.txt").write_text("♠", "utf-8")
    (tmp_path / "café/bot.py").write_text(f"print(open('你好.txt').read()){FIRST_LEGAL}", "utf-8")
    table = [*SHORT_GAME, "café", "house:random", "--seed", "é", *runner]
    assert r"move 1] \u2660" in arena_process("play", *table, "--log", "c", env=ASCII_ONLY).stderr
    arena_process("play", *table, "--log", "utf8", env={"PYTHONUTF8": "1"})
    assert (tmp_path / "c").read_bytes() == (tmp_path / "utf8").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["skijo", *HOUSE], "Did you mean skyjo?"),
        (["skyjo", "house:random"], "Add an opponent, such as house:steady"),
        (["skyjo", "house:stedy", "mine.py"], "Did you mean steady?"),
        (["skyjo", "steady", "mine.py"], "write house:steady"),
        (["skyjo", "\x1b[2J.py", "mine.py"], "There is no file or folder ?[2J.py"),
        (["skyjo", *HOUSE, "--option", "jokers=false"], "There is no option 'jokers'"),
        (["skyjo", *HOUSE, "--option", "end_score=0"], "from 1 to 100,000"),
        (["skyjo", *HOUSE, "--time", "nan"], "from 0.1 to 60 seconds"),
        (["skyjo", *HOUSE, "--deals", "0"], "Invalid value"),
        (["skyjo", *HOUSE, "--log", "nowhere/log"], "Cannot write nowhere/log"),
        (["skyjo", "mine.py", "mine.py", "--log", "mine.py"], "mine.py is not a game log"),
        (["skyjo", *HOUSE, "--log", "mine.py"], "mine.py is not a game log"),
    ],
)
def test_bad_input_is_refused_with_its_cause(tmp_path, arguments, message):
    (tmp_path / "mine.py").write_text(FIRST_LEGAL)
    assert message in refusal("play", *arguments, "--no-sandbox")
    assert (tmp_path / "mine.py").read_text() == FIRST_LEGAL


@pytest.mark.parametrize("command", ["play", "compare", "tournament"])
def test_only_a_log_or_an_empty_file_is_overwritten(tmp_path, command):
    arguments = [command, *SHORT_GAME, *HOUSE, "--no-sandbox", "--deals", "1", "--log", "out"]
    (out := tmp_path / "out").write_text('{"type": "weights"}\n')
    assert "out is not a game log" in refusal(*arguments)
    assert out.read_text() == '{"type": "weights"}\n'
    out.write_text("")
    arena(*arguments)
    assert len(lines_of(out, "game")) == 2


def test_a_full_disk_is_reported():
    require(os.path.exists("/dev/full"), "/dev/full")
    arguments = [*SHORT_GAME, *HOUSE, "--no-sandbox", "--log", "/dev/full"]
    assert "Cannot write /dev/full: No space left" in refusal("play", *arguments)


@pytest.mark.parametrize(
    ("library", "remedy", "jobs"),
    [
        ("raise RuntimeError('Unable to find libseccomp')", "apt install libseccomp2", "1"),
        pytest.param(
            "from unittest.mock import MagicMock\ndef __getattr__(name): return MagicMock()",
            "failed its self-test",
            "2",
            marks=pytest.mark.slow,
        ),
    ],
    ids=["libseccomp is missing", "a worker's filter is empty"],
)
def test_without_a_working_sandbox_no_bot_runs(tmp_path, monkeypatch, library, remedy, jobs):
    require_sandbox()
    (tmp_path / "pyseccomp.py").write_text(library)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (tmp_path / "mine.py").write_text(f"print('it ran'){FIRST_LEGAL}")
    table = [*SHORT_GAME, "mine.py", "mine.py", "--deals", "2", "--jobs", jobs]
    done = arena_process("play", *table, status=1)
    message = done.stderr
    assert done.stdout == ""
    assert "Traceback" not in message
    assert remedy in message
    assert "--no-sandbox" in message
    assert "it ran" not in message


@pytest.mark.slow
def test_a_closed_pipe_ends_it_quietly():
    assert into_a_closed_pipe("play", *SHORT_GAME, *HOUSE, "--json", "--no-sandbox") == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "processes", "sent"),
    [
        (["--jobs", "1"], 3, "SIGINT"),  # a template and two bots
        (["--jobs", "2"], 2, "SIGINT"),  # while the workers are still starting
        (["--jobs", "2"], 8, "SIGINT"),
        (["--jobs", "2"], 8, "SIGKILL"),
    ],
)
def test_stopping_it_leaves_no_process(tmp_path, flags, processes, sent):
    require_sandbox()
    (tmp_path / "slow.py").write_text("import time; time.sleep(45)")
    command = [*ARENA, "play", "skyjo", "slow.py", "slow.py", "--deals", "2", "--time", "60"]
    with psutil.Popen(
        [*command, *flags],
        stderr=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(tmp_path)},
        start_new_session=True,
        # A shell's `&` would hand down a SIGINT that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as play:
        try:
            wait_for(lambda: len(play.children(recursive=True)) >= processes)
            family = play.children(recursive=True)
            if sent == "SIGINT":
                wait_for(lambda: all(sum(p.cpu_times()) > 0.03 for p in play.children()))
                os.killpg(play.pid, signal.SIGINT)  # as a terminal does on Ctrl-C
                assert play.communicate(timeout=30)[1] == b""
                assert play.returncode == 130
                assert not list(tmp_path.glob("arena-*"))
        finally:
            if play.poll() is None:
                play.kill()
    wait_for(lambda: all(map(is_gone, family)))
