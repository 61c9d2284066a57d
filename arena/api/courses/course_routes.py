"""The routes under `courses/`."""

from dataclasses import replace

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.archivable import ArchivedFilter
from arena.api.common.base import person, route, validated
from arena.api.courses import serializers as shapes
from arena.api.courses.staff_routes import StaffRoutes
from arena.api.courses.student_routes import StudentRoutes
from arena.api.gradebook import GradebookRoutes
from arena.models import Course
from arena.services.contests import permissions
from arena.services.courses import life_cycle, next_term


class CourseViewSet(GradebookRoutes[Course], StaffRoutes, StudentRoutes):
    """The courses that you teach, assist in or take."""

    filterset_class = ArchivedFilter

    @extend_schema(request=shapes.CourseInput, responses={201: shapes.CourseSerializer})
    def create(self, request: Request) -> Response:
        """Creates a course, with you as its teacher."""
        permissions.require_organiser(person(request), "a course")
        draft = life_cycle.Draft(**validated(shapes.CourseInput, request))
        return self.answer(life_cycle.create(user=person(request), draft=draft), status=201)

    @extend_schema(request=shapes.CourseInput)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Changes a course."""
        course, changes = self.managed(), validated(shapes.CourseInput, request, partial=True)
        draft = replace(life_cycle.as_draft(course), **changes)
        return self.answer(life_cycle.change(user=person(request), course=course, draft=draft))

    @route("POST", shapes.CourseCopyInput, {201: shapes.CourseSerializer}, if_archived=True)
    def copy(self, request: Request, pk: str) -> Response:
        """Copies the course and its contests for next term, with no students."""
        course, given = self.managed(), validated(shapes.CourseCopyInput, request)
        copy = next_term.copy_course(user=person(request), course=course, **given)
        return self.answer(copy, status=201)
