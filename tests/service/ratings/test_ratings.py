"""What leaderboards and standings say about real games."""

import pytest

from arena.services.bots import active_version, uploads
from tests.service.shortcuts import play_out, ready_bots, words
from tests.service.world import BROKEN, edited

BOARD = "/api/v1/leaderboards/expoker/"


@pytest.fixture
def olive(world):
    return world.user("olive", is_organiser=True)


def rows(world, path):
    return world.browser().get(path).json()["results"]


@pytest.mark.slow
def test_one_bot_entered_twice_is_too_close_to_tell_apart(world, olive):
    twins, [broken] = ready_bots(2), ready_bots(1, BROKEN, "broken")
    cup = world.tournament(olive, bots=[bot.pk for bot in (*twins, broken)], deals=20)
    play_out(world)
    for path in (BOARD, f"/api/v1/tournaments/{cup.pk}/standings/"):
        assert [row["close_to_next"] for row in rows(world, path)] == [True, False, False]
    assert "Too close to the next row" in words(world.browser().get("/leaderboards/expoker/"))


@pytest.mark.slow
def test_an_unbeaten_bot_wins_its_tournament_though_it_is_provisional(world, olive):
    field = [*ready_bots(2, BROKEN, "broken"), *ready_bots(1, prefix="winner")]
    cup = world.tournament(olive, bots=[bot.pk for bot in field], deals=20)
    play_out(world)
    standings = rows(world, f"/api/v1/tournaments/{cup.pk}/standings/")
    assert [(row["name"], row["provisional"]) for row in standings] == [
        ("winner0", True),
        ("broken0", False),
        ("broken1", False),
    ]
    for found in (standings, rows(world, BOARD)):  # an exact tie shares its rank
        ranks = [(row["rank"], row["name"]) for row in found]
        assert ranks == [(1, "winner0"), (2, "broken0"), (2, "broken1")]


@pytest.mark.slow
def test_only_rows_with_under_30_deals_go_last(world, olive):
    broken, [new] = ready_bots(2, BROKEN, "broken"), ready_bots(1, prefix="new")
    world.tournament(olive, bots=[bot.pk for bot in broken], deals=30)
    for deals, place in ((29, 2), (1, 0)):
        world.tournament(olive, bots=[broken[0].pk, new.pk], deals=deals)
        play_out(world)
        assert rows(world, BOARD)[place]["name"] == "new0"


def test_a_bot_keeps_its_record_through_a_new_version_and_retirement(world, olive):
    bot = world.bot(olive)
    for _ in range(2):
        world.tournament(olive, deals=2)
        play_out(world)
    url, board = f"/api/v1/bots/{bot.pk}/", rows(world, BOARD)
    assert next(row["elo"] for row in board if row["name"] == "steady") == pytest.approx(1500)
    assert [point["games"] for point in rows(world, f"{url}history/")] == [8, 16]
    assert [opponent["games"] for opponent in rows(world, f"{url}opponents/")] == [8, 8]

    uploads.submit_version(user=olive, bot=bot, file=edited())
    play_out(world)
    assert [row["rank"] for row in rows(world, BOARD)] == [1, 2]
    active_version.activate(user=olive, bot=bot, number=1)
    world.tick()
    assert rows(world, BOARD) == board
    active_version.retire(user=olive, bot=bot)
    assert bot.pk not in [row["bot"] for row in rows(world, BOARD)]
