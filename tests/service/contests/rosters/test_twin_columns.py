"""Two rosters with different headers for the same thing give the grade sheet one set of columns."""

from itertools import takewhile

import pytest

from tests.service.courses.class_lists import CANVAS
from tests.service.shortcuts import body


def roster_part(cup):
    """The grade sheet's lines, as far as the arena's own columns."""
    rows = cup.sheet()
    header = list(takewhile(lambda name: name != "arena_user", rows[0]))
    return ["|".join(header), *("|".join(row[name] for name in header) for row in rows)]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        pytest.param(
            [
                "Name,Email,Student ID,Lab day\nAnn Example,a@x.org,20001,Mon",
                "Matrikelnummer,Full name,E-mail,lab-day,Year\n20002,Bob Sample,b@x.org,Tue,2",
            ],
            [
                "Name|Email|Student ID|Lab day|Year",
                "Ann Example|a@x.org|20001|Mon|",
                "Bob Sample|b@x.org|20002|Tue|2",
            ],
            id="another part of the class",
        ),
        pytest.param(
            [
                "Name,Email,SID,Login\nAnn Exmaple,a@x.org,20001,ae",
                "Pupil,Mail,SID,NetID\nAnn Example,a@y.org,20001,ae",
            ],
            ["Name|Email|SID|Login", "Ann Example|a@y.org|20001|ae"],
            id="a correction",
        ),
        pytest.param(
            ["Name,Email\nAnn Example,a@x.org", "First name,Surname,Email\nBob,Sample,b@x.org"],
            ["Name|Email", "Ann Example|a@x.org", "Bob Sample|b@x.org"],
            id="a name in parts",
        ),
        pytest.param(
            ["First name,Surname,Email\nBob,Sample,b@x.org", "Name,Email\nAnn Example,a@x.org"],
            ["First name|Surname|Email", "Bob|Sample|b@x.org", "|Ann Example|a@x.org"],
            id="a whole name",
        ),
        pytest.param(
            ["Email,Student ID\na@x.org,20001", "Email,Canvas user ID\na@x.org,7"],
            ["Email|Student ID|Canvas user ID", "a@x.org|20001|7"],
            id="two kinds of ID",
        ),
        pytest.param(
            [
                "Email,Student ID\na@x.org,20001",
                "Email,ID\nb@x.org,8",
                "Email,ID,Student ID\nb@x.org,8,20002",
            ],
            ["Email|Student ID|ID", "a@x.org|20001|", "b@x.org|20002|8"],
            id="a later file has both",
        ),
        pytest.param(
            ["Email,Student number\na@x.org,101", "Email,SIS User ID,ID\na@x.org,20001,101"],
            ["Email|Student number|SIS User ID", "a@x.org|101|20001"],
            id="the cells say which ID it is",
        ),
    ],
)
def test_the_sheet_has_each_thing_once(course, files, expected):
    cup = course()
    for content in files:
        assert cup.send_roster(content).status_code == 200
    assert roster_part(cup) == expected
    assert cup.send_roster(body(cup.api.get(f"{cup.url}links/"))).json()["added"] == 0
    assert roster_part(cup) == expected


@pytest.mark.parametrize("order", [1, -1])
def test_a_platforms_cells_are_stored_as_it_gave_them(course, order):
    cup = course()
    for content in [CANVAS, "Name,Student number\nAnn Example,20001"][::order]:
        cup.send_roster(content)
    stored = cup.contest.members.first().cells
    assert [stored[name] for name in ("Student", "ID", "SIS User ID")] == [
        "Example, Ann",
        "101",
        "0020001",
    ]
    assert len(roster_part(cup)[0].split("|")) == 6
