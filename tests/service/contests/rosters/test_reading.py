import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.services.contests.rosters.reading import spreadsheets
from arena.services.contests.rosters.reading.column_roles import choose_roles
from arena.services.contests.rosters.reading.header_row import find_class_list
from arena.services.contests.rosters.reading.header_words import Role
from arena.services.contests.rosters.reading.names_and_ids import team_key
from arena.services.contests.rosters.reading.organiser_choices import Choices
from arena.services.contests.rosters.reading.people import read_people
from engine.errors import InputError
from engine.limits import MB
from engine.text import one_line
from tests.service.contests.rosters.files import cells, sample, workbook


def read(content, **chosen):
    """The people, and the skipped rows. An open question is raised."""
    choices, content = Choices(**chosen), content.encode() if isinstance(content, str) else content
    table = find_class_list(spreadsheets.read_sheets("class.csv", content), choices)
    columns = choose_roles(table, choices.columns, {}, team_size=2)
    for question in table.questions + columns.questions:
        raise InputError(question.text)
    return read_people(table, columns, choices.rows)


def people(content, **chosen):
    return read(content, **chosen)[0]


def names(content, **chosen):
    return [person.who.label for person in people(content, **chosen)]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Team\r\nAnn Test,Red\r\nBo Demo,Blue",
        "Name;Team\rAnn Test;Red\rBo Demo;Blue\r",
        "Name\tTeam\nAnn Test\tRed\nBo Demo\tBlue\n",
        "\ufeffsep=;\nName;Team\nAnn Test;Red\nBo Demo;Blue",
        "Class 7, spring, room 2\nTeacher:;Mx Sample\n\nName;Team\nAnn Test;Red\nBo Demo;Blue",
        "```csv\nName,Team\n----,----\nAnn Test,Red\nBo Demo,Blue\n```",
        "Students\nName,Team\nAnn Test,Red\nBo Demo,Blue",
        ",,,\n,Name,,Team,\n,Ann Test,,Red,\n,,,\n,Bo Demo,,Blue,\n",
        "Name,Team,,\nAnn Test,Red\nBo Demo,Blue,,,,",
        'Name,Team\n"Ann\nTest",Red\n"Bo Demo","Blue"',
        ' Name , Team\n Ann\xa0 Test\u200b , "Red"\n\tBo Demo,="Blue"',
        "Name,Team\nAnn Test,Red\nName,Team\nBo Demo,Blue",
        "Name,Team\n,Manual Posting\n    Points Possible,\nAnn Test,Red\nBo Demo,Blue",
    ],
)
def test_layouts(text):
    assert [person.cells for person in people(text)] == [
        {"Name": "Ann Test", "Team": "Red"},
        {"Name": "Bo Demo", "Team": "Blue"},
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann Test\nBo Demo", ["Ann Test", "Bo Demo"]),
        ("Ann Test", ["Ann Test"]),
        (",Ann Test\n,Bo Demo", ["Ann Test", "Bo Demo"]),
        ("Students\n\nName\nAnn Test", ["Ann Test"]),
        ('Name\n"Test, Ann"\n"Demo, Bo"', ["Test, Ann", "Demo, Bo"]),
        ("Name;Note\nTest, Ann;a, b, c", ["Test, Ann"]),
        ("Name,Role\nAnn Test,Student\nBo Demo,Student", ["Ann Test", "Bo Demo"]),
        ("Name\nAnn Test\nElev\nBo Demo", ["Ann Test", "Elev", "Bo Demo"]),
        ("Class 7B\nName\nAnn Test", ["Ann Test"]),
        ("ann@example.org\nbo@example.org", ["ann@example.org", "bo@example.org"]),
        ("Name,Note\nAnn," + "a" * 500 + "\n\x1a", ["Ann"]),  # DOS ends a file so
        ("Name\nAnn\x7f", ["Ann\\x7f"]),
        ("Name,Email\nAnn,home@example.org\nBo,b@example.org\nAnn,HOME@example.org", ["Ann", "Bo"]),
        ("Name,Email,ID\nAnn,home@example.org,1\nBo,home@example.org,2", ["Ann", "Bo"]),
        ("Name,Email\nAnn,a@example.org\nAnn,b@example.org\nAnn,", ["Ann"] * 3),
        ("Name,Note\nAnn," + "a." * 10_000 + "\nBo", ["Ann", "Bo"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_simple_lists(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *(("cp1252", name) for name in ("Muñoz", "Søren", "Müller", "Zoë O\u2019Test", "ÉLODIE")),
        ("cp1252", "Muñoz\nSøren\nMüller\nConceição\nFrançoise\nNiccolò\nÅsa Lætitia"),
        ("cp1250", "Łucja Próbna\nMałgosia Testowa"),
        ("cp1250", "Jiří Zkouška\nAnna Vzorová"),
        ("cp1254", "Ay\u015fe \u00d6rnek\nI\u015f\u0131l Deneme"),
        ("cp1251", "Иван Тестов\nАнна Пробная"),  # noqa: RUF001
        ("cp1253", "Νίκος Δοκιμή"),
        ("gbk", "张三\n李四"),
        ("gbk", "张婷\n李鑫"),
        ("cp949", "김아무\n이아무"),
        ("mac-roman", "José Muñoz\nSøren Müller"),
        ("cp850", "José Muñoz\nSøren Müller"),
        *((each, "张三\nMuñoz") for each in ("utf-8-sig", "utf-16", "utf-16-be")),
    ],
)
@pytest.mark.parametrize("header", ["", "Name\r\n"])
def test_encodings(encoding, text, header):
    assert names((header + text).encode(encoding)) == text.split("\n")


@pytest.mark.parametrize(
    ("encoding", "header", "name"),
    [("gbk", "姓名", "张三"), ("cp950", "姓名", "張三"), ("cp932", "氏名", "見本太郎")],
)
def test_a_header_word_tells_the_encoding(encoding, header, name):
    assert names(f"{header}\n{name}".encode(encoding)) == [name]


@pytest.mark.parametrize(
    ("text", "name", "handle", "identifiers"),
    [
        ("Last Name,First_Name\nTest,Ann", "Ann Test", "", ""),
        ("Name;Vorname\nTest;Ann", "Ann Test", "", ""),
        ("NOM;PRENOM\nTest;Ann", "Ann Test", "", ""),
        ("Apellidos;Nombre\nTest;Ann", "Ann Test", "", ""),
        ("Name,Surname\nAnn Test,Test", "Ann Test", "", ""),
        ("姓,名,学号\n张,三,007", "张三", "", "id:7"),
        ("Student,ID,SIS User ID,SIS Login ID\nAnn,1,S2,At", "Ann", "at", "id:s2 id:1 user:at"),
        ("OrgDefinedId,Username\n#12,#ATest", "ATest", "atest", "id:12 user:atest"),
        ("ID\n007.0", "007.0", "", "id:7"),
        ("Courriel / Email\nAnn <a@example.org>", "a@example.org", "a", "email:a@example.org"),
        ("Name,Netfang\nAnn,a@example.org", "Ann", "a", "email:a@example.org"),
        ("Name,Email (parent)\nAnn,p@example.org", "Ann", "", ""),
        ("Name,Email,ID\nAnn,none,n/a", "Ann", "", ""),
    ],
)
def test_identities(text, name, handle, identifiers):
    [who] = [person.who for person in people(text)]
    assert (who.label, who.handle, who.identifiers) == (name, handle, identifiers.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Group,Team\nAnn,7B,Red\nBo,7B,\nCy,7B,None", ["Red", "", ""]),
        ("Name,Group,Team\nAnn,7B,\nBo,7B,", ["", ""]),
        ("Name,Group project (312)\nAnn,90\nBo,90", ["", ""]),
    ],
)
def test_only_the_surest_column_names_teams(text, expected):
    assert [person.who.team for person in people(text)] == expected


def test_spellings_of_a_team():
    assert len(set(map(team_key, ["Team 12", "team-12", "TEAM12.", "Team_12"]))) == 1
    assert len(set(map(team_key, ["Team 12", "Team 1 - 2", "C++", "C#"]))) == 4


def test_columns_get_names_of_their_own():
    [ann] = people("Note,Note,,Note (2),Email\na,b,c,d,e@example.org,f")
    assert list(ann.cells) == ["Note", "Note (3)", "Column 3", "Note (2)", "Email", "Column 6"]


def test_lines_are_those_of_the_file():
    found = people('sep=,\nTitle\nName,Note\nAnn,"a\nb"\n\nBo,c')
    assert [person.line for person in found] == [4, 7]


def test_a_list_with_no_header_loses_nobody():
    text = "Ann,Test,a@example.org,Student\nBo,Demo,b@example.org,Student"
    columns = {"Column 1": Role.FIRST_NAME, "Column 2": Role.LAST_NAME}
    assert names(text, columns=columns) == ["Ann Test", "Bo Demo"]
    assert names("Ann,Test\nBo,Demo", columns=columns, header_line=0) == ["Ann Test", "Bo Demo"]


CANVAS = "Student,ID,SIS User ID,SIS Login ID,Section,Essay (71),Current Score\n"
CANVAS_CLASS = '"Test, Ann",11,S1,atest,B1,8.5,85\n"Demo, Bo",12,,,B1,11,110\n'
CLASSROOM = "Last Name,First Name,Email Address,Essay,Quiz\n"
CLASSROOM_CLASS = "Test,Ann,a@example.org,88,9\nDemo,Bo,b@example.org,75,7\n"
PLAIN_CLASS = "Ann Test,a@example.org,88,9\nBo Demo,b@example.org,75,7\n"


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        (
            f"{CANVAS},,,,,Manual Posting,\n    Points Possible,,,,,10.00,(read only)\n"
            f'{CANVAS_CLASS}"Student, Test",13,,,B1,,',
            [2, 3, 6],
        ),
        (
            f'{CANVAS}    Mögliche Punkte,,,,,"12,00",(schreibgeschützt)\n'
            f"{CANVAS_CLASS}Testteilnehmer,13,,{'3fa9c' * 8},B1,,",
            [2, 5],
        ),
        (f"{CLASSROOM}Fecha,,,15 may,1 mar\nPuntos,,,100,10\n{CLASSROOM_CLASS}", [2, 3]),
        (f"{CLASSROOM}日付,,,,\n点数,,,100,10\n{CLASSROOM_CLASS}", [2, 3]),
        (f"{CLASSROOM}Datum,,,1.9.2026,\nPunkte,,,100,\nTest,Ann,,,\nDemo,Bo,b@x.org,,", [2, 3]),
        (f"{CLASSROOM}{CLASSROOM_CLASS}Moyenne de la classe,,,81.5,8", [4]),
        (f"Name,Email,A,B\nFällig am,,1. Sep,8. Sep\nPunkte,,100,10\n{PLAIN_CLASS}", [2, 3]),
        (f"Name,Email,A,B\n{PLAIN_CLASS}Studenten: 2", [4]),
        ("Last Name,Username\nTest,at\nDemo,bd\nSample_PreviewUser,cs_previewuser", [4]),
        ("Username,Last Name,First Name\n#a,Test,Ann\n#b,Demo,Bo\n#z,ZZStudent,ZZDemo", [4]),
        ("Name,Email,Assignment\nAnn,a@x.org,A\nBo,b@x.org,A\nAnn,a@x.org,B\nBo,b@x.org,B", [4, 5]),
    ],
    ids=range(11),
)
def test_what_platforms_add_to_a_class_is_skipped(text, skipped):
    found, others = read(text)
    assert ([row.line for row in others], len(found)) == (skipped, 2)


