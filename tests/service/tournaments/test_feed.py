"""The Atom feed of results, read with a strict XML parser."""

from html import escape
from xml.etree import ElementTree

from django.utils import timezone

from arena.models import Bot, Tournament
from tests.service.shortcuts import play_out, ready_bots

ATOM = {"": "http://www.w3.org/2005/Atom"}


def read(world, query="", **headers):
    response = world.browser().get(f"/feed/{query}", headers=headers)
    assert response["Content-Type"] == "application/atom+xml; charset=utf-8"
    return ElementTree.fromstring(response.content)


def texts(feed, path):
    return [each.text for each in feed.findall(path, ATOM)]


def test_it_has_only_finished_round_robins_with_the_newest_first(world):
    ada = world.user("ada", is_organiser=True)
    cases = [("round_robin", status) for status in Tournament.Status.values]
    cases += [(kind, "finished") for kind in Tournament.Kind.values]
    made = [world.tournament(ada, name=" ".join(case)) for case in cases]
    for each, (kind, status) in reversed(list(zip(made, cases, strict=True))):
        ended = {"kind": kind, "status": status, "ended_at": timezone.now()}
        Tournament.objects.filter(pk=each.pk).update(**ended)
    links = [link.get("href") for link in read(world).findall("entry/link", ATOM)]
    assert links == [f"http://testserver/tournaments/{made[place].pk}/" for place in (2, 5)]
    counts = [len(texts(read(world, f"?game={game}"), "entry")) for game in ("expoker", "skyjo")]
    assert counts == [2, 0]
    assert world.browser().get("/feed/?game=chess").status_code == 404


def test_names_stay_text_and_ids_outlast_a_renaming_and_a_move(world, settings):
    bots = ready_bots(4)
    cup = world.tournament(bots[0].owner, bots=[bot.pk for bot in bots], repeat="daily")
    play_out(world)
    for rank, bot in enumerate(bots, start=1):
        cup.board.ratings.filter(version__bot=bot).update(rank=rank)
    ids = texts(read(world), "entry/id")
    name = "<b>&amp;]]>\"'🂡"
    Tournament.objects.update(name=f"{name}\x0b")
    Bot.objects.filter(pk=bots[0].pk).update(name=f"{name}\uffff")
    settings.ARENA_PUBLIC_URL = site = "https://arena.example.org"

    feed = read(world, Host="localhost:8000")  # as a proxy may ask
    assert texts(feed, "entry/id") == ids
    assert texts(feed, "entry/title") == [f"{name}\ufffd: {name}\ufffd wins"]
    (summary,) = texts(feed, "entry/summary")
    assert f"1st: {escape(name)}\ufffd v1 by bot0" in summary
    assert ("4 bots played 12 games" in summary, summary.count("<li>")) == (True, 3)
    assert f'href="{site}/tournaments/{cup.pk}/season/"' in summary
    links = [link.get("href") for link in feed.findall(".//link", ATOM)]
    assert links == [f"{site}/tournaments/", f"{site}/feed/", f"{site}/tournaments/{cup.pk}/"]
    assert texts(feed, "id") == [f"{site}/feed/"]
