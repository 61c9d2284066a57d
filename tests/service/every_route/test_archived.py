"""Every route of an archived course or contest."""

import pytest
from django.utils import timezone

from arena.models import Contest, Course
from tests.service.every_route.route_table import COURSE_ROWS
from tests.service.every_route.scene import undone

STILL_ALLOWED = ("/copy/", "archive/", "/staff/", "{course}/delete/", "{homework}/delete/")


def is_still_allowed(row):
    is_deletion = row.method == "DELETE" and row.path.endswith(("{course}/", "{homework}/"))
    return is_deletion or any(part in row.path for part in STILL_ALLOWED)


@pytest.mark.slow
@pytest.mark.parametrize(("model", "name"), [(Course, "course"), (Contest, "homework")])
def test_every_route_still_reads_and_none_changes_anything(scene, model, name):
    model.objects.filter(pk=scene.ids[name]).update(archived_at=timezone.now())
    marks = ("{homework", "{course}") if model is Course else ("{homework",)
    for row in COURSE_ROWS:
        if any(mark in row.path for mark in marks) and not is_still_allowed(row):
            who = min(["teacher", "student"], key=row.statuses.get)
            with undone() as writes:
                response = scene.ask(who, row.method, row.path, row.fields)
            if row.method == "GET":
                assert str(response.status_code) == row.statuses[who], row
            else:
                assert (response.status_code, "is archived" in response.text) == (403, True), row
            # An upload counts towards the hourly limit even if it is refused.
            assert [sql for sql in writes if "uploadattempt" not in sql] == [], row