@pytest.mark.parametrize(
    ("header", "others", "row"),
    [
        (CLASSROOM, CLASSROOM_CLASS, "Tester,Cleo,,100,10"),
        (CLASSROOM, CLASSROOM_CLASS, "Date,Cleo,,,"),
        (CLASSROOM, CLASSROOM_CLASS, "Cleo,,,70,6"),
        (CLASSROOM, CLASSROOM_CLASS, "Cleo,,,,"),
        (CANVAS, CANVAS_CLASS, '"Tester, Cleo",,,,B1,12,120'),
        ("Name,Email,A,B\n", PLAIN_CLASS, "Cleo Tester,,100,10"),
        ("Name,Email,ID\n", "Ann Test,a@x.org,1\nBo Demo,b@x.org,2\n", "Cleo,,"),
        ("Name,Email,Class\n", "Ann Test,a@x.org,7\nBo Demo,b@x.org,7\n", "Cleo,,7"),
        ("Name,Email,ID,Year\n", "Ann Test,a@x.org,1,1\nBo Demo,b@x.org,2,2\n", "Cleo Tester,,,2"),
    ],
    ids=range(9),
)
def test_a_student_with_no_address_counts_wherever_they_stand(header, others, row):
    assert len(names(f"{header}{row}\n{others}")) == len(names(f"{header}{others}{row}")) == 3


