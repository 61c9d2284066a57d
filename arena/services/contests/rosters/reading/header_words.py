"""The headers that are known, in many languages, and the role that each gives its column."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum, auto

LONGEST_HEADER = 60


class Role(StrEnum):
    """What a column says about a person."""

    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    EMAIL = auto()
    USER_NAME = auto()
    ID = auto()
    TEAM = auto()  # in a contest
    SECTION = auto()  # in a course
    OTHER = auto()  # nothing that an import acts on; it is kept for the grade sheet


NAME_ROLES = (Role.NAME, Role.FIRST_NAME, Role.LAST_NAME)
IDENTIFIER_ROLES = (Role.ID, Role.EMAIL, Role.USER_NAME)


# Where two columns have the same role, the one whose header comes first here is used.
HEADERS = {
    Role.NAME: """
        full name, student name, student's name, name of student, student full name, pupil name,
        participant name, vollständiger Name, nom complet, nom et prénom, nom prénom, prénom nom,
        nombre completo, nombre y apellidos, apellidos y nombre, apellidos y nombres,
        nome completo, nome e cognome, cognome e nome, volledige naam, imię i nazwisko,
        nazwisko i imię, ad soyad, adı soyadı, họ và tên, họ tên, фио, піб, ονοματεπώνυμο,
        last name first name, first and last name, name vorname, 姓名, 学生姓名, 學生姓名, 氏名,
        성명, name, names, display name, sortable name, nom, nombre, nome, naam, navn, namn, nimi,
        név, nume, nama, isim, 名字, 名前, 이름, الاسم, שם, नाम,
        student, students, pupil, pupils, participant, participants, learner, Schüler, Schülerin,
        Teilnehmer, élève, étudiant, alumno, estudiante, aluno, studente, leerling, elev, uczeń,
        öğrenci, студент, ученик, 学生, 學生
    """,  # noqa: RUF001
    Role.FIRST_NAME: """
        first name, given name, given names, forename, student first name, first, Vorname, prénom,
        nombres, primeiro nome, voornaam, fornavn, förnamn, etunimi, imię, jméno, křestní jméno,
        keresztnév, prenume, ad, adı, имя, ім'я, όνομα, 名, الاسم الأول, שם פרטי
    """,  # noqa: RUF001
    Role.LAST_NAME: """
        last name, surname, family name, student last name, last, Nachname, Familienname,
        nom de famille, apellidos, apellido, apellido(s), sobrenome, apelido, cognome, achternaam,
        etternavn, efternavn, efternamn, sukunimi, nazwisko, příjmení, vezetéknév, soyad, soyadı,
        фамилия, прізвище, επώνυμο, 姓, 姓氏, 성, اسم العائلة, שם משפחה
    """,  # noqa: RUF001
    Role.EMAIL: """
        student email, student email address, school email, email, email address, emails, mail,
        primary email, E-Mail-Adresse, Mailadresse, courriel, adresse de courriel, adresse e-mail,
        adresse mail, correo, correo electrónico, dirección de correo, endereço de email,
        indirizzo email, e-mailadres, e-post, e-postadress, e-postadresse, sähköposti,
        adres e-mail, e-posta, почта, электронная почта, адрес электронной почты, 邮箱, 电子邮箱,
        电子邮件, 電子郵件, メール, メールアドレス, 이메일, البريد الإلكتروني,
        dirección de correo electrónico, adresse de messagerie, sähköpostiosoite, e-mail cím
    """,
    Role.USER_NAME: """
        user name, login, login id, login name, SIS login id, net id, handle, user, account,
        GitHub username, Benutzername, Anmeldename, nom d'utilisateur, identifiant, usuario,
        nombre de usuario, nome de usuário, nome utente, gebruikersnaam, brukernavn, brugernavn,
        användarnamn, käyttäjätunnus, nazwa użytkownika, kullanıcı adı, логин, имя пользователя,
        用户名, 账号, 帳號, ユーザー名, 아이디
    """,  # noqa: RUF001
    Role.ID: """
        student id, student number, student no, student id number, SIS user id, SIS id, id number,
        org defined id, SID, roll number, roll no, Matrikelnummer, Matrikelnr, numéro étudiant,
        numéro d'étudiant, numéro d'identification, matricule, matrícula, número de id, matricola,
        studentnummer, leerlingnummer, numer albumu, numer indeksu, öğrenci no, 学号, 學號,
        学籍番号, 学生番号, 학번, user id, Canvas user id, id
    """,
    Role.TEAM: """
        team, team name, teams, équipe, equipo, squadra, lag, zespół, drużyna, tým, takım, команда,
        队伍, 团队, 队名, チーム, 팀, project team, team id, team number, team no,
        group, group name, groups, Gruppe, Gruppen, groupe, groupes,
        grupo, grupos, gruppo, groep, grupp, ryhmä, grupa, skupina, csoport, grup, группа, група,
        ομάδα, 小组, 组别, 分组, 組別, グループ, 班, 그룹
    """,  # noqa: RUF001
}
# These do not mark a row as the header, as a title such as "Class" would pass for one.
SECTION_HEADERS = """
    section, sections, section name, section number, course section, class section, lab section,
    Sektion, Übungsgruppe, sección, secciones, seção, turma, sezione, sectie, 教学班, 班级, 班級,
    クラス, 분반, class, Klasse, classe, klas, klass, luokka, klasa, sınıf, класс
"""  # noqa: RUF001


def letters_of(header: str) -> str:
    """The header without case, accents, spaces or punctuation, in which platforms differ."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", header).casefold()))


ROLES = {letters_of(header): role for role, text in HEADERS.items() for header in text.split(",")}
RANKS = {letters: rank for rank, letters in enumerate(ROLES)}


def role_of(header: str) -> Role:
    return ROLES.get(_known_form(header), Role.OTHER)


def section_header(headers: Iterable[str]) -> str | None:
    """The one of these headers that most surely stands over sections, if any does."""
    known = list(map(letters_of, SECTION_HEADERS.split(",")))
    ranks = {name: known.index(form) for name in headers if (form := letters_of(name)) in known}
    return min(ranks, key=ranks.__getitem__, default=None)


def mentions_a_team(header: str) -> bool:
    """Whether it has a word for a team among others, as "Lab group" does."""
    words = re.split(r"[\W_]+", header[:LONGEST_HEADER])
    return any(ROLES.get(letters_of(word)) == Role.TEAM for word in words)


def rank_of(header: str) -> int:
    """A header's place in `HEADERS`. Of two with the same role, the earlier is the surer."""
    return RANKS.get(_known_form(header), -1)  # an unknown one has its role by choice


def _known_form(header: str) -> str:
    """The header as a key of `ROLES`, or something that is no key if it is not known."""
    if len(header) > LONGEST_HEADER:
        return ""
    if (whole := letters_of(header)) in ROLES:
        return whole
    # A header in two languages, such as "Courriel / Email". "Email (parent)" must not pass.
    parts = [letters_of(part) for part in re.split(r"[/(\uff08]", header)]
    parts = [part for part in parts if part not in ("optional", "required")]
    return parts[0] if len({ROLES.get(part) for part in parts}) == 1 else ""
