"""What importing a roster does, the first time and again."""

import pytest

from arena.models import Bot, Member, RosterUpload, User
from tests.service.contests.course import confirming, picking
from tests.service.contests.rosters.files import cells, sample, workbook
from tests.service.shortcuts import soon, words
from tests.service.world import refusal_in, upload


def roster(*rows, header="Name,Email,Team"):
    """A row is an account's name, and perhaps a team: "ann Red"."""
    parts = (row.partition(" ") for row in rows)
    return "\n".join([header, *(f"{n.title()} X,{n}@example.org,{team}" for n, _, team in parts)])


def accepted(answer):
    assert answer.status_code == 200, answer.json()
    return answer.json()


def preview(cup, content):
    return cup.browser.post(f"{cup.page}manage/", {"file": upload(content)}, follow=True)


def press_import(cup, shown, **changes):
    return cup.browser.post(f"{cup.page}roster/", confirming(shown, **changes), follow=True)


def test_lab_groups_become_teams_only_if_the_organiser_says_so(course):
    cup, groups = course(team_size=2), sample("groups.csv")
    refusal = refusal_in(cup.send_roster(groups))
    assert '"Groups" would make 12 people share' in refusal
    assert 'columns={"Groups": "other"}' in refusal
    assert not Member.objects.exists()
    accepted(cup.send_roster(groups, columns={"Groups": "other"}))
    assert len(cup.teams()) == 24
    accepted(cup.send_roster(groups, columns={"Groups": "team"}))
    assert list(cup.teams()) == ["Lab A", "Lab B"]
    assert accepted(cup.send_roster(groups))["moved"] == 0
    blank = groups.replace(b'"Lab A"', b"").replace(b'"Lab B"', b"")
    accepted(cup.send_roster(blank, columns={"Groups": "team"}))
    assert len(cup.teams()) == 24


def test_a_column_that_was_said_not_to_name_teams_does_not_start_to(course):
    cup = course(team_size=2)
    accepted(cup.send_roster(roster("ann A", "bob A"), columns={"Team": "other"}))
    assert "did not last time" in refusal_in(cup.send_roster(roster("ann A", "bob A")))


def test_a_team_does_not_outgrow_the_size_one_file_at_a_time(course):
    cup = course(team_size=2)
    accepted(cup.send_roster(roster("ann Red", "bob Red")))
    assert "3 people" in refusal_in(cup.send_roster(roster("cyd red")))


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("team-id.csv", ["aexample bsample", "ctester dmodel"]),
        ("team-spelling.csv", ["ann bob", "cleo dan"]),
        ("extra-rows.csv", ["ann", "bob"]),
        ("workbook.xlsx", ["ann", "bob"]),
    ],
)
def test_platforms_exports(course, name, members):
    cup = course(team_size=2)
    # This one has only IDs, which no account is named after.
    columns = {"User ID": "user_name"} if name == "team-id.csv" else {}
    answer = accepted(cup.send_roster(sample(name), columns=columns))
    assert list(cup.teams().values()) == members
    skipped = [(row["line"], row["text"].split(",")[0]) for row in answer["skipped"]]
    assert skipped == ([(2, "Date"), (3, "Points")] if name == "extra-rows.csv" else [])


def test_unknown_headers_are_asked_about_once(course):
    cup, file = course(), sample("other-headers.csv")
    assert "FAMILY_NAME_OF_STUDENT" in refusal_in(cup.send_roster(file))
    columns = {"FAMILY_NAME_OF_STUDENT": "last_name", "FIRST_NAME_OF_STUDENT": "first_name"}
    accepted(cup.send_roster(file, columns=columns | {"REGISTRATION_NUMBER": "id"}))
    assert accepted(cup.send_roster(file))["updated"] == 2
    assert list(cup.teams()) == ["Anna Müller", "Jörg Beispiel"]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"columns": {"Nmae": "name"}}, 'no column "Nmae"'),
        ({"columns": {"Name": ["x"]}}, "one of: name"),
        ({"columns": {"Name": "team", "Team": "team"}}, "cannot name teams"),
        ({"rows": {"9": "skip"}}, "Line 9"),
        ({"rows": {"2": 999}}, "no member 999"),
        ({"rows": {"x": "skip"}}, "By line"),
        ({"sheet": "B"}, 'no sheet "B"'),
        ({"header_line": 9}, "Line 9 is blank"),
    ],
)
def test_a_wrong_choice_is_named(course, choices, cause):
    assert cause in refusal_in(course().send_roster(roster("ann"), **choices))


