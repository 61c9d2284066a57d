"""A contest's switch, and its secrets."""

import pytest

from arena.models import Bot, Contest, Match, Play, Review, Seat
from arena.services.contests import life_cycle
from arena.services.courses import deletion
from arena.services.reviews.permissions import TURNED_OFF
from tests.service.contests.course import Course
from tests.service.reviews.asking import reviewed, start_game
from tests.service.shortcuts import JSON, Clock, as_shown, play_out, soon, words

pytestmark = pytest.mark.slow


def first_seat(match):
    return f"/api/v1/matches/{match.pk}/games/1/reviews/0/"


def entry(name):
    return Bot.objects.get(name=name)


def test_once_it_is_turned_off_no_student_gets_a_review_by_any_route(world, monkeypatch):
    course = Course(world, Clock(monkeypatch), ["ann", "bob"], {"private": False})
    practice = life_cycle.schedule_practice(user=course.teacher, contest=course.contest)
    play_out(world)
    course.hold_final()
    course.do("publish")
    ann, bot, steady = course.clients["ann"], entry("ann"), world.house("steady")
    outside = world.tournament(course.user("ann"), bots=[bot.pk, steady.pk])
    play_out(world)
    own_game = start_game(ann, bot)
    Play.objects.update(status="over")
    matches = [
        course.contest.rounds.final().matches.get(),
        outside.matches.get(),
        practice.matches.exclude(table__version__bot__contest=course.contest).get(),
    ]
    habits = f"/api/v1/bots/{bot.pk}/habits/"
    routes = [*map(first_seat, matches), f"{own_game}review/", habits]
    assert {reviewed(world, ann, url)["status"] for url in routes} == {"finished"}

    assert course.change(allows_reviews=False).json()["allows_reviews"] is False
    for url in routes:
        for answer in (ann.get(url), ann.post(url)):
            assert (answer.status_code, answer.json()) == (403, {"detail": TURNED_OFF}), url
        assert world.browser().get(url).status_code in (401, 403)
    browser = world.browser(course.user("ann"))
    for page in (bot, *matches):
        shown = browser.get(page.get_absolute_url())
        assert (TURNED_OFF in words(shown), "review.js" in shown.text) == (True, False)
    assert browser.post(f"/bots/{bot.pk}/habits/").status_code == 403
    assert course.api.get(routes[0]).json()["status"] == "finished"

    # Nor through the habits of a bot that has played an entry.
    other = world.bot(course.user("bob"))
    world.tournament(course.user("bob"), bots=[other.pk, bot.pk])
    play_out(world)
    assert course.clients["bob"].post(f"/api/v1/bots/{other.pk}/habits/").status_code == 409

    deletion.delete(user=course.teacher, of=course.contest, name="Autumn cup")
    assert Match.objects.filter(pk=matches[1].pk).exists()
    assert list(Review.objects.values_list("play", flat=True)) == [Play.objects.get().pk]


def test_habits_tell_nothing_of_rounds_that_only_staff_see(world, monkeypatch):
    course = Course(world, Clock(monkeypatch), ["ann", "bob"], {"benchmarks": ["random"]})
    course.hold_final()
    ann, habits = course.clients["ann"], f"/api/v1/bots/{entry('ann').pk}/habits/"
    final = course.contest.rounds.final().matches.get()
    assert Seat.objects.filter(version__bot=entry("ann"), wins__isnull=False).count() == 2
    reviewed(world, course.api, first_seat(final))
    assert [ann.get(first_seat(final)).status_code, ann.post(habits).status_code] == [404, 409]

    course.user("ann").contests.add(course.contest)  # she is staff, and a team-mate might not be
    assert [ann.get(first_seat(final)).status_code, ann.post(habits).status_code] == [200, 409]
    course.teacher.contests.add(course.contest)
    course.do("publish")
    assert reviewed(world, ann, habits)["findings"]["games"] == 2
    assert {game[0] for game in Review.objects.get(match=None).sample} == {final.pk}


def test_the_switch_is_on_the_form_and_in_the_api_and_is_copied(world, monkeypatch):
    course = Course(world, Clock(monkeypatch), [], {})
    form = as_shown(course.browser, f"{course.page}edit/")
    assert form.pop("allows_reviews") is True
    assert 'name="allows_reviews"' in course.browser.get(f"{course.page}edit/").text
    assert course.browser.post(f"{course.page}edit/", form).status_code == 302
    assert course.change(name="Spring cup").json()["allows_reviews"] is False
    copy = course.api.post(f"{course.url}copy/", {"deadline": soon(days=9)}, JSON).json()
    assert Contest.objects.get(pk=copy["id"]).allows_reviews is False
    as_a_form = {"name": "cup", "game": "expoker", "deadline": soon(days=1).isoformat()}
    assert course.api.post("/api/v1/contests/", as_a_form).json()["allows_reviews"] is True
