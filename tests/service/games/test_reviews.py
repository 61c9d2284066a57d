"""Reviews of a plug-in's games."""

import dataclasses

import pytest

from arena.models import Match, Review
from arena.services.reviews import making
from tests.plug_ins import OTHER_SCORING
from tests.service.reviews.asking import reviewed
from tests.service.shortcuts import play_out, words
from tests.service.world import play_next

GAME = "high_card"
LOWEST = "def act(view):\n    return min(view.legal, key=lambda play: play.card)\n"


@pytest.fixture
def bot(site, games):
    games.add(GAME)
    site.restart()
    bot = site.bot(site.user("ann"), source=LOWEST, game=GAME)
    site.tournament(bot.owner, game=GAME, deals=2)
    play_out(site)
    return bot


@pytest.fixture
def url(bot):
    match = Match.objects.get()
    seat = match.result.records[0].seat_of(match.table.get(version__bot=bot).position)
    return f"/api/v1/matches/{match.pk}/games/1/reviews/{seat}/"


def test_a_plug_in_is_graded_by_sampling_and_has_no_plot(site, bot, url):
    found = reviewed(site, site.browser(), url)["findings"]
    assert (found["method"], found["plot"], found["decisions"]) == ("sampling", None, 1)
    [mistake] = found["mistakes"]
    played, better = (int(mistake[move].split()[-1].strip("()")) for move in ("played", "better"))
    assert mistake["cost"] == pytest.approx(better - played, abs=1)

    browser = site.browser(bot.owner)
    [habit] = reviewed(site, browser, f"/api/v1/bots/{bot.pk}/habits/")["findings"]["habits"]
    assert (habit["name"], habit["times"]) == ("Play with its card too low", 4)
    assert "playing on from it at random" in words(browser.get(bot.get_absolute_url()))


def test_its_page_promises_no_luck(site, bot):
    page = site.browser().get(Match.objects.get().get_absolute_url()).content
    assert (b'id="review"' in page, b"data-luck" in page) == (True, False)


def test_a_broken_estimate_costs_only_the_plot(site, url, monkeypatch):
    real = making.luck_of_game

    def broken(game, *rest):
        return real(dataclasses.replace(game, estimate=lambda _: 1 / 0), *rest)

    monkeypatch.setattr(making, "luck_of_game", broken)
    found = reviewed(site, site.browser(), url)["findings"]
    assert (found["plot"], found["mistake_count"]) == (None, 1)


def test_a_review_waits_while_its_game_is_away(site, games, url):
    site.browser().post(url)
    with games.without():
        site.restart()
        assert not play_next(site.sandbox)
        assert site.browser().post(url).status_code == 409
    assert Review.objects.get().attempt == 0
    site.restart()
    assert reviewed(site, site.browser(), url)["status"] == "finished"


def test_a_game_that_no_longer_ends_as_it_did_is_not_graded(site, games, bot, url):
    games.add(GAME, OTHER_SCORING)
    api = site.api(bot.owner)
    for asked in (url, f"/api/v1/bots/{bot.pk}/habits/"):
        api.post(asked)
    for review in Review.objects.all():
        with pytest.raises(making.GameError, match=r"stored|played"):
            making.make(review, site.sandbox.interruption)
    assert list(Review.objects.values_list("findings", flat=True)) == [{}, {}]
