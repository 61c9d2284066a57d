import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.sheets.roster import Person, Roster, read_roster
from engine.errors import InputError
from engine.text import one_line


def read(content: str | bytes) -> Roster:
    return read_roster("class.csv", content.encode() if isinstance(content, str) else content)


def names(content: str | bytes) -> list[str]:
    return [person.name for person in read(content).rows]


def test_a_person_keeps_the_teachers_own_columns():
    cells = {"Name": "Ann Test", "E-mail": "AT@example.org", "Seat": "007", "Group": "Red"}
    person = Person(3, cells, "Ann Test", "AT", "email:at@example.org", "Red")
    roster = read("Name,E-mail,Seat,Group\n\nAnn Test,AT@example.org,007,Red\n")
    assert roster == Roster(list(cells), [person])


@pytest.mark.parametrize(
    "text",
    [
        "Name,Team\r\nAnn Test,Red\r\nBo Demo,Blue",
        "Name;Team\rAnn Test;Red\rBo Demo;Blue\r\x1a",
        "Name\tTeam\nAnn Test\tRed\nBo Demo\tBlue\n",
        "\ufeffsep=:\nName:Team\nAnn Test:Red\nBo Demo:Blue",
        "Class 7, spring, room 2\nTeacher:;Mx Sample\n\nName;Team\nAnn Test;Red\nBo Demo;Blue",
        "```csv\nName,Team\n----,----\nAnn Test,Red\nBo Demo,Blue\n```",
        "Students\nName,Team\nAnn Test,Red\nBo Demo,Blue",
        ",,,\n,Name,,Team,\n,Ann Test,,Red,\n,,,\n,Bo Demo,,Blue,\n",
        "Name,Team,,\nAnn Test,Red\nBo Demo,Blue,,,,",
        'Name,Team\n"Ann\nTest",Red\n"Bo Demo","Blue"',
        ' Name , Team\n Ann\xa0 Test\u200b , "Red" \n\tBo Demo,="Blue"',
        "Name,Team\nAnn Test,Red\nName,Team\nBo Demo,Blue",
        "Name,Team\n,Manual Posting\n    Points Possible,\nAnn Test,Red\nBo Demo,Blue",
    ],
)
def test_layouts(text):
    assert [person.cells for person in read(text).rows] == [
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
        ("Test, Ann\nDemo, Bo", ["Test, Ann", "Demo, Bo"]),
        ('Name\nTest, Ann\n"Demo, Bo"', ["Test, Ann", "Demo, Bo"]),
        ("Name;Note\nTest, Ann;a, b, c", ["Test, Ann"]),
        ("Name,Role\nAnn Test,Student\nBo Demo,Student", ["Ann Test", "Bo Demo"]),
        ("Name\nAnn Test\nElev\nBo Demo", ["Ann Test", "Elev", "Bo Demo"]),
        ("Class 7B\nName\nAnn Test", ["Ann Test"]),
        ("ann@example.org\nbo@example.org", ["ann@example.org", "bo@example.org"]),
        ("Name\nAnn\x1b[0m", ["Ann\\x1b[0m"]),
    ],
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
    ("text", "name", "handle", "key"),
    [
        ("Last Name,First_Name\nTest,Ann", "Ann Test", "Ann Test", "name:ann test"),
        ("Name;Vorname\nTest;Ann", "Ann Test", "Ann Test", "name:ann test"),
        ("NOM;PRENOM\nTest;Ann", "Ann Test", "Ann Test", "name:ann test"),
        ("Apellidos;Nombre\nTest;Ann", "Ann Test", "Ann Test", "name:ann test"),
        ("Name,Surname\nAnn Test,Test", "Ann Test", "Ann Test", "name:ann test"),
        ('Name\n"TEST, Ann"', "TEST, Ann", "TEST, Ann", "name:ann test"),
        ("姓,名,学号\n张,三,007", "张三", "张三", "id:7"),
        ("Student,ID,SIS User ID,SIS Login ID\nAnn,1,S2,at@example.org", "Ann", "at", "id:s2"),
        ("Student,ID,SIS User ID\nAnn,1,", "Ann", "Ann", "id:1"),
        ("OrgDefinedId,Username\n#12,#ATest", "ATest", "ATest", "id:12"),
        ("Login\nATest", "ATest", "ATest", "user:atest"),
        ("ID\n007", "007", "007", "id:7"),
        ("Courriel / Email\nAnn <a@example.org>", "a@example.org", "a", "email:a@example.org"),
        ("Name,Email (parent)\nAnn,p@example.org", "Ann", "Ann", "name:ann"),
        ("Name,Email,ID\nAnn,none,n/a", "Ann", "Ann", "name:ann"),
    ],
)
def test_identities(text, name, handle, key):
    (person,) = read(text).rows
    assert (person.name, person.handle, person.key, person.team) == (name, handle, key, "")


