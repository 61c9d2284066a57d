"""An arena with something behind every route, and a marker in everything that is private."""

import io
import json
import zipfile
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from arena.models import Comparison, Contest, Match, Measurement, Play, Tournament, Tryout
from arena.services.accounts import links, tokens
from arena.services.bots import tryouts, uploads
from arena.services.contests import entrants, life_cycle
from arena.services.contests.rosters import importing
from arena.services.courses.staff import invite
from arena.services.matches import human_play, playing
from engine.play.match import deal_seed
from tests.service.courses.term import Term
from tests.service.grading.graded_scene import add_graded_contest
from tests.service.world import upload

PEOPLE = ("anonymous", "stranger", "owner", "member", "organiser", "admin")
COURSE_PEOPLE = ("anonymous", "stranger", "student", "assistant", "teacher", "admin")


def marked(prefix):
    """A bot whose source has PREFIX-source, and whose console alone has PREFIX-console."""
    return f"# {prefix}-source\nprint('{prefix}' + '-console')\nact = lambda view: view.legal[0]\n"


def text_of(response):
    """All that a response tells: its headers and its body, unzipped."""
    body = response.getvalue()
    if body.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            body = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    return f"{dict(response.headers)}\n{body.decode()}"


@contextmanager
def undone():
    """Gives the statements that changed a row, and rolls them back."""
    writes = []

    def note(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if sql.startswith("INSERT") or (
            sql.startswith(("UPDATE", "DELETE")) and context["cursor"].rowcount
        ):
            writes.append(sql)
        return result

    with transaction.atomic():
        with connection.execute_wrapper(note):
            yield writes
        transaction.set_rollback(True)


class Scene:
    """The owner has public things. The member is in the organiser's private contest.

    The stranger is an organiser too, which must give no right over anything of theirs.
    The teacher's course has an assistant, the student, who has an entry, and a classmate.
    """

    def __init__(self, world):
        self.world, self.ids = world, {}
        self.users = {
            "stranger": world.user("stranger", is_organiser=True),
            "owner": world.user("owner"),
            "organiser": world.user("organiser", is_organiser=True),
            "admin": world.user("admin", is_staff=True, is_superuser=True),
        }
        self._add_private_contest()
        self._add_course()
        self.ids |= add_graded_contest(self.term, marked)
        self._add_public_things()
        self._sessions = {
            who: world.browser(user).cookies["sessionid"].value for who, user in self.users.items()
        }
        self._keys = {
            who: tokens.issue_token(user=user, label="test")[1] for who, user in self.users.items()
        }
        self.ids["account"] = self.users["owner"].pk
        self.ids["token"] = self.users["owner"].tokens.get().pk
        self.secrets = self._secrets()

    def client(self, who, by_token=False):
        client = Client(raise_request_exception=False)
        if who != "anonymous" and by_token:
            client.defaults["HTTP_AUTHORIZATION"] = f"Token {self._keys[who]}"
        elif who != "anonymous":
            client.cookies["sessionid"] = self._sessions[who]
        return client

    def ask(self, who, method, path, fields=None):
        """By token and JSON in the API, and as a browser elsewhere. `file` is a file's text."""
        path, fields = path.format(**self.ids), dict(fields or {})
        is_api = path.startswith("/api/")
        client = self.client(who, by_token=is_api)
        if "file" in fields:
            return client.post(path, fields | {"file": upload(fields["file"])})
        if method == "POST" and not is_api:
            return client.post(path, fields)
        return client.generic(
            method, path, json.dumps(fields) if fields else "", "application/json"
        )

    def leaks(self, response, who):
        """The markers and live seeds in a response that this person must not see."""
        shown = text_of(response)
        unplayed = [Match.objects.open(), Tournament.objects.unfinished(), Contest.objects.all()]
        unplayed += [Play.objects.all(), Tryout.objects.all()]
        unplayed += [Measurement.objects.filter(is_graded=False)]
        seeds = [seed for rows in unplayed for seed in rows.values_list("seed", flat=True)]
        seeds += [deal_seed(seed, 0) for seed in seeds]  # as a log would have it
        hidden = [marker for marker, allowed in self.secrets.items() if who not in allowed]
        return [secret for secret in hidden + seeds if secret in shown]

    def _add_private_contest(self):
        organiser = self.users["organiser"]
        deadline = timezone.now() + timedelta(days=1)
        terms = {"game": "expoker", "seats": 2, "deals": 1, "deadline": deadline}
        contest = life_cycle.create(
            user=organiser, draft=life_cycle.Draft(name="hush-contest", **terms)
        )
        public = life_cycle.Draft(name="open contest", private=False, **terms)
        roster = upload("name,id\nhush-pupil,1001\nhush-idler,1002\n", "class.csv")
        importing.import_roster(user=organiser, place=contest, file=roster)
        pupil, idler = contest.members.all()
        self.users["member"] = member = pupil.user
        entry = entrants.submit_entry(
            user=member, contest=contest, name="hush-entry", file=upload(marked("pupil"))
        ).version
        practice = life_cycle.schedule_practice(user=organiser, contest=contest)
        self.world.settle()
        self.ids |= {
            "contest": contest.pk,
            "open_contest": life_cycle.create(user=organiser, draft=public).pk,
            "invitation": contest.invitation,
            "entry": entry.bot_id,
            "entrant": idler.entrant_id,
            "row": idler.pk,
            "link": links.unused_path(idler.user).split("/")[2],
            "practice": practice.pk,
            "final": contest.rounds.final().pk,
            "practice_match": practice.matches.filter(table__version=entry).first().pk,
        }

    def _add_course(self):
        self.term = term = Term(self.world, students=[], name="hush-course")
        term.enrol("student", "hush-student")
        classmate = term.enrol("classmate", "hush-classmate")
        homework = term.contest("hush-homework")
        entrant = term.enter("student", homework, marked("homework"))
        invitation, path = invite(user=term.teacher, course=term.course, role="assistant")
        roster = upload("name,email,section\nhush-newcomer,hush-mail@example.org,B1\n", "class.csv")
        importing.import_roster(user=term.teacher, place=term.course, file=roster)
        newcomer = term.course.enrolments.last()
        self.users |= {who: term.users[who] for who in ("student", "assistant", "teacher")}
        self.ids |= {
            "newcomer": newcomer.pk,
            "newcomer_row": newcomer.members.get().pk,
            "newcomer_link": links.unused_path(newcomer.user).split("/")[2],
            "course_invitation": term.course.invitation,
            "course": term.course.pk,
            "teacher": term.course.staff.get(role="teacher").pk,
            "assistant": term.course.staff.get(role="assistant").pk,
            "staff_invitation": invitation.pk,
            "staff_link": path.split("/")[3],
            "homework": homework.pk,
            "pair": self._add_similar_pair(entrant),
            "homework_entry": entrant.bot_id,
            "student": entrant.pk,
            "classmate": classmate.members.get().entrant_id,
        }

    def _add_similar_pair(self, entrant):
        Comparison.objects.create(
            contest=entrant.contest, is_wanted=False, finished_at=timezone.now()
        )
        return entrant.contest.similar_pairs.create(
            version=entrant.bot.active_version,
            other=self.world.house("steady").active_version,
            **dict.fromkeys(["share", "other_share"], 0.5),
            **{side: {"bot.py": [1]} for side in ("lines", "other_lines")},
        ).pk

    def _add_public_things(self):
        world, owner = self.world, self.users["owner"]
        bot = world.bot(owner, "open bot", marked("own"))
        uploads.submit_version(user=owner, bot=bot, file=upload("raise OSError('own-' + 'error')"))
        pair = [bot.pk, world.house("random").pk]
        finished = world.tournament(owner, bots=pair, repeat="daily")
        world.settle()
        running = world.tournament(owner, bots=pair, deals=11)
        world.tick()
        playing.play(running.matches.get(deals=1), world.sandbox)
        skyjo = [world.house("random", "skyjo").pk]
        tryout = tryouts.start(user=owner, game="expoker", source=marked("own"))
        tryout.deals = 1
        tryouts.play(tryout, world.sandbox)
        self.ids |= {
            "tryout": tryout.pk,
            "play": human_play.start(viewer=owner, game="skyjo", opponents=skyjo).key,
            "bot": bot.pk,
            "house": pair[1],
            "finished": finished.pk,
            "playing": running.pk,
            "scheduled": Tournament.objects.get(first_occurrence=finished.pk).pk,
            "match": finished.matches.get().pk,
            "open_match": running.matches.open().get().pk,
        }

    def _secrets(self):
        """Each marker, and who may see it."""
        insiders, managers = {"member", "organiser", "admin"}, {"organiser", "admin"}
        staff = {"assistant", "teacher", "admin"}
        return {
            **dict.fromkeys(["hush-course", "hush-homework", "hush-student"], staff | {"student"}),
            "homework-source": staff | {"student"},
            "homework-console": {"student"},
            **dict.fromkeys(["hush-classmate", "hush-newcomer", "hush-mail"], staff),
            self.ids["newcomer_link"]: {"teacher", "admin"},
            self.ids["course_invitation"]: {"teacher", "admin"},
            "benchmark-source": {"teacher", "admin"},
            "benchmark-console": set(),
            "hush-reason": staff,
            **{f"own-{part}": {"owner"} for part in ("source", "console", "error")},
            "pupil-source": insiders,
            "pupil-console": {"member"},
            **dict.fromkeys(["hush-contest", "hush-entry", "hush-pupil"], insiders),
            **dict.fromkeys(["hush-idler", self.ids["invitation"], self.ids["link"]], managers),
            **{key: set() for key in self._keys.values()},
        }
