"""Sending a course or a contest its roster, and reading what came of it."""

import json

from arena.models import User
from tests.service.shortcuts import sheet
from tests.service.world import upload

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (501)
    Points Possible,,,,,10.00
"Example, Ann",101,0020001,ann@example.org,Lab A,9.00
"Sample, Bob",102,0020002,bob@example.org,Lab A,8.50
"Tester, Cyd",103,0020003,cyd@example.org,Lab B,
"Student, Test",104,,5f0c1a9be3d74c2a8b6e9f01d2c3b4a5e6f70819,Lab A and Lab B,
"""


def send(client, url, content, route="roster/", status=200, **choices):
    fields = {key: json.dumps(v) if isinstance(v, dict) else v for key, v in choices.items()}
    answer = client.post(url + route, {"file": upload(content, "class.csv"), **fields})
    assert answer.status_code == status, answer.json()
    return answer.json()


def import_into(term, content, **choices):
    """Imports as the teacher, and adds every student's account to the term's `users`."""
    answer = send(term.api("teacher"), term.url, content, **choices)
    enrolled = User.objects.filter(enrolments__course=term.course)
    term.users |= {user.username: user for user in enrolled}
    return answer


def students(term, query=""):
    listed = term.api("teacher").get(f"{term.url}students/{query}").json()["results"]
    return {row["user"]: row for row in listed}


def act_on(term, name, action):
    """Posts to one of a student's routes, as the teacher."""
    return term.api("teacher").post(f"{term.url}students/{students(term)[name]['id']}/{action}/")


def links(client, url):
    return {row["arena_user"]: row["sign_in_link"] for row in sheet(client.get(f"{url}links/"))}


def url_of(contest):
    return f"/api/v1/contests/{contest.pk}/"


def grade_rows(term, contest):
    rows = sheet(term.api("teacher").get(f"{url_of(contest)}grades/"))
    return {row["arena_user"]: row for row in rows}


def teams(contest):
    """Each entrant's accounts, in order."""
    entrants = contest.entrants.all()
    return sorted(" ".join(m.user.username for m in each.members.all()) for each in entrants)
