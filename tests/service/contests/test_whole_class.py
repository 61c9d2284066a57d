"""Sixteen students, from the roster to the grades, by the pages alone."""

import io
import zipfile
from collections import Counter
from datetime import timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import pytest

from arena.models import Contest, User
from bots import house_bots
from engine.stats.ranks import shared_ranks
from tests.service.contests.course import confirming, picking
from tests.service.shortcuts import Clock, as_shown, body, play_out, sheet, soon, words
from tests.service.world import BROKEN, PASSWORD, upload

COPY = "# all my own work\ndef act(seen):\n    return seen.legal[0 % len(seen.legal)]\n"
COPIER, BORROWER, LATE, EXTENDED, BROKE, MISSING = range(10, 16)


def paris(moment):
    """At noon, when the clocks never change."""
    return moment.astimezone(ZoneInfo("Europe/Paris")).strftime("%Y-%m-%dT12:00")


def roster():
    """As Excel saves it in much of Europe."""
    rows = [f"Élève{n};Exemple;pupil{n}@example.org;B{n % 2}" for n in range(16)]
    return "\r\n".join(["Prénom;Nom;E-mail;Section", *rows, ";;;", ""]).encode("cp1252")


@pytest.mark.slow
def test_a_whole_class(world, monkeypatch):
    clock, teacher = Clock(monkeypatch), world.browser(world.user("teacher", is_organiser=True))
    terms = {"name": "Autumn cup", "game": "expoker", "seats": 4, "deals": 1, "benchmark_deals": 2}
    deadline = {"deadline": paris(soon(days=3)), "time_zone": "Europe/Paris"}
    form = as_shown(teacher, "/contests/new/") | terms | deadline
    manage = teacher.post("/contests/new/", form).url
    contest = Contest.objects.get()
    page, api = contest.get_absolute_url(), f"/api/v1/contests/{contest.pk}/"

    preview = teacher.post(manage, {"file": upload(roster(), "class.csv")}, follow=True)
    added = teacher.post(f"{page}roster/", confirming(preview), follow=True)
    assert "16 added, 0 updated" in words(added)
    links = sheet(teacher.get(f"{api}links/"))
    first = world.browser()
    password = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    assert first.post(urlsplit(links[0]["sign_in_link"]).path, password).status_code == 302
    assert "The organiser can read and export your entry's source" in words(first.get(page))
    pupils = [
        first,
        *(world.browser(User.objects.get(username=r["arena_user"])) for r in links[1:]),
    ]

    def enter(pupil, source, name=""):
        assert pupils[pupil].post(page, {"file": upload(source), "name": name}).status_code == 302

    for number in range(COPIER):
        enter(number, picking(number), name="=1+1" if number == 1 else "")
    enter(COPIER, COPY)
    enter(BORROWER, house_bots("expoker")["random"].files["bot.py"])
    enter(BROKE, BROKEN)
    world.check_uploads()
    overview = words(teacher.get(manage))
    assert "1 broken, 3 missing, 12 on time" in overview
    assert "ZeroDivisionError" in overview

    entrants = list(contest.entrants.all())
    until = {"until": paris(contest.deadline + timedelta(days=2)), "time_zone": "Europe/Paris"}
    teacher.post(f"{page}entrants/{entrants[EXTENDED].pk}/extend/", until)
    clock.go_to(contest.deadline, seconds=1)
    play_out(world)
    assert "Results" not in words(first.get(page))
    teacher.post(f"{page}publish/")
    published = first.get(f"{api}results/").json()["results"]
    assert [row["rank"] for row in published] == shared_ranks([r["elo"] for r in published])
    assert len(published) == 12

    enter(LATE, picking(LATE))
    enter(EXTENDED, picking(EXTENDED))
    assert "frozen" in words(first.post(page, {"file": upload()}))
    clock.go_to(contest.deadline, days=3)
    play_out(world)
    assert first.get(f"{api}results/").json()["results"][:12] == published
    assert "After the deadline" in words(first.get(page))

    grades = sheet(teacher.get(f"{api}grades/"))
    assert [(row["Prénom"], row["Section"]) for row in grades] == [
        (f"Élève{n}", f"B{n % 2}") for n in range(16)
    ]
    assert Counter(row["status"] for row in grades[:LATE]) == {"on_time": 12}
    assert [row["status"] for row in grades[LATE:]] == ["late", "extended", "broken", "missing"]
    assert [row["ranked_in"] for row in grades[BORROWER:]] == ["final", *["late round"] * 2, "", ""]
    for row in grades[:BROKE]:
        assert float(row["low"]) < float(row["elo"]) < float(row["high"])
        assert 0 <= float(row["win_share_vs_steady"]) <= 1
        assert row["submitted_at"].endswith(("+01:00", "+02:00"))
        assert row["note"] == ""
    assert grades[COPIER]["win_share_vs_steady"] == grades[0]["win_share_vs_steady"]
    assert "ZeroDivisionError" in grades[BROKE]["note"]
    assert grades[1]["bot"] == "'=1+1"
    assert {n: row["same_code_as"] for n, row in enumerate(grades) if row["same_code_as"]} == {
        0: f"Élève{COPIER} Exemple",
        COPIER: "Élève0 Exemple",
        BORROWER: "house:random",
    }

    export = zipfile.ZipFile(io.BytesIO(body(teacher.get(f"{api}sources/"))))
    assert len(export.namelist()) == 15
    assert export.read(export.namelist()[COPIER]).decode() == COPY
