"""A contest with its teacher and entrants, driven through the REST API."""

import json

from arena.models import Contest, Source, User
from tests.service.shortcuts import JSON, packed, play_out, sheet, soon
from tests.service.world import BROKEN, upload


def picking(index):
    """A bot whose code differs with the index."""
    return f"def act(view):\n    return view.legal[{index} % len(view.legal)]\n"


def confirming(preview, **changes):
    """What a browser sends when Import is pressed on a roster's preview."""
    shown = preview.context
    plan, columns = shown["plan"], shown["columns"] + shown["more_columns"]
    fields = {f"column-{column['at']}": column["role"] for column in columns}
    fields |= {"sheet": plan.table.sheet, "header_line": plan.table.header.line}
    return fields | {"layout": shown["layout"], "confirm": plan.digest} | changes


class Course:
    def __init__(self, world, clock, entrants, terms):
        self.world, self.clock = world, clock
        self.teacher = world.user("teacher", is_organiser=True)
        self.api, self.browser = world.api(self.teacher), world.browser(self.teacher)
        terms = {
            "name": "Autumn cup",
            "game": "expoker",
            "deals": 1,
            "deadline": soon(days=1),
            "benchmark_deals": 1,
        } | terms
        made = self.api.post("/api/v1/contests/", terms, JSON)
        assert made.status_code == 201, made.json()
        self.pk, self.invitation = made.json()["id"], made.json()["invitation_link"]
        self.url, self.page = f"/api/v1/contests/{self.pk}/", f"/contests/{self.pk}/"
        self.clients = {}
        for index, name in enumerate(entrants):
            self.join(name)
            self.enter(name, picking(index))

    @property
    def contest(self):
        return Contest.objects.get(pk=self.pk)

    def user(self, name):
        return User.objects.get(username=name)

    def join(self, name, **given):
        self.clients[name] = client = self.world.api(self.world.user(name))
        return client.post("/api/v1/contests/accept/", {"invitation": self.invitation, **given})

    def enter(self, name, source):
        answer = self.clients[name].post(
            f"{self.url}entry/", {"file": upload(source), "name": name}
        )
        self.world.check_uploads()
        return answer

    def spoil(self, name):
        """The entrant's newest version crashes from now on, though it passed its check."""
        newest = Source.objects.filter(version__bot__owner__username=name).latest("pk")
        Source.objects.filter(pk=newest.pk).update(packed=packed(BROKEN))

    def send_roster(self, content, route="roster/", **choices):
        fields = {key: json.dumps(v) if isinstance(v, dict) else v for key, v in choices.items()}
        return self.api.post(self.url + route, {"file": upload(content, "class.csv"), **fields})

    def sign_in(self, *names):
        """For accounts that a roster made."""
        self.clients |= {name: self.world.api(self.user(name)) for name in names}

    def teams(self):
        """Each entrant's accounts, by its name."""
        listed = self.api.get(f"{self.url}entrants/").json()["results"]
        return {row["name"]: " ".join(str(m["user"]) for m in row["members"]) for row in listed}

    def sheet(self):
        return sheet(self.api.get(f"{self.url}grades/"))

    def entry(self, name):
        return self.clients[name].get(f"{self.url}entry/").json()

    def do(self, action, **given):
        return self.api.post(f"{self.url}{action}/", given, JSON)

    def change(self, **changes):
        return self.api.patch(self.url, changes, JSON)

    def rule(self, name, ruling, **given):
        answer = self.do(f"entrants/{self.entry(name)['id']}/{ruling}", **given)
        assert answer.status_code == 200, answer.json()

    def pass_deadline(self, **later):
        self.clock.go_to(self.contest.deadline, seconds=1, **later)

    def hold_final(self):
        self.pass_deadline()
        play_out(self.world)

    def results(self, client=None):
        return (client or self.api).get(f"{self.url}results/").json()["results"]

    def grades(self):
        return {row["entrant"]: row for row in self.sheet()}