def test_a_corrected_address_doubles_nobody(course):
    cup = course()
    cup.send_roster(sample("email-first.csv"))
    cup.send_roster(sample("email-corrected.csv"))
    assert [row["Email"] for row in cup.sheet()] == ["ann@example.org", "bob@example.org"]


ANN_AND_BOB = "Name,ID,Email\nAnn Ex,1001,ann@x.org\nBob Ex,1002,bob@x.org"
NO_IDS = "Name,Email\nAnn Ex,ann@example.org\nBob Ex,bob@x.org"
NUMBERED = "ID,Name\n1,Ann Ex\n2,Bob Ex"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (ANN_AND_BOB, "Name,ID,Email\nAnn Ex,1001,bob@x.org\nBob Ex,1002,ann@x.org", "AB"),
        (ANN_AND_BOB, "Name,ID,Email\nAnn Ex,1002,ann@x.org\nBob Ex,1001,bob@x.org", "AB"),
        (ANN_AND_BOB, "Name,ID,Email\nAnn Wed,1001,wed@x.org\nBob Ex,1002,bob@x.org", "AB"),
        (ANN_AND_BOB, "Name,ID,Email\nAnn Ex,2001,ann2@x.org\nBob Ex,1002,bob@x.org", "+B"),
        (ANN_AND_BOB, "Name,ID,Email\nCyd Ex,1003,ann@x.org", "+"),
        (ANN_AND_BOB, "Login,Surname,First name\nbe,Ex,Bob\nae,Ex,Ann", "BA"),
        (ANN_AND_BOB, "Student number\n001002", "B"),
        (NO_IDS, "Name,Email\nAnn Ex,a.ex@y.org\nBob Ex,b.ex@y.org", "AB"),
        (NO_IDS, "Name,Email\nAnn Ex,ann@exmaple.org", "A"),
        (NO_IDS, "Name,Email\nAnn Ex,ann2@example.org\nCyd Ex,cyd@x.org", "++"),
        (NO_IDS, NO_IDS.replace("\n", "\nAnn Ex,ann2@example.org\n", 1), "+AB"),
        (NO_IDS, 'Student,SIS Login ID\n"Ex, Robert",BOB@x.org', "B"),
        (NUMBERED, "ID,Name\n1,Abe Ex\n2,Ann Ex\n3,Bob Ex", "+AB"),
        (NUMBERED, "ID,Name\n1,Cyd Ex\n2,Dan Ex", "++"),
    ],
    ids=range(14),
)
def test_who_is_known_again(course, first, second, expected):
    cup = course()
    accepted(cup.send_roster(first))
    letters = {member.pk: member.name[0] for member in Member.objects.all()}
    people = accepted(cup.send_roster(second, "roster/preview/"))["people"]
    assert "".join(letters.get(person["member"], "+") for person in people) == expected
    assert Member.objects.count() == 2
    accepted(cup.send_roster(second))
    assert accepted(cup.send_roster(second))["added"] == 0
    assert Member.objects.count() == 2 + expected.count("+")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Name,ID\nAnn Ex,1001\nAnn Ex,1002", "Name,Email\nAnn Ex,ann@x.org"),
        ("Name\nAnn Exmaple\nBob Sample", "Name\nAnn Example\nBob Sample"),
    ],
)
def test_a_row_that_may_be_someone_known_is_asked_about(course, first, second):
    cup = course()
    cup.send_roster(first)
    ann = Member.objects.first().pk
    assert f'rows={{"2": "{ann}"}}' in refusal_in(cup.send_roster(second))
    assert accepted(cup.send_roster(second, rows={2: ann}))["added"] == 0


