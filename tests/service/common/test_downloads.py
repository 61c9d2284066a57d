"""Logs and zips are streamed, in flat memory."""

import io
import tracemalloc
import zipfile

import pytest

from arena.models import Match
from arena.services.common import downloads
from tests.service.shortcuts import play_out, ready_bots

NEVER_ENDS = """
def act(view):
    return next((action for action in view.legal if action.kind == "take"), view.legal[0])
"""


def whole(files):
    return io.BytesIO(b"".join(downloads.zipped("any.zip", files).chunks))


@pytest.mark.parametrize("files", [{}, {"empty": b"", "Zoë/象.py": b"act" * 50_000}])
def test_names_and_contents_come_back(files):
    archive = zipfile.ZipFile(whole(files.items()))
    assert {name: archive.read(name) for name in archive.namelist()} == files


@pytest.mark.slow
def test_more_files_than_the_old_format_can_count():
    packed = whole((str(number), b"%d" % number) for number in range(66_000))
    assert zipfile.ZipFile(packed).read("65999") == b"65999"
    # Python's reader ignores the count, which others go by.
    assert zipfile._EndRecData(packed)[zipfile._ECD_ENTRIES_TOTAL] == 66_000


@pytest.mark.slow
def test_a_log_of_very_long_games_is_never_held_whole(world):
    field = [bot.pk for bot in ready_bots(2, NEVER_ENDS, game="skyjo")]
    options = {"max_rounds": 6, "max_turns": 1000, "end_score": 100_000}
    cup = world.tournament(
        world.user("ann"), game="skyjo", bots=field, options=options, time_limit=60
    )
    play_out(world)
    browser, match = world.browser(), Match.objects.get()
    sizes = []
    for path in (f"matches/{match.pk}/log/", f"tournaments/{cup.pk}/logs/"):
        response = browser.get(f"/api/v1/{path}")
        tracemalloc.start()
        try:
            sizes.append(sum(map(len, response.streaming_content)))
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
        assert peak < 1_200_000
    assert sizes[0] > 1_800_000
