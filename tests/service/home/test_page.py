"""The games' cards on the home page, the menu that every page has, and My bots."""

import re

import pytest

from arena.models import Board, Bot
from engine.games import BUILT_IN
from tests.service.home.rated import rate
from tests.service.shortcuts import body, ready_bots, words


def cards(world):
    return {card.game.name: card for card in world.browser().get("/").context["cards"]}


def test_each_game_has_its_ways_in_and_art_of_its_own(world):
    page = body(world.browser().get("/")).decode()
    for game in BUILT_IN:
        for way in (f"/play/{game}/", f"/bots/new/?game={game}", f"/leaderboards/{game}/"):
            assert f'href="{way}"' in page.partition("<main")[2]
    art = {name: card.art for name, card in cards(world).items()}
    assert [(art[name].is_grid, len(art[name].cards)) for name in ("skyjo", "golf", "expoker")] == [
        (True, 8),
        (True, 6),
        (False, 5),
    ]


def test_the_leaders_are_the_first_three_active_bots_at_the_smallest_table(world):
    bots = ready_bots(6)
    for bot, rank in zip(bots, (5, 1, 2, 3, 3, 3), strict=True):
        rate(bot, rank=rank)
    Bot.objects.filter(pk=bots[1].pk).update(active_version=None)
    at_two, at_four = ready_bots(2, prefix="golfer", game="golf")
    rate(at_two, rank=1)
    rate(at_four, rank=1)
    at_four.active_version.ratings.update(board=Board.objects.get(game="golf", seats=4))
    found = {
        name: [row.version.bot.name for row in card.leaders]
        for name, card in cards(world).items()
        if card.leaders
    }
    assert found == {"expoker": ["bot2", "bot3", "bot4"], "golf": ["golfer0"]}


def test_the_page_waits_only_for_boards_that_the_ladder_will_fill(world, settings):
    settings.ARENA_LADDER, settings.ARENA_LADDER_BOARDS = True, [("golf", 2), ("expoker", 2)]
    rate(*ready_bots(1))
    live = re.findall(r'id="([\w-]+)"[^>]*data-live="on"', body(world.browser().get("/")).decode())
    assert live == ["leaders-golf"]
    Bot.objects.filter(game="golf", name="steady").update(retired=True, active_version=None)
    assert 'data-live="on"' not in world.browser().get("/").text


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        ("/", []),
        ("/leaderboards/golf/", ["Games"]),
        ("/tournaments/new/", ["Tournaments"]),
        ("/bots/", ["My bots"]),
        ("/bots/{house}/", []),
        ("/moderation/", ["Admin"]),
        ("/accounts/password/", ["root"]),
    ],
)
def test_the_menu_marks_the_section(world, path, marked):
    browser = world.browser(world.user("root", is_superuser=True))
    page = body(browser.get(path.format(house=world.house("steady").pk))).decode()
    assert re.findall(r'"true">(?:<span>)?([^<]*)', page.partition("</header>")[0]) == marked


def test_the_menu_leads_to_one_s_own_profile_by_the_public_name(world):
    pupil = world.user("pupil", pseudonymous=True)
    browser = world.browser(pupil)
    (address,) = re.findall(r'href="([^"]*)">My profile', browser.get("/contests/").text)
    assert address == f"/users/{pupil.pseudonym}/"
    assert browser.get(address).status_code == 200


def test_my_bots_tells_where_each_stands(world):
    ann = world.user("ann")
    ranked, new, _ = (world.bot(ann, name) for name in ("ranked", "new", "unrated"))
    rate(ranked)
    rate(new, games=2)
    text = words(world.browser(ann).get("/bots/"))
    assert (
        "unrated Expoker version 1 new Expoker version 1 Not yet ranked at 2 seats, rated 1540 "
        "ranked Expoker version 1 2nd at 2 seats, rated 1540"
    ) in text
