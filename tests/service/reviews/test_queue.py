"""Whose time a review takes, how many may be asked for, and when one goes."""

from datetime import timedelta

import pytest
from django.db.models.functions import Now
from django.utils import timezone

from arena import tasks
from arena.models import Play, Review, Share
from arena.services.bots import deletion
from arena.services.operations.account_deletion import delete_account
from arena.services.reviews import making, review_queue
from engine.errors import GameError
from tests.service.reviews.asking import reviewed, start_game
from tests.service.world import claim_next, play_next


def urls(played):
    games = f"/api/v1/matches/{played.match.pk}/games/"
    return [f"{games}{game}/reviews/{seat}/" for game in range(1, 5) for seat in range(2)]


def test_a_review_takes_the_same_share_as_its_askers_tournaments(world, played):
    def used():
        return dict(Share.objects.filter(queue="matches").values_list("name", "used"))

    before, account = used(), f"user {played.ann.pk}"
    reviewed(world, world.api(played.ann), played.url)
    assert [name for name in used() if used()[name] > before.get(name, 0)] == [account]


def test_visitors_cannot_hold_up_an_account(world, played):
    *many, last = urls(played)
    for url in many:
        world.browser().post(url)
    api = world.api(world.user("bob"))
    api.post(last), api.post(many[-1])  # the second was at the back of the visitors' line
    first = [claim_next() for _ in range(4)]
    assert sum(job.asked_by is not None for job in first) == 2


@pytest.mark.parametrize("limit", ["MOST_WAITING", "MOST_PER_HOUR"])
def test_each_account_and_all_visitors_have_a_limit(world, played, monkeypatch, limit):
    monkeypatch.setattr(review_queue, limit, 2)
    api, wanted = world.api(played.ann), urls(played)
    assert [world.browser().post(url).status_code for url in wanted[:3]] == [202, 202, 429]
    assert [api.post(url).status_code for url in wanted[2:5]] == [202, 202, 429]
    assert api.post(wanted[2]).status_code == 202  # asking again costs nothing
    assert Review.objects.count() == 4

    own_game = start_game(world.browser(), world.house("random"))
    Play.objects.update(status="over")
    assert world.browser().post(f"{own_game}review/").status_code == 202

    Review.objects.update(is_wanted=False)
    assert api.post(wanted[4]).status_code == (202 if limit == "MOST_WAITING" else 429)


def test_old_reviews_go_and_can_be_made_again(world, played, monkeypatch):
    monkeypatch.setattr(review_queue, "MOST_KEPT", 2)
    api, wanted = world.api(played.ann), urls(played)[:3]
    first, *_ = (reviewed(world, api, url) for url in wanted)
    assert [api.get(url).json()["status"] for url in wanted] == ["none", "finished", "finished"]
    Review.objects.filter(number=1).update(asked_at=timezone.now() - timedelta(days=7, minutes=1))
    review_queue.tidy()
    assert [api.get(url).json()["status"] for url in wanted] == ["none", "none", "finished"]
    assert reviewed(world, api, wanted[0]) == first


def test_reviews_go_with_their_asker_their_bot_and_their_match(world, played):
    bob, api = world.user("bob"), world.api(played.ann)
    world.api(bob).post(played.url)
    delete_account(bob)
    assert not Review.objects.exists()
    api.post(played.url), api.post(played.habits)
    deletion.delete_bot(user=played.ann, bot=played.bot)
    assert not Review.objects.exists()
    assert reviewed(world, api, played.url)["name"] == f"deleted bot {played.bot.pk}"
    played.match.delete()
    assert not Review.objects.exists()


def test_an_interrupted_review_is_given_back_and_a_lost_one_stores_nothing(world, played):
    world.browser().post(played.url)
    world.sandbox.interruption.set()
    assert play_next(world.sandbox)
    assert list(Review.objects.values_list("is_wanted", "tries_left")) == [(True, 8)]

    lost = claim_next()
    Review.objects.update(available_at=Now())  # its lease runs out
    assert tasks.MATCHES.claim().job.attempt == lost.attempt + 1
    review_queue.JOBS.do(lost, world.sandbox)
    assert Review.objects.get().findings == {}


def test_a_failed_review_says_so_and_can_be_asked_for_again(world, played, monkeypatch):
    def fail(*_, **__):
        raise GameError("hush")

    with monkeypatch.context() as patch:
        patch.setattr(making, "review_game", fail)
        failed = reviewed(world, world.browser(), played.url)
    assert failed == {"status": "failed", "seat": played.seat, "name": "mine", "findings": None}
    assert reviewed(world, world.browser(), played.url)["status"] == "finished"
