"""What the grading routes take and give. Points are decimals in strings, so they stay exact."""

from functools import partial
from typing import Any

from rest_framework import serializers

from arena.api.common.base import FileInput, Input
from arena.models import Milestone, Version
from arena.services.contests import real_names
from arena.services.contests.entry_status import EntryStatus
from arena.services.grading.points import Points
from arena.services.grading.progress import Outlook

_decimal = partial(serializers.DecimalField, max_digits=8, decimal_places=2)
_regrade = partial(
    serializers.BooleanField, required=False, help_text="Needed once the results are published."
)


class MilestoneTerms(Input):
    kind = serializers.ChoiceField(Milestone.Kind.choices)
    points = _decimal()
    opponent = serializers.CharField(
        required=False, allow_null=True, help_text="The name of a house bot or a benchmark bot."
    )
    percent = serializers.IntegerField(
        required=False, allow_null=True, help_text="The least win share against it."
    )


class GradingTerms(Input):
    milestones = MilestoneTerms(many=True, required=False, help_text="Replaces them all.")
    late_percent_per_day = _decimal(required=False)
    most_late_percent = _decimal(required=False)
    deals = serializers.IntegerField(required=False, help_text="Graded, against each opponent.")


class GradingInput(GradingTerms):
    regrade = _regrade()


class SecretBotInput(FileInput):
    name = serializers.CharField(help_text="Entrants see it. An existing one replaces that bot.")
    regrade = _regrade()


class SecretBotSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="bot.pk")
    name = serializers.CharField(source="bot.name")
    version = serializers.IntegerField(source="newest.number", help_text="The newest.")
    status = serializers.ChoiceField(Version.Status.choices, source="newest.status")
    error = serializers.CharField(source="newest.error", allow_blank=True)
    active_version = serializers.IntegerField(source="active.number", allow_null=True)
    games = serializers.IntegerField(help_text="That the active version has played.")
    faults = serializers.IntegerField()


class OverrideTerms(Input):
    points = _decimal()
    reason = serializers.CharField()


class MeasurementSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField()
    win_share = serializers.FloatField()
    low = serializers.FloatField(help_text="With `high`, the 95% interval.")
    high = serializers.FloatField()
    faults = serializers.IntegerField()
    finished = serializers.BooleanField(source="is_finished")


class LineSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="label")
    points = _decimal(allow_null=True, help_text="Null until it is known.")
    most = _decimal(source="milestone.points", allow_null=True, help_text="Null for a penalty.")
    reason = serializers.CharField()
    measured = MeasurementSerializer(source="measurement", allow_null=True)


class PointsSerializer(serializers.Serializer[Any]):
    entrant = serializers.IntegerField(source="state.entrant.pk")
    name = serializers.CharField(source="state.entrant.name")
    status = serializers.ChoiceField(EntryStatus.choices, source="state.status")
    total = _decimal(allow_null=True, help_text="Null until it is complete.")
    most = _decimal()
    awaits = serializers.CharField(allow_blank=True, help_text="Why there is no total yet.")
    lines = LineSerializer(many=True)
    override = OverrideTerms(source="override_in_force", allow_null=True)


class OwnPointsSerializer(PointsSerializer):
    name = serializers.SerializerMethodField()  # type: ignore[assignment]

    def get_name(self, points: Points) -> str:
        return real_names.of_own_team(self.context["viewer"], points.state.entrant)


class ProspectSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="milestone")
    worth = _decimal(source="milestone.points")
    outlook = serializers.ChoiceField(Outlook.choices)
    trial = MeasurementSerializer(allow_null=True)


class ProgressSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(source="version.number", allow_null=True)
    milestones = ProspectSerializer(source="prospects", many=True)
    playing = serializers.BooleanField(source="is_playing", help_text="Trial games are to come.")
    grade = OwnPointsSerializer(source="points", allow_null=True, help_text="Null until published.")
    regraded_at = serializers.DateTimeField(source="scheme.terms.regraded_at", allow_null=True)


class BacklogSerializer(serializers.Serializer[Any]):
    deals_left = serializers.IntegerField(help_text="Of the graded games.")
    failed = serializers.IntegerField(help_text="Entries' sets of games that need a retry.")
    playing = serializers.BooleanField(source="is_playing")
