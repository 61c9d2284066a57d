"""What the roster routes take and give."""

import re
from collections.abc import Callable
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from arena.api.common.base import ID, LARGEST, FileInput, person, validated
from arena.models import Course
from arena.services.contests.rosters.places import Place
from arena.services.contests.rosters.plans import Plan
from arena.services.contests.rosters.reading.header_words import Role
from arena.services.contests.rosters.reading.organiser_choices import ROW_ANSWER, Choices

_ROLES = ", ".join(Role)


class RosterInput(FileInput):
    columns = serializers.JSONField(
        required=False, help_text=f'As in {{"Groups": "other"}}. A column is one of: {_ROLES}.'
    )
    rows = serializers.JSONField(
        required=False, help_text='By line, as in {"7": "skip"}: skip, keep, new, same or an id.'
    )
    sheet = serializers.CharField(required=False, help_text="A workbook's sheet, by name.")
    header_line = serializers.IntegerField(
        required=False, min_value=0, max_value=LARGEST, help_text="0 if there is no header."
    )

    def validate_columns(self, given: Any) -> dict[str, Role]:
        if not isinstance(given, dict) or any(role not in list(Role) for role in given.values()):
            raise serializers.ValidationError(f"Send JSON. {self.fields['columns'].help_text}")
        return {column: Role(role) for column, role in given.items()}

    def validate_rows(self, given: Any) -> dict[int, str]:
        if not isinstance(given, dict) or not all(
            re.fullmatch(ID, line) and ROW_ANSWER.fullmatch(str(answer))
            for line, answer in given.items()
        ):
            raise serializers.ValidationError(f"Send JSON. {self.fields['rows'].help_text}")
        return {int(line): str(answer) for line, answer in given.items()}


class CourseRosterInput(RosterInput):
    mark_leavers = serializers.BooleanField(
        default=False, help_text="Whether the students whom the file lacks have left."
    )


def run(service: Callable[..., Plan], request: Request, place: Place) -> Plan:
    """Imports or previews the request's file."""
    given = validated(CourseRosterInput if isinstance(place, Course) else RosterInput, request)
    file = given.pop("file")
    return service(user=person(request), place=place, file=file, choices=Choices(**given))


class CountField(serializers.IntegerField):
    def to_representation(self, value: Any) -> int:
        return len(value)


class SkippedRowSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField()
    text = serializers.CharField()
    reason = serializers.CharField()


class ListedSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="A contest's member's, or a course's student's.")
    name = serializers.CharField()
    user = serializers.CharField(source="user.username", allow_null=True)


class PossiblyReturningSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField(source="person.line")
    name = serializers.CharField()
    user = serializers.CharField(source="existing.user_name", allow_null=True)
    listed_as = serializers.CharField(source="existing.name")
    listed_in = serializers.CharField(source="existing.listed_in")


class DoubtSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField(source="person.line")
    name = serializers.CharField(source="person.who.label")
    candidates = ListedSerializer(many=True)
    taken_for = ListedSerializer(allow_null=True, help_text="Null for someone new.")


class ImportedSerializer(serializers.Serializer[Any]):
    added = CountField()
    returning = CountField(help_text="Those added who keep an account that they had.")
    updated = CountField(source="known", help_text="Rows of people who were listed already.")
    moved = CountField(help_text="Those of them who change team.")
    came_back = CountField(source="coming_back", help_text="Those of them who had left.")
    left = CountField(source="leaving", help_text="Students who are marked as having left.")
    columns = serializers.DictField(source="columns.roles", child=serializers.CharField())
    skipped = SkippedRowSerializer(many=True)
    doubts = DoubtSerializer(many=True, help_text="Rows that may or may not be a known member.")
    possibly_returning = PossiblyReturningSerializer(
        many=True, help_text="They get a new account, unless their row is said to be `same`."
    )


class RosterPersonSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField(source="person.line")
    name = serializers.CharField()
    member = serializers.IntegerField(source="member.pk", allow_null=True, help_text="Null if new.")
    account = serializers.CharField(
        source="account_name",
        allow_null=True,
        help_text="The one that someone new keeps, unless single sign-on found it.",
    )
    team = serializers.CharField(allow_blank=True)
    moves = serializers.BooleanField()
    leaves_an_entry = serializers.BooleanField()
    changed = serializers.ListField(source="columns", child=serializers.CharField())


class RosterTeamSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="team")
    size = serializers.IntegerField()
    entrant = serializers.IntegerField(source="entrant.pk", allow_null=True)


class QuestionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    field = serializers.CharField(source="choice", help_text="The field that answers it.")
    example = serializers.JSONField()


class PreviewSerializer(ImportedSerializer):
    sheet = serializers.CharField(source="table.sheet", allow_blank=True)
    header_line = serializers.IntegerField(source="table.header.line")
    questions = QuestionSerializer(many=True, help_text="An import needs answers to these.")
    problem = serializers.CharField(allow_blank=True, help_text="Why an import would be refused.")
    people = RosterPersonSerializer(source="changes", many=True)
    teams = RosterTeamSerializer(many=True)
    left_out = ListedSerializer(many=True, help_text="Current people whom the file lacks.")
    replaced = ListedSerializer(many=True, help_text="Unused accounts that leave the list.")
