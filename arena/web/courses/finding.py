"""Finds the course of an address: 404 for whoever cannot see it, and 403 without the right."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from arena.models import Course
from arena.services.contests import permissions
from arena.web.common.actions import person


def visible(request: HttpRequest, pk: int) -> Course:
    return get_object_or_404(Course.objects.visible_to(request.user), pk=pk)


def staffed(request: HttpRequest, pk: int) -> Course:
    course = visible(request, pk)
    permissions.require_staff(person(request), course)
    return course


def managed(request: HttpRequest, pk: int) -> Course:
    course = visible(request, pk)
    permissions.require_manager(person(request), course)
    return course
