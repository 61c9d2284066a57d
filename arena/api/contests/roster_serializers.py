"""What the roster routes take and give."""

import re
from typing import Any

from rest_framework import serializers

from arena.api.common.base import ID, LARGEST, FileInput
from arena.api.contests.serializers import MemberSerializer
from arena.services.contests.rosters.reading.header_words import Role
from arena.services.contests.rosters.reading.organiser_choices import ROW_ANSWER

_ROLES = ", ".join(Role)


class RosterInput(FileInput):
    columns = serializers.JSONField(
        required=False, help_text=f'As in {{"Groups": "other"}}. A column is one of: {_ROLES}.'
    )
    rows = serializers.JSONField(
        required=False, help_text='By line, as in {"7": "skip"}: skip, keep, new or a member\'s id.'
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


class CountField(serializers.IntegerField):
    def to_representation(self, value: Any) -> int:
        return len(value)


class SkippedRowSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField()
    text = serializers.CharField()
    reason = serializers.CharField()


class DoubtSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField(source="person.line")
    name = serializers.CharField(source="person.who.label")
    candidates = MemberSerializer(many=True)
    taken_for = MemberSerializer(allow_null=True, help_text="Null for someone new.")


class ImportedSerializer(serializers.Serializer[Any]):
    added = CountField()
    updated = CountField(source="known", help_text="Rows of people who were in the contest.")
    moved = CountField(help_text="Those of them who change team.")
    columns = serializers.DictField(source="columns.roles", child=serializers.CharField())
    skipped = SkippedRowSerializer(many=True)
    doubts = DoubtSerializer(many=True, help_text="Rows that may or may not be a known member.")


class RosterPersonSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField(source="person.line")
    name = serializers.CharField()
    member = serializers.IntegerField(source="member.pk", allow_null=True, help_text="Null if new.")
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
    left_out = MemberSerializer(many=True, help_text="They stay in the contest.")
    replaced = MemberSerializer(many=True, help_text="Unused accounts that leave the contest.")
