"""What `--help` shows."""

import re

import pytest

from tests.cli.command import arena


@pytest.mark.parametrize("command", [[], ["review"], ["study"], ["debug"], ["doctor"]])
def test_a_switch_is_shown_with_no_value(command):
    shown = re.sub(r"\x1b\[[\d;]*m", "", arena(*command, "--help").stdout)
    assert re.search(r"--help +Show this", shown)
    assert "bool" not in shown.lower()
