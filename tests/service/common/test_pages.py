"""The editor, and searching."""

import html
import re

import pytest

from arena.models import Bot
from bots import starter


def in_editor(page):
    return html.unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", page.text, re.DOTALL)[1])


@pytest.mark.slow
def test_the_editor_starts_with_a_bot_that_is_accepted(world):
    browser = world.browser(world.user("ada"))
    text = in_editor(browser.get("/bots/new/?game=expoker"))
    assert text == starter("expoker")
    browser.post(
        "/bots/new/", {"name": "a", "game": "expoker", "source": text.replace("\n", "\r\n")}
    )
    world.check_uploads()
    assert Bot.objects.get(name="a").active_version.source.bundle.files == {"bot.py": text.encode()}


def test_rejected_or_refused_code_comes_back_to_its_owner_alone(world):
    browser, text = (
        world.browser(world.user("ada")),
        "\n# </textarea> é\ndef act(view):\n    1 / 0\n",
    )
    assert in_editor(browser.post("/bots/new/", {"game": "skyjo", "source": text})) == text
    address = browser.post("/bots/new/", {"name": "a", "game": "skyjo", "source": text}).url
    world.check_uploads()
    page = browser.get(address)
    assert (in_editor(page), 'data-line="4"' in page.text) == (text, True)
    assert "1 / 0" not in world.browser().get(address).text
    assert "type the bot" in browser.post(address, {"source": " "}).text


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("q=CUP", ["Autumn cup", "Spring cup"]),
        ("q=cup+ada", ["Spring cup"]),
        ("game=skyjo", ["Autumn cup"]),
        ("q=%25", ["100% league"]),
        ("status=finished", []),
    ],
)
def test_tournaments_can_be_searched_and_filtered(world, query, found):
    ada, bob = world.user("ada"), world.user("bob")
    world.tournament(ada, name="Spring cup")
    world.tournament(bob, name="Autumn cup", game="skyjo")
    world.tournament(bob, name="100% league")
    page = world.browser().get(f"/tournaments/?{query}").text
    assert re.findall(r'href="/tournaments/\d+/">([^<]+)', page) == found
    assert ("Nothing matches" in page) == (not found)


def test_a_leaderboard_can_be_searched_and_gives_a_provisional_row_no_rank(world):
    world.tournament(world.user("ada", is_organiser=True), deals=3)
    world.settle()
    page = world.browser().get("/leaderboards/expoker/?q=rand").text
    rows = re.findall(r'<span class="place[^>]*>(.).*?/">(\w+)</a>', page, re.DOTALL)
    assert rows == [("\N{EN DASH}", "random")]


def test_a_list_of_matches_shows_and_finds_owners(world):
    ada = world.user("ada", is_organiser=True)
    bots = [world.bot(ada, "steady").pk, world.house("steady").pk, world.house("random").pk]
    address = world.tournament(ada, bots=bots).get_absolute_url()
    world.settle()
    found = world.browser().get(f"{address}?q=ada").text.partition('id="matches"')[2]
    assert (found.count('href="/matches/'), found.count(">ada</a>)")) == (2, 2)
