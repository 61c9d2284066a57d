"""A course with a teacher, an assistant and students, made through the services."""

from arena.models import Staff
from arena.services.contests import enrolling, entrants
from arena.services.contests import life_cycle as contests
from arena.services.courses import life_cycle
from tests.service.shortcuts import soon
from tests.service.world import LAST_LEGAL, upload


class Term:
    """`users` has everyone by account name. A student's real name is theirs with " Realname"."""

    def __init__(self, world, students=("ann", "bob"), name="Games 101", prefix=""):
        self.world = world
        self.teacher = world.user(f"{prefix}teacher", is_organiser=True)
        self.assistant = world.user(f"{prefix}assistant")
        self.users = {"teacher": self.teacher, "assistant": self.assistant}
        self.course = life_cycle.create(user=self.teacher, draft=life_cycle.Draft(name=name))
        self.course.staff.create(user=self.assistant, role=Staff.Role.ASSISTANT)
        self.url, self.page = f"/api/v1/courses/{self.course.pk}/", f"/courses/{self.course.pk}/"
        for student in students:
            self.enrol(student)

    def api(self, who):
        return self.world.api(self.users[who])

    def browser(self, who):
        return self.world.browser(self.users[who])

    def enrol(self, name, real_name=None):
        self.users[name] = user = self.world.user(name)
        real_name = real_name or f"{name.title()} Realname"
        return enrolling.enrol(user=user, course=self.course, name=real_name)

    def contest(self, name="Homework 1", **terms):
        terms = {"game": "expoker", "seats": 2, "deals": 1, "deadline": soon(days=1)} | terms
        draft = contests.Draft(name=name, course=self.course, **terms)
        return contests.create(user=self.teacher, draft=draft)

    def enter(self, who, contest, source=LAST_LEGAL, name=""):
        """Uploads and checks a student's entry, and returns their entrant."""
        user = self.users[who]
        entrants.submit_entry(user=user, contest=contest, name=name, file=upload(source))
        self.world.check_uploads()
        return entrants.entrant_of(user, contest)
