"""A student's agenda, for the home page and a course's page."""

from typing import Any

from django.http import HttpRequest

from arena.models import Course, User
from arena.services.courses import agenda
from arena.web.common.lists import page_of


def agenda_context(request: HttpRequest, course: Course | None, size: int) -> dict[str, Any]:
    """What `courses/_agenda.html` needs."""
    if not isinstance(request.user, User):
        return {}
    page = page_of(request, agenda.entrants_of(request.user, course), "agenda", size)
    return {"agenda_page": page, "agenda": agenda.items(page, user=request.user)}