def test_a_team_column_is_preferred_to_a_group_column():
    assert read("Name,Group,Team\nAnn,7B,Red").rows[0].team == "Red"


def test_columns_get_names_of_their_own():
    roster = read("Note,Note,,Note (2),Email\na,b,c,d,e@example.org,f")
    assert roster.columns == ["Note", "Note (3)", "Column 3", "Note (2)", "Email", "Column 6"]


def test_lines_are_those_of_the_file():
    roster = read('sep=,\nTitle\nName,Note\nAnn,"a\nb"\n\nBo,c')
    assert [person.line for person in roster.rows] == [4, 7]


def test_the_largest_list_is_read():
    assert len(names("ID\n" + "\n".join(map(str, range(2000))))) == 2000


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04", r"\.xlsx.*Save As"),
        (b"\xd0\xcf\x11\xe0", r"\.xls.*Save As"),
        (b"%PDF-1.7", "PDF.*Save As"),
        (b"<!DOCTYPE html>", "web page"),
        (b"Name\n\x00\x01\x02", "binary"),
        ("Name\nMüller\n".encode() + b"Mu\xf1oz", "line 3.*UTF-8"),
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        ("\nName,Email\n", "line 2, but no people"),
        ("Colour,Size\nred,1", "No column identifies people: line 1"),
        ("Score\n1\n2", "No column identifies"),
        ("Class 7B\nAnn\nBo", "line 1 may be a title"),
        ("Contact\na@example.org", "line 1 may be a title"),
        ("Name,Team\n,Red", "empty from line 2"),
        ("Name,Team\nAnn,Red\n,Red", "Line 3 has no name"),
        ("Name\nAnn\nBo\nANN", "Lines 2 and 4"),
        ("Name,Email\nAnn,a@example.org\nBo,A@example.org", "Lines 2 and 3"),
        ("Name,Name\nAnn,Test", "differ on line 2"),
        ("Name,Email\nTest, Ann,a@example.org", "Line 2 has more cells"),
        ('Name,Team\nAnn,Red\n"Bo,Red\nCy,Red\n', "line 3 is never closed"),
        ('Name,Team\n"Ann,Red\n"Bo,Red\nCy,Red\n', "line 2"),
        pytest.param("x" * (2**20 + 1), "1 MB", id="bytes"),
        pytest.param("Name\nAnn" + "\n" * 50_001, "50,000 lines", id="lines"),
        pytest.param("ID\n" + "1\n" * 2001, "2,000 people.*line 2002", id="people"),
        pytest.param("Name" + ",x" * 100, "Line 1 has more than 100 columns", id="columns"),
        pytest.param("Name,Note\nAnn," + "x" * 2001, "line 2 has more than 2,000", id="cell"),
        pytest.param("Name\n" + "x" * 200_000, "line 2 has more than 2,000", id="huge cell"),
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


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(SHEETS | st.binary())
def test_anything_is_read_soundly_or_refused(content):
    try:
        roster = read(content)
    except InputError:
        return
    assert len({person.key for person in roster.rows}) == len(roster.rows) > 0
    for person in roster.rows:
        assert list(person.cells) == roster.columns
        assert all([person.name, person.handle, *roster.columns])
        texts = [person.name, person.handle, person.team, *roster.columns, *person.cells.values()]
        assert all(text == one_line(text) for text in texts)