def test_the_organiser_has_the_last_word_on_a_row():
    assert names("Name\nTest Student\nAnn\nBo", rows={2: "keep", 4: "skip"}) == [
        "Test Student",
        "Ann",
    ]


def test_a_workbook_reads_as_its_spreadsheet_shows_it():
    merged = '<mergeCells><mergeCell ref="C3:C4"/></mergeCells>'
    rows = cells(["Spring"], ["Name", "ID", "Team"], ["Ann", 20260001, "Red"], ["Bo", 2.5, ""])
    old = cells(["Name"], ["Cy"])
    book = workbook(Notes=cells(["Read me"]), Old=old, Class=rows + merged, hidden=["Old"])
    assert [(person.line, *person.cells.values()) for person in people(book)] == [
        (3, "Ann", "20260001", "Red"),
        (4, "Bo", "2.5", "Red"),
    ]


def test_of_two_sheets_with_people_neither_is_dropped_unasked():
    book = workbook(A=cells(["Name"], ["Ann"]), B=cells(["Name"], ["Bo"]))
    with pytest.raises(InputError, match="Several sheets list people: A, B"):
        read(book)
    assert names(book, sheet="B") == ["Bo"]


FAR_CELL = '<sheetData><row r="1"><c r="A1"><v>1</v></c></row>{}</sheetData>'.format