@pytest.mark.parametrize("has_entry", [False, True])
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("teams-renamed.csv", {"Red Foxes": "ann.t bob.t"}),
        ("teams-left-out.csv", {"Team 1": "ann.t bob.t", "Cleo Tester": "cleo.t"}),
    ],
)
def test_a_team_outlasts_a_new_name_or_a_missing_column(course, name, expected, has_entry):
    cup = course(team_size=2)
    cup.send_roster(sample("teams.csv"))
    cup.sign_in("ann.t", "bob.t")
    if has_entry:
        cup.enter("ann.t", picking(1))
    before = cup.entry("bob.t")
    accepted(cup.send_roster(sample(name)))
    assert cup.teams() == expected
    assert cup.entry("bob.t") | {"name": ""} == before | {"name": ""}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["ann Blue", "bob Blue", "cyd Red"], {"Blue": "ann bob: ann", "Red": "cyd: cyd"}),
        (["ann Blue"], {"Red": "bob: ann", "Blue": "ann cyd: cyd"}),
        (["ann Green", "bob Red"], {"Red": "bob: ann", "Blue": "cyd: cyd", "Green": "ann: "}),
        (["ann", "bob", "cyd Blue"], {"Ann X": "ann: ann", "Blue": "cyd: cyd", "Bob X": "bob: "}),
        (["cyd Green", "dee Blue"], {"Red": "ann bob: ann", "Green": "cyd: cyd", "Blue": "dee: "}),
        (["ann", "bob", "cyd"], {"Red": "ann bob: ann", "Blue": "cyd: cyd"}),
    ],
    ids=["names swap", "one moves", "one leaves", "split", "name is reused", "blank column"],
)
def test_an_entry_stays_with_its_people(course, rows, expected):
    """Each team is given as its accounts, and who first uploaded its entry."""
    cup = course(team_size=2)
    cup.send_roster(roster("ann Red", "bob red", "cyd Blue"))
    cup.sign_in("ann", "cyd")
    for name in ("ann", "cyd"):
        cup.clients[name].post(f"{cup.url}entry/", {"file": upload(), "name": name})
    accepted(cup.send_roster(roster(*rows)))
    grades = cup.grades()
    assert {team: f"{who}: {grades[team]['bot']}" for team, who in cup.teams().items()} == expected
    for member in Member.objects.all():
        readable = list(Bot.objects.owned_by(member.user))
        assert readable == ([member.entrant.bot] if member.entrant.bot else [])


@pytest.mark.slow
def test_a_new_team_keeps_its_members_entry_and_extension_but_cannot_have_two_entries(course):
    cup = course(team_size=3)
    cup.send_roster(roster("ann", "bob", "cyd"))
    cup.sign_in("ann", "bob", "cyd")
    cup.enter("bob", picking(1))
    cup.enter("cyd", picking(2))
    cup.rule("ann", "extend", until=soon(days=5))
    extended = cup.entry("ann")["deadline"]
    assert "each has an entry" in refusal_in(cup.send_roster(roster("bob Red", "cyd Red")))
    accepted(cup.send_roster(roster("ann Red", "bob Red")))
    assert (cup.entry("ann")["status"], cup.entry("bob")["deadline"]) == ("on_time", extended)
    assert cup.teams() == {"Red": "ann bob", "Cyd X": "cyd"}


@pytest.mark.slow
def test_someone_who_joined_by_invitation_is_not_doubled(course):
    cup = course("annie", "bob", team_size=2)
    cup.join("cyd", team_code=cup.entry("bob")["team_code"])
    User.objects.filter(username="annie").update(email="Ann@example.org")
    bob = cup.entry("bob")["members"][0]["id"]
    assert "line 3, may be bob" in refusal_in(cup.send_roster(roster("ann", "bob")))
    assert accepted(cup.send_roster(roster("ann", "bob"), rows={3: bob}))["added"] == 0
    assert accepted(cup.send_roster(roster("ann", "bob")))["added"] == 0
    assert [(row["Name"], row["arena_user"], row["status"]) for row in cup.sheet()] == [
        ("Ann X", "annie", "on_time"),
        ("Bob X", "bob", "on_time"),
        ("", "cyd", "on_time"),
    ]
    assert cup.do(f"members/{bob}/link").status_code == 400


def test_an_address_that_anyone_can_claim_opens_no_team(course):
    cup = course(team_size=2)
    cup.join("eve")
    User.objects.filter(username="eve").update(email="ann@example.org")
    assert "may be eve" in refusal_in(cup.send_roster(roster("ann Red", "bob Red")))
    accepted(cup.send_roster(roster("ann Red", "bob Red"), rows={2: "new"}))
    assert cup.teams() == {"eve": "eve", "Red": "ann bob"}


