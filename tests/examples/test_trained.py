import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from arena import lab
from tests.parts import require_sandbox

EXAMPLES = Path(__file__).parents[2] / "examples"


def against_random(folder):
    require_sandbox()
    options = {"max_rounds": 1}
    return lab.play("skyjo", [folder, "house:random"], deals=5, seed=1, options=options).bots[0]


@pytest.mark.slow
def test_the_committed_weights_beat_random_in_the_sandbox():
    trained = against_random(EXAMPLES / "trained")
    assert trained.faults == 0, trained.console
    assert trained.win_share >= 0.9


@pytest.mark.slow
def test_a_short_training_run_writes_weights_that_have_learned(tmp_path):
    require_sandbox()
    shutil.copy(EXAMPLES / "trained" / "bot.py", tmp_path)
    flags = ["--deals", "20", "--epochs", "60", "--out", tmp_path / "weights.npz"]
    subprocess.run([sys.executable, EXAMPLES / "train_skyjo.py", *flags], check=True, timeout=300)
    trained = against_random(tmp_path)
    assert trained.faults == 0, trained.console
    assert trained.win_share >= 0.8  # untrained weights get 0.5
