"""Finds the course of an address: 404 for whoever cannot see it, and 403 without the right."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from arena.models import Course
from arena.services.contests import permissions
from arena.web.common.actions import person, refuse_change_if_archived


def visible(request: HttpRequest, pk: int, *, if_archived: bool = False) -> Course:
    """The course. A request to change an archived one is refused, unless `if_archived`."""
    course = get_object_or_404(Course.objects.visible_to(request.user), pk=pk)
    if not if_archived:
        refuse_change_if_archived(request, course)
    return course


def staffed(request: HttpRequest, pk: int, *, if_archived: bool = False) -> Course:
    course = visible(request, pk, if_archived=if_archived)
    permissions.require_staff(person(request), course)
    return course


def managed(request: HttpRequest, pk: int, *, if_archived: bool = False) -> Course:
    course = visible(request, pk, if_archived=if_archived)
    permissions.require_manager(person(request), course)
    return course
