"""Which version of a bot plays, whatever the order of uploads, checks and its owner's choices."""

import io
import zipfile
from dataclasses import replace

import pytest

from arena.models import Match
from arena.services.bots import active_version, uploads
from arena.services.matches import losses_and_faults
from tests.service.shortcuts import play_out
from tests.service.world import BROKEN, LAST_LEGAL, edited, upload


@pytest.fixture
def ann(world):
    return world.user("ann")


@pytest.fixture
def bot(world, ann):
    return world.bot(ann)


def state(bot):
    bot.refresh_from_db()
    return bot.active_version and bot.active_version.number, bot.retired, bot.versions.count()


def zipped(*names):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in names:
            archive.writestr(name, LAST_LEGAL if name == "bot.py" else "LIMIT = 1\n")
    return upload(packed.getvalue(), "bot.zip")


def test_the_files_of_a_ready_version_activate_it_and_add_none(world, ann, bot):
    uploads.submit_version(user=ann, bot=bot, file=edited())
    world.check_uploads()
    assert state(bot) == (2, False, 2)
    again = {"name": "mine", "game": "expoker", "file": upload(name="copy.py")}
    answer = world.api(ann).post("/api/v1/bots/", again)
    assert (answer.status_code, answer.json()["active_version"]) == (200, 1)
    assert state(bot) == (1, False, 2)
    renamed = again | {"name": "other", "file": upload()}
    assert world.api(ann).post("/api/v1/bots/", renamed).status_code == 201


def test_a_zip_is_the_same_in_any_order_even_while_it_is_checked(world, ann, bot):
    files = [zipped("bot.py", "tuning.py"), zipped("tuning.py", "bot.py"), zipped("bot.py", "b.py")]
    route = f"/api/v1/bots/{bot.pk}/versions/"
    assert [world.api(ann).post(route, {"file": f}).status_code for f in files] == [201, 200, 201]


def test_rejected_files_are_checked_again(world, ann, bot):
    for _ in range(2):
        assert uploads.submit_version(user=ann, bot=bot, file=upload(BROKEN)).is_new
        world.check_uploads()
    assert state(bot) == (1, False, 3)


@pytest.mark.parametrize(
    ("choose", "outcome"),
    [
        (lambda ann, bot: active_version.activate(user=ann, bot=bot, number=1), (1, False, 2)),
        (
            lambda ann, bot: uploads.submit_version(user=ann, bot=bot, file=upload(LAST_LEGAL)),
            (1, False, 2),
        ),
        (lambda ann, bot: active_version.retire(user=ann, bot=bot), (None, True, 2)),
    ],
)
def test_a_choice_made_during_a_check_holds_until_the_next_upload(world, ann, bot, choose, outcome):
    uploads.submit_version(user=ann, bot=bot, file=edited())
    choose(ann, bot)
    world.check_uploads()
    assert state(bot) == outcome
    uploads.submit_version(user=ann, bot=bot, file=edited())
    world.check_uploads()
    assert state(bot) == (3, False, 3)


def test_a_broken_version_leaves_a_retired_bot_retired(world, ann, bot):
    active_version.retire(user=ann, bot=bot)
    uploads.submit_version(user=ann, bot=bot, file=upload(BROKEN))
    world.check_uploads()
    assert state(bot) == (None, True, 2)


def test_a_retired_bot_comes_back_only_if_there_is_still_room(world, ann, bot, settings):
    settings.ARENA_LIMITS = replace(settings.ARENA_LIMITS, active_bots=1)
    active_version.retire(user=ann, bot=bot)
    uploads.submit_version(user=ann, bot=bot, file=edited())
    world.bot(ann, "other")
    assert state(bot) == (None, True, 2)


@pytest.mark.slow
def test_worst_losses_are_the_worst_games_whatever_their_matches_win_share(world, ann):
    steady, bot = world.house("steady"), world.house("random")
    world.tournament(ann, bots=[bot.pk, steady.pk], deals=60, seed="losses")
    play_out(world)
    gaps = [
        abs(game.scores[0] - game.scores[1])
        for match in Match.objects.all()
        for game in match.result.records
        if game.ranks[game.seat_of(match.table.get(version__bot=bot).position)] == 2
    ]
    shown = [loss.what for loss in losses_and_faults.about(ann, bot.active_version).losses]
    assert shown == [
        f"{gap} point{'s' * (gap != 1)} from the winner" for gap in sorted(gaps, reverse=True)[:5]
    ]