@pytest.mark.parametrize(
    ("limit", "most", "contents"),
    [
        # Each is small enough to be read, and so to fail this test, if its limit is not applied.
        ("WORKBOOK_MEMORY", 100 * MB, FAR_CELL('<row r="4000"><c r="ALL4000"><v>1</v></c></row>')),
        ("MOST_CELLS", 1000, FAR_CELL('<row r="100"><c r="Z100"><v>1</v></c></row>')),
        ("MOST_BYTES", 10_000, cells(["Name"], *[["x" * 100]] * 200)),
        pytest.param(
            "WORKBOOK_SECONDS",
            1,
            FAR_CELL('<row r="50000"><c r="A50000"><v>1</v></c></row>')
            + "<mergeCells>{}</mergeCells>".format('<mergeCell ref="A1:A50000"/>' * 3000),
            marks=pytest.mark.slow,
        ),
    ],
    ids=["memory", "cells", "text", "time"],
)
def test_a_workbook_is_read_within_limits(monkeypatch, limit, most, contents):
    monkeypatch.setattr(spreadsheets, limit, most)
    with pytest.raises(InputError, match="too large a workbook"):
        spreadsheets.read_sheets("class.xlsx", workbook(Class=contents))


@pytest.mark.slow
def test_a_workbook_that_unzips_to_more_than_the_memory_allowed_is_refused(monkeypatch):
    monkeypatch.setattr(spreadsheets, "WORKBOOK_MEMORY", 60 * MB)
    assert names(workbook(Class=cells(["Name"], ["Ann"]))) == ["Ann"]
    # Spaces make no cell and no text, so only the limit on memory can refuse this.
    padded = workbook(Class=cells(["Name"], ["Ann"]) + " " * 64 * MB)
    with pytest.raises(InputError, match="too large a workbook"):
        read(padded)


