"""What the course routes take and give."""

from rest_framework import serializers

from arena.api.common.base import DescriptionField, Input
from arena.models import Course


class CourseSerializer(serializers.ModelSerializer[Course]):
    class Meta:
        model = Course
        fields = "id name description time_zone copied_from archived_at created_at".split()


class CourseInput(Input):
    name = serializers.CharField()
    description = DescriptionField()
    time_zone = serializers.CharField(required=False, help_text="For its contests' deadlines.")


class CourseCopyInput(Input):
    name = serializers.CharField()
    first_deadline = serializers.DateField(
        required=False, help_text="The first contest's day. The others move by as many days."
    )
