"""A bot's habits, for its owner."""

from collections import Counter

import pytest

from arena.models import Review, Seat
from arena.services.bots import uploads
from arena.services.reviews import habits, making
from bots.review import review_record
from tests.service.reviews.asking import reviewed
from tests.service.shortcuts import words
from tests.service.world import edited, play_next


def test_habits_sum_the_reviews_of_its_games_and_link_to_the_costliest(world, played):
    match, browser = played.match, world.browser(played.ann)
    page = played.bot.get_absolute_url()
    assert browser.post(f"{page}habits/")["Location"] == f"{page}#habits"
    assert '<section id="habits" data-live="on">' in browser.get(page).text
    found = reviewed(world, browser, played.habits)["findings"]

    mistakes = {}
    for number, record in enumerate(match.result.records, start=1):
        seat = record.seat_of(played.position)
        review = review_record(match.rule_set, match.rule_options, match.seed, record, seat)
        mistakes |= {(number, seat, mistake.move): mistake for mistake in review.mistakes}
    times = Counter(mistake.habit for mistake in mistakes.values())
    assert found["games"] == 4
    assert all(habit["times"] == times[habit["name"]] for habit in found["habits"])
    top = found["habits"][0]
    costs = sorted((m.cost for m in mistakes.values() if m.habit == top["name"]), reverse=True)
    assert top["per_game"] == pytest.approx(sum(costs) / 4, abs=0.01)
    assert [mistakes[e["game"], e["seat"], e["move"]].cost for e in top["examples"]] == costs[:3]

    link = "/matches/{match}/#game={game}&amp;move={move}&amp;seat={seat}&amp;review"
    assert link.format(**top["examples"][0]) in browser.get(page).text
    assert top["advice"] in words(browser.get(page))
    for other in (None, world.user("bob"), world.user("root", is_superuser=True)):
        assert "Habits" not in words(world.browser(other).get(page))
        assert world.browser(other).get(played.habits).status_code in (401, 403)


def test_habits_are_found_in_turns_between_which_other_work_goes(world, played, monkeypatch):
    api = world.api(played.ann)
    at_once = reviewed(world, api, played.habits)["findings"]
    Review.objects.all().delete()
    monkeypatch.setattr(making, "SECONDS_IN_A_TURN", -1)
    api.post(played.habits), api.post(played.url)
    play_next(world.sandbox), play_next(world.sandbox)
    assert api.get(played.url).json()["status"] == "finished"
    assert Review.objects.open().get().progress["read"] == 1
    assert reviewed(world, api, played.habits)["findings"] == at_once

    Review.objects.all().delete()
    monkeypatch.setattr(making, "SECONDS_FOR_HABITS", -1)
    assert reviewed(world, api, played.habits)["findings"]["games"] == 1


def test_only_new_games_make_new_work_and_a_new_version_starts_afresh(world, played, monkeypatch):
    api = world.api(played.ann)
    reviewed(world, api, played.habits)
    assert (api.post(played.habits).status_code, play_next(world.sandbox)) == (200, False)

    cup = world.tournament(played.ann, bots=[played.bot.pk, world.house("random").pk])
    world.settle()
    Seat.objects.filter(tournament=cup).update(tournament=None)  # as on the ladder
    monkeypatch.setattr(habits, "MOST_GAMES", 3)
    assert reviewed(world, api, played.habits)["findings"]["games"] == 3
    new, old = cup.matches.get().pk, played.match.pk
    assert [game[:2] for game in Review.objects.get().sample] == [[new, 1], [old, 1], [new, 2]]

    uploads.submit_version(user=played.ann, bot=played.bot, file=edited())
    world.check_uploads()
    fresh = {"status": "none", "version": 2, "asked_at": None, "findings": None}
    assert api.get(played.habits).json() == fresh
    refused = api.post(played.habits)
    assert (refused.status_code, "no games to review" in refused.text) == (409, True)
