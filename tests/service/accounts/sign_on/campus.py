"""An arena with single sign-on, and the steps that people take in it."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.contrib import auth

from arena.models import Member
from arena.services.common.refusals import RefusalError
from arena.services.contests.rosters import sign_in_links
from tests.service.shortcuts import JSON, sheet, soon
from tests.service.world import PASSWORD, upload

ANN = "ann@example.edu"
FIRST = "/accounts/sso/first/"


def signed_in_as(browser):
    user = auth.get_user(browser)
    return user if user.is_authenticated else None


class Campus:
    def __init__(self, world, provider):
        self.world, self.provider = world, provider

    def way_back(self, browser, subject, next_page="/", **claims):
        """Signs in at the provider, and returns the address that it sends the browser back to."""
        self.provider.knows(subject, **claims or {"email": ANN, "email_verified": True})
        self.asked = browser.get("/accounts/sso/", {"next": next_page})["Location"]
        return self.provider.http.post(self.asked, data={"sub": subject}).headers["Location"]

    def arrive(self, subject="ann", browser=None, **details):
        """A browser that is back from the provider. Its `page` is what it then shows."""
        browser = browser or self.world.browser()
        browser.page = browser.get(self.way_back(browser, subject, **details), follow=True)
        return browser

    def newcomer(self, subject="ann", **details):
        browser = self.arrive(subject, **details)
        assert browser.page.wsgi_request.path == FIRST
        browser.page = browser.post(FIRST, {"new": ""}, follow=True)
        return browser

    def organiser(self, name="teacher"):
        return Organiser(self.world, name)


class Organiser:
    """Someone with a contest of their own."""

    def __init__(self, world, name):
        self.world, self.user = world, world.user(name, is_organiser=True)
        self.api = world.api(self.user)
        terms = {"name": "Cup", "game": "expoker", "deadline": soon(days=1)}
        self.contest = self.api.post("/api/v1/contests/", terms, JSON).json()
        self.url = f"/api/v1/contests/{self.contest['id']}/"

    def lists(self, address=ANN):
        """Imports one student, or corrects their address, and returns their row."""
        roster = upload(f"Name,Student ID,Email\nAnn Example,1001,{address}\n", "class.csv")
        answer = self.api.post(f"{self.url}roster/", {"file": roster})
        assert answer.status_code == 200, answer.json()
        return self.row

    @property
    def row(self):
        return Member.objects.exclude(cells={}).get(contest=self.contest["id"])

    @property
    def link(self):
        return urlsplit(sheet(self.api.get(f"{self.url}links/"))[0]["sign_in_link"]).path

    def use_link(self):
        browser = self.world.browser()
        browser.post(self.link, {"new_password1": PASSWORD, "new_password2": PASSWORD})
        assert signed_in_as(browser) == self.row.user
        return browser

    def can_reissue_link(self):
        with suppress(RefusalError):
            row = self.row
            return bool(sign_in_links.reissue_link(user=self.user, place=row.contest, person=row))
        return False
