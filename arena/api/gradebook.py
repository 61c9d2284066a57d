"""The routes that give everyone's points, under both `courses/` and `contests/`."""

from typing import Any, TypeVar

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import Collection, Input, file_of, person, route, validated
from arena.models import Contest, Course
from arena.services.common.downloads import attachment
from arena.services.gradebook import points_files, points_table

G = TypeVar("G", Course, Contest)


class SectionInput(Input):
    section = serializers.CharField(required=False, help_text="Only this section's students.")


class GradebookRowSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="person.name")
    user = serializers.CharField(source="person.user.username", allow_null=True)
    has_left = serializers.BooleanField()
    points = serializers.DictField(
        source="by_contest",
        child=serializers.DecimalField(None, 2, allow_null=True),
        help_text="By contest id. Null while a grade is not complete.",
    )
    total = serializers.DecimalField(
        None, 2, allow_null=True, help_text="Null while any of their grades is not complete."
    )


class GradebookRoutes(Collection[G]):
    @route("GET", gives=GradebookRowSerializer(many=True))
    def gradebook(self, request: Request, pk: str) -> Response:
        """Each person's points, in the contests that have milestones and are closed."""
        book = points_table.gradebook(user=person(request), of=self.get_object())
        return self.paged(book.people, GradebookRowSerializer, book.rows)

    @extend_schema(parameters=[SectionInput])
    @route("GET", gives=file_of("text/csv"), url_path="gradebook/(?P<form>canvas|moodle|csv)")
    def points_file(self, request: Request, pk: str, form: str) -> HttpResponseBase:
        """The points, as the file that `canvas` or `moodle` imports, or as a plain `csv`."""
        book = points_table.gradebook(user=person(request), of=self.get_object())
        return attachment(points_files.points_file(book, form, **validated(SectionInput, request)))
