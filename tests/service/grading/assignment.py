"""A contest with milestones, driven through the REST API."""

from arena.models import Measurement, Source
from tests.service.contests.course import Course
from tests.service.shortcuts import JSON, packed, play_out
from tests.service.world import BROKEN, LAST_LEGAL, upload

DEALS = 2
WORKS, RANK = {"kind": "works", "points": "20"}, {"kind": "rank", "points": "20"}


def beats(opponent, percent, points="30"):
    return {"kind": "beats", "opponent": opponent, "percent": percent, "points": points}


class Assignment(Course):
    def grade_by(self, *milestones, **terms):
        given = {"milestones": milestones} if milestones else {}
        return self.api.patch(f"{self.url}grading/", given | terms, JSON)

    def add_bot(self, name="boss", source=LAST_LEGAL, **given):
        fields = {"name": name, "file": upload(source), **given}
        answer = self.api.post(f"{self.url}grading/bots/", fields)
        self.world.check_uploads()
        return answer

    def add_crashing_bot(self, name="boss"):
        """It passed its check, and so loses every game to an entry that works."""
        bot = self.add_bot(name).json()["id"]
        Source.objects.filter(version__bot=bot).update(packed=packed(BROKEN))

    def play(self):
        play_out(self.world)

    def points(self):
        listed = self.api.get(f"{self.url}points/").json()["results"]
        return {self.name_of(row["entrant"]): row for row in listed}

    def name_of(self, entrant):
        member = self.contest.members.filter(entrant=entrant).first()
        return member.user.username if member.user else member.name

    def totals(self):
        return {name: row["total"] for name, row in self.points().items()}

    def own(self, name):
        return self.clients[name].get(f"{self.url}entry/milestones/").json()

    def override(self, name, points, reason="Agreed"):
        return self.do(f"entrants/{self.entry(name)['id']}/override", points=points, reason=reason)

    def measurements(self, **where):
        return Measurement.objects.filter(contest=self.pk, **where)
