"""Everything that can be read with a GET, and who reads it. It follows the table of routes."""

from dataclasses import dataclass

from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from tests.service.every_route.route_table import ROWS

# The first of these who may.
_READERS = ("member", "owner", "organiser", "student", "assistant", "teacher", "admin")

# Searches, later pages, and pages that have more in them for someone else.
_OTHER_READS = """
owner      /bots/{bot}/
owner      /bots/{house}/?q=author7
anonymous  /leaderboards/expoker/?page=2
anonymous  /leaderboards/expoker/?q=author
anonymous  /tournaments/?q=against&status=finished
anonymous  /tournaments/{finished}/?page=2&matches=20
anonymous  /tournaments/{finished}/?q=author7&status=finished
anonymous  /api/v1/matches/?status=finished
anonymous  /api/v1/matches/?bot={house}&status=finished
organiser  /contests/{contest}/manage/?q=pupil&status=on_time
admin      /admin/
admin      /admin/arena/match/{match}/change/
"""


@dataclass(frozen=True)
class Answer:
    queries: int
    size: int


@dataclass(frozen=True)
class Read:
    who: str
    path: str

    def __str__(self):
        return f"{self.who} {self.path}"

    @property
    def is_sheet(self):
        return self.path.endswith(("/csv/", "/links/", "/grades/"))

    def sender(self, scene):
        """A function that asks for it. A zip is read as far as its first file."""
        client = scene.client(self.who, by_token=self.path.startswith("/api/"))

        def send():
            queries = []
            ContentType.objects.clear_cache()  # or the admin's first reader would make one more
            with connection.execute_wrapper(lambda run, *query: queries.append(1) or run(*query)):
                response = client.get(self.path.format(**scene.ids))
                body = next(iter(response))
            assert response.status_code == 200, self
            return Answer(len(queries), len(body))

        return send


READS = [
    *(
        Read(readers[0], row.path)
        for row in ROWS
        if row.method == "GET"
        and (readers := [who for who in _READERS if row.statuses.get(who) == "200"])
    ),
    *(Read(*line.split()) for line in _OTHER_READS.strip().splitlines()),
    *(
        Read("admin", f"/admin/{m._meta.label_lower.replace('.', '/')}/")
        for m in admin.site._registry
    ),
]