def test_an_account_of_ones_own_can_replace_the_rosters_unused_one(course):
    cup, file = course(team_size=2), roster("ann Red", "bob Red")
    cup.send_roster(file)
    own = cup.join("ann.x").json()["members"][0]["id"]
    [doubt] = accepted(cup.send_roster(file))["doubts"]
    assert [member["user"] for member in doubt["candidates"]] == ["ann", "ann.x"]
    accepted(cup.send_roster(file, rows={2: own}))
    assert cup.teams() == {"Red": "bob ann.x"}


def test_a_rosters_column_is_not_hidden_by_one_of_ours(course):
    cup = course()
    cup.send_roster("Name,status,Note\nAnn Example,auditing,=1+1\n")
    [ann] = cup.grades().values()
    assert (ann["status"], ann["arena_status"], ann["Note"]) == ("auditing", "missing", "'=1+1")


@pytest.mark.slow
def test_a_wide_gradebook_with_long_cells_is_imported(course):
    cup, essay = course(), "word " * 20_000 + "end"
    header = ",".join(["Email", "Feedback", *(f"Quiz {n}" for n in range(600))])
    rows = [f"p{n}@example.org,{essay}" + ",7.5" * 600 for n in range(55)]
    assert len(file := "\n".join([header, *rows])) > 5 * 2**20
    assert "55 to add" in words(preview(cup, file))
    assert accepted(cup.send_roster(file, "roster/preview/"))["added"] == 55
    assert accepted(cup.send_roster(file))["added"] == 55
    last = cup.sheet()[-1]
    assert (last["Feedback"], last["Quiz 599"]) == (essay, "7.5")


def test_the_site_imports_only_what_it_has_shown(course):
    cup = course()
    shown = preview(cup, sample("groups.csv"))
    assert "24 to add, 0 to update, 0 to move, 0 teams" in words(shown)
    assert '"Groups" would make 12 people share an entry' in words(shown)
    changed = press_import(cup, shown, **{"column-3": "team"})
    assert "2 teams" in words(changed)
    assert "over the team size of 1" in words(changed)
    assert not Member.objects.exists()
    assert "24 added" in words(press_import(cup, shown))
    assert "No roster is waiting" in words(press_import(cup, shown))
    assert (len(cup.teams()), RosterUpload.objects.count()) == (24, 0)


def test_the_preview_tells_each_kind_of_change(course):
    cup = course(team_size=2)
    cup.send_roster(roster("ann Red", "bob Red", "cyd", "eve"))
    file = roster("ann Fox", "bob Fox", "cyd Blue", "dee Blue") + "\nTest Student,,"
    shown = words(preview(cup, file))
    for told in (
        "1 to add, 3 to update, 0 to move, 2 teams, 1 row skipped",
        "Line 6: Test Student. It is a platform's test student.",
        "Fox (was Red): Ann X; Bob X.",
        "Ann X: Team from “Red” to “Fox”",
        "Dee X dee@example.org, line 5",
        "will stay: Eve X",
    ):
        assert told in shown
    moving = preview(cup, roster("ann Blue", "bob Red", "cyd Red"))
    assert "Cyd X: from no team to Red." in words(moving)


def test_a_preview_of_another_file_or_an_older_class_imports_nothing(course):
    cup = course()
    first, second = preview(cup, roster("ann")), preview(cup, roster("bob"))
    assert "another file" in refusal_in(press_import(cup, first))
    cup.send_roster(roster("bob"))
    assert "up to date" in refusal_in(press_import(cup, second))
    assert list(cup.teams()) == ["Bob X"]
    cup.browser.post(f"{cup.page}roster/", {"discard": "yes"})
    assert not RosterUpload.objects.exists()


def test_the_site_offers_the_other_sheets_and_lines(course):
    cup, second = course(), cells(["Email"], ["bob@x.org"], ["teacher@x.org"])
    shown = preview(cup, workbook(A=cells(["Name"], ["Ann"]), B=second))
    shown = press_import(cup, press_import(cup, shown, sheet="B"), skip="3")
    assert "You left it out" in words(shown)
    press_import(cup, shown, skip="3")
    assert cup.teams() == {"bob@x.org": "bob"}
