"""The routes for a course's students and its roster."""

from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import ID, Input, file_of, person, route, validated
from arena.api.contests import roster_serializers as rosters
from arena.api.contests.serializers import LinkSerializer
from arena.api.courses.base import CourseRoutes
from arena.models import Course, Enrolment
from arena.services.common.downloads import attachment
from arena.services.contests.rosters import importing, sign_in_links
from arena.services.courses import students
from arena.site_address import site_address

_STUDENT = f"students/(?P<student>{ID})"


class StudentSerializer(serializers.ModelSerializer[Enrolment]):
    user = serializers.CharField(source="user.username", allow_null=True)
    pseudonym = serializers.CharField(source="user.pseudonym", allow_null=True)
    status = serializers.ChoiceField(students.Status.choices)

    class Meta:
        model = Enrolment
        fields = "id name user pseudonym address section status left_at".split()


class StudentFilter(serializers.Serializer[Any]):
    section = serializers.CharField(required=False)
    status = serializers.ChoiceField(students.Status.choices, required=False)


class SectionInput(Input):
    section = serializers.CharField(allow_blank=True)


class EnrolInput(Input):
    invitation = serializers.CharField(help_text="The invitation link, or its last part.")
    name = serializers.CharField(
        required=False, allow_blank=True, help_text="Your full name, for the course's staff."
    )


class StudentRoutes(CourseRoutes):
    @route("POST", takes=EnrolInput, detail=False)
    def accept(self, request: Request) -> Response:
        """Joins the course that an invitation is for, as a student."""
        given = validated(EnrolInput, request)
        if (course := Course.objects.by_invitation(given.pop("invitation"))) is None:
            raise NotFound("This invitation is wrong or has been replaced. Ask the teacher.")
        students.accept_invitation(user=person(request), course=course, **given)
        return self.answer(course)

    @extend_schema(responses=LinkSerializer, filters=False)
    @action(detail=True)
    def invitation(self, request: Request, pk: str) -> Response:
        """The link with which anyone can join as a student."""
        return self._link(students.invitation_path(self.managed()))

    @extend_schema(request=None, responses=LinkSerializer)
    @invitation.mapping.post
    def replace_invitation(self, request: Request, pk: str) -> Response:
        """Replaces the invitation link, so that the old one stops working."""
        students.replace_invitation(user=person(request), course=(course := self.managed()))
        return self._link(students.invitation_path(course))

    @route("POST", takes=rosters.CourseRosterInput, gives=rosters.ImportedSerializer)
    def roster(self, request: Request, pk: str) -> Response:
        """Imports the students in a CSV file or a workbook, or none if anything is unclear."""
        plan = rosters.run(importing.import_roster, request, self.managed())
        return Response(rosters.ImportedSerializer(plan).data)

    @route("POST", rosters.CourseRosterInput, rosters.PreviewSerializer, url_path="roster/preview")
    def roster_preview(self, request: Request, pk: str) -> Response:
        """What importing this file would do. It changes nothing."""
        plan = rosters.run(importing.preview_roster, request, self.managed())
        return Response(rosters.PreviewSerializer(plan).data)

    @route("GET", gives=file_of("text/csv"))
    def links(self, request: Request, pk: str) -> HttpResponseBase:
        """The roster, with each sign-in link that is still unused."""
        course, user, site = self.managed(), person(request), site_address(request)
        return attachment(sign_in_links.links_sheet(user=user, place=course, site=site))

    @extend_schema(parameters=[StudentFilter])
    @route("GET", gives=StudentSerializer(many=True), url_path="students", url_name="students")
    def student_list(self, request: Request, pk: str) -> Response:
        """Everyone who is or was a student, in the roster's order."""
        listed = students.listed(user=person(request), course=self.get_object())
        return self.paged(listed.filter(**validated(StudentFilter, request)), StudentSerializer)

    @extend_schema(request=None, responses={204: None})
    @action(["DELETE"], detail=True, url_path=_STUDENT)
    def student(self, request: Request, pk: str, student: str) -> Response:
        """Removes someone who was added by mistake, and has no entry or grade."""
        students.remove(user=person(request), student=self._student(student))
        return Response(status=204)

    @extend_schema(request=SectionInput, responses=StudentSerializer)
    @student.mapping.patch
    def change_student(self, request: Request, pk: str, student: str) -> Response:
        """Moves a student to another section."""
        found, given = self._student(student), validated(SectionInput, request)
        students.set_section(user=person(request), student=found, **given)
        return self._shown(found)

    @route("POST", gives=StudentSerializer, url_path=f"{_STUDENT}/leave")
    def mark_as_left(self, request: Request, pk: str, student: str) -> Response:
        """Ends a student's access. Their entries and grades stay."""
        students.mark_as_left(user=person(request), student=(found := self._student(student)))
        return self._shown(found)

    @route("POST", gives=StudentSerializer, url_path=f"{_STUDENT}/return")
    def bring_back(self, request: Request, pk: str, student: str) -> Response:
        """Makes someone who had left a student again."""
        students.bring_back(user=person(request), student=(found := self._student(student)))
        return self._shown(found)

    @route("POST", gives=LinkSerializer, url_path=f"{_STUDENT}/link")
    def reissue_link(self, request: Request, pk: str, student: str) -> Response:
        """A new sign-in link for a roster's unused account. A deleted account is replaced."""
        found, user = self._student(student), person(request)
        return self._link(students.reissue_link(user=user, student=found))

    def _student(self, pk: str) -> Enrolment:
        return get_object_or_404(self.managed().enrolments, pk=pk)

    def _shown(self, student: Enrolment) -> Response:
        listed = students.listed(user=person(self.request), course=student.course)
        return Response(StudentSerializer(listed.get(pk=student.pk)).data)

    def _link(self, path: str) -> Response:
        return Response({"link": site_address(self.request) + path})
