"""Plug-ins on the home page."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.services.home import showcase
from arena.services.home.next_step import Kind
from engine.games import GAMES
from tests.plug_ins import HIGHEST
from tests.service.shortcuts import play_out

GAME = "high_card"
SHOWCASE = f"/api/v1/games/{GAME}/showcase/"


def art_at_home(site):
    (card,) = (card for card in site.browser().get("/").context["cards"] if card.game.name == GAME)
    return [face.text for face in card.art.cards]


def queries_at_home(site):
    with CaptureQueriesContext(connection) as queries:
        assert site.browser().get("/").status_code == 200
    return len(queries)


def test_a_plug_in_has_art_and_plays_there_at_no_cost_in_queries(site, games):
    games.add("another")
    site.restart(ladder=True)
    without = queries_at_home(site)
    games.add(GAME)
    site.restart(ladder=True)
    assert queries_at_home(site) == without == 2
    art = art_at_home(site)
    assert len(set(art)) == 5
    assert {int(text) for text in art} < set(range(1, 13))
    assert site.browser().get(SHOWCASE).json()["match"] is None

    site.bot(site.user("ann"), source=HIGHEST, game=GAME)
    play_out(site)
    showcase.cache.clear()
    assert sorted(site.browser().get(SHOWCASE).json()["names"]) == ["mine", "random"]


def test_a_removed_game_leaves_the_page_and_its_author_s_next_step(site, games):
    games.add(GAME)
    site.restart()
    browser = site.browser(site.bot(site.user("ann"), source=HIGHEST, game=GAME).owner)
    assert browser.get("/").context["step"].kind == Kind.AWAIT_RATING
    assert browser.get(SHOWCASE).status_code == 200
    with games.without(GAME):
        site.restart()
        page = browser.get("/")
        assert page.context["step"].kind == Kind.WRITE
        assert GAME not in page.text
        assert browser.get(SHOWCASE).status_code == 404


def test_a_game_that_cannot_be_drawn_is_tried_once_and_spares_the_page(site, games, monkeypatch):
    games.add(GAME)
    site.restart()
    tries = []
    monkeypatch.setattr(showcase, "KEPT_SECONDS", None)
    monkeypatch.setattr(GAMES[GAME].state, "__init__", lambda *_: tries.append(1) or 1 / 0)
    for _ in range(2):
        assert art_at_home(site) == list("HIGHC")
        refused = site.browser().get(SHOWCASE)
        assert refused.status_code == 409
        assert "ZeroDivisionError" in refused.json()["detail"]
    assert len(tries) == 2  # for the art, and for the opening