def test_hungarian_names():
    assert names(sample("hungarian.csv")) == ["Minta Győző", "Példa Erdős"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04", "not a workbook.*save it as CSV"),
        (b"%PDF-1.7", "class.csv is binary data"),
        (b"<!DOCTYPE html>", "neither a CSV file nor a workbook"),
        (b"Name\n\x00\x01\x02", "class.csv is binary data"),
        (b"Name\rAnn\r\x1a", "Save it as plain UTF-8"),
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        ("\nName,Email\n", "line 2, but no people"),
        ("Colour,Size\nred,1", 'which column has.*"Colour", "Size"'),
        ("Score\n1\n2", "which column has"),
        ("Class 7B\nAnn\nBo", "line 1 may be a title"),
        ("Contact\na@example.org", "line 1 may be a title"),
        ("Name,Team\n,Red", "No row from line 2"),
        ("Nafn,Email\nAnn,a@example.org\nBo,", "Line 3 has no e-mail"),
        ("Name\nAnn\nBo\nANN", "Lines 2 and 4"),
        ("Name,Email\nAnn,a@example.org\nBo,A@example.org", "Lines 2 and 3"),
        ("Name,Email,Team\nAnn,a@example.org,Red\nAnn,a@example.org,Blue", "Lines 2 and 3"),
        ("Name,Email\na@example.org,Ann", '"Name" holds e-mail addresses'),
        ("Name,Lab group\nAnn,A\nBo,A", '"Lab group" may name teams'),
        ("Name,Name\nAnn,Test", "differ on line 2"),
        ("Name,Email\nTest, Ann,a@example.org", "Line 2 has more cells"),
        ('Name,Team\nAnn,Red\n"Bo,Red\nCy,Red\n', "line 3 does not end at a closing quotation"),
        ('Name,Team\nAnn,"Red" \nBo,Red', "line 2 does not end at a closing quotation"),
        ('Name\nTest, Ann\n"Demo, Bo"', "Line 2 has more cells.*quotation marks"),
        ("Test, Ann\nDemo, Bo", 'which column has.*"Test", "Ann"'),
        ("sep=:\nName:Team\nAnn Test:Red", "which column has"),
        ("```text\nAnn\nBo\n```", "line 1 may be a title"),
        ('Name,Team\n"Ann,Red\n"Bo,Red\nCy,Red\n', "line 2 does not end"),
        pytest.param("x" * (25 * MB + 1), "25 MB", id="bytes"),
        pytest.param("Name\nAnn" + "\n" * (2**20 + 1), "1,048,576 lines", id="lines"),
        pytest.param(
            "Name\n" + ("x" + "," * 1999 + "\n") * 2501,
            "5,000,000 cells",
            id="cells",
            marks=pytest.mark.slow,
        ),
        pytest.param("\n".join(map(str, ["ID", *range(10_001)])), "line 10002", id="people"),
        pytest.param("Name\n" + "x\n" * 200_000, "200,000 rows", id="rows", marks=pytest.mark.slow),
        pytest.param("Name" + ",x" * 2000, "Line 1 has more than 2,000 columns", id="columns"),
        pytest.param("Name\n" + "x" * 200_000, "line 2 has more than 131,072", id="cell"),
        pytest.param("Name\n" + "x" * 201, "line 2 is too long", id="name"),
    ],
)
def test_refusals_name_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


PIECES = [*'\n\n\n,,;\t"@# \0\x1b\u202eñ张', "Name", "Email", "ID", "Team", "Ann", "sep=", "0"]
SHEETS = st.builds(
    lambda header, pieces, encoding: (header + "".join(pieces)).encode(encoding, "replace"),
    st.sampled_from(["", "Name\n", "Name,Email,Team\n"]),
    st.lists(st.sampled_from(PIECES), max_size=20),
    st.sampled_from(["utf-8", "utf-16", "cp1252", "gbk"]),
)


@pytest.mark.slow
@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(SHEETS | st.binary())
def test_anything_is_read_soundly_or_refused(content):
    try:
        found = people(content)
    except InputError:
        return
    assert found
    for person in found:
        assert all([person.who.label, *person.cells])
        texts = [person.who.label, person.who.team, *person.cells, *person.cells.values()]
        assert all(text == one_line(text) for text in texts)
