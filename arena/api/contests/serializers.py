"""What the contest routes take and give."""

from typing import Any

from rest_framework import serializers

from arena.api.common.base import (
    FileInput,
    Input,
    MatchSettingsInput,
    MomentField,
)
from arena.api.ratings import RowSerializer
from arena.models import Contest, Member, Ruling, Tournament
from arena.services.contests import real_names
from arena.services.contests.entry_status import EntryState, EntryStatus
from arena.services.contests.life_cycle import invitation_path
from arena.site_address import site_address


class ContestSerializer(serializers.ModelSerializer[Contest]):
    organiser = serializers.CharField(source="organiser.public_name", allow_null=True)
    benchmarks = serializers.ListField(child=serializers.CharField())
    archived = serializers.BooleanField(source="is_archived", help_text="Alone or with its course.")
    final_status = serializers.ChoiceField(Tournament.Status.choices)
    invitation_link = serializers.SerializerMethodField(
        help_text="For the organiser, outside a course."
    )

    class Meta:
        model = Contest
        fields = (
            "id name organiser private game seats deals options time_limit deadline time_zone "
            "team_size benchmarks benchmark_deals final_status published_at invitation_link "
            "course description copied_from archived allows_reviews"
        ).split()

    def get_invitation_link(self, contest: Contest) -> str | None:
        request = self.context["request"]
        if contest.course_id or not contest.is_managed_by(request.user):
            return None
        return site_address(request) + invitation_path(contest)


def _course_field() -> serializers.IntegerField:
    return serializers.IntegerField(
        required=False, allow_null=True, min_value=0, max_value=10**18, help_text="One you teach."
    )


class ContestCopyInput(Input):
    deadline = MomentField()
    name = serializers.CharField(required=False)
    course = _course_field()
    time_zone = serializers.CharField(required=False)


class ContestInput(MatchSettingsInput):
    deadline = MomentField()
    course = _course_field()
    private = serializers.BooleanField(default=True)
    team_size = serializers.IntegerField(required=False)
    benchmarks = serializers.ListField(child=serializers.CharField(), required=False)
    benchmark_deals = serializers.IntegerField(required=False)
    allows_reviews = serializers.BooleanField(
        default=True, help_text="If not, only staff get reviews of its games and entries."
    )


class JoinInput(Input):
    team_code = serializers.CharField(required=False, allow_blank=True)


class InvitationInput(JoinInput):
    invitation = serializers.CharField(help_text="The invitation link, or its last part.")


class EntryInput(FileInput):
    name = serializers.CharField(
        required=False, allow_blank=True, help_text="For a first upload. Others see it."
    )


class PracticeInput(Input):
    starts_at = MomentField(required=False, allow_null=True)
    time_zone = serializers.CharField(required=False, help_text="The contest's by default.")
    repeat = serializers.ChoiceField(Tournament.Repeat.choices, required=False, allow_blank=True)


class ExtensionInput(Input):
    until = MomentField()


class DisqualificationInput(Input):
    reason = serializers.CharField()


class RulingSerializer(serializers.ModelSerializer[Ruling]):
    by = serializers.CharField(source="by.username", allow_null=True)

    class Meta:
        model = Ruling
        fields = ["id", "entrant", "about", "kind", "detail", "by", "at"]


class LinkSerializer(serializers.Serializer[Any]):
    link = serializers.CharField()


class MemberSerializer(serializers.ModelSerializer[Member]):
    user = serializers.CharField(source="user.username", allow_null=True)
    pseudonym = serializers.CharField(source="user.pseudonym", allow_null=True)

    class Meta:
        model = Member
        fields = ["id", "name", "user", "pseudonym"]


class TeamMateSerializer(MemberSerializer):
    """For anyone but yourself, `name` and `user` are the pseudonym too, and `id` is null."""

    id = serializers.IntegerField(allow_null=True)

    def to_representation(self, instance: Member) -> dict[str, Any]:
        shown, viewer = super().to_representation(instance), self.context["viewer"]
        if instance.user_id != viewer.pk:  # an id would tell their place on the roster
            name = real_names.for_team_mate(viewer, instance)
            shown |= {"id": None, "name": name, "user": shown["pseudonym"]}
        return shown


class EntrySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="entrant.pk")
    contest = serializers.IntegerField(source="entrant.contest_id")
    name = serializers.CharField(source="entrant.name")
    members = MemberSerializer(source="entrant.members", many=True)
    team_code = serializers.CharField(source="entrant.team_code")
    deadline = serializers.DateTimeField(source="entrant.deadline")
    status = serializers.ChoiceField(EntryStatus.choices)
    problem = serializers.CharField(allow_blank=True)
    bot = serializers.IntegerField(source="entrant.bot_id", allow_null=True)
    version = serializers.IntegerField(source="version.number", allow_null=True)
    submitted_at = serializers.DateTimeField(source="version.created_at", allow_null=True)


class OwnEntrySerializer(EntrySerializer):
    name = serializers.SerializerMethodField()  # type: ignore[assignment]
    members = TeamMateSerializer(source="entrant.members", many=True)

    def get_name(self, state: EntryState) -> str:
        return real_names.of_own_team(self.context["viewer"], state.entrant)


class ResultSerializer(RowSerializer):
    late = serializers.BooleanField(
        source="is_late", help_text="Its rank is the one it would have had."
    )

    class Meta(RowSerializer.Meta):
        fields = [*RowSerializer.Meta.fields, "late"]


class GradeSerializer(EntrySerializer):
    rating = ResultSerializer(allow_null=True)
    win_shares = serializers.DictField(child=serializers.FloatField())
    same_code_as = serializers.ListField(child=serializers.CharField(), help_text="The first ten.")
    same_code_count = serializers.IntegerField()
    awaits = serializers.CharField(allow_blank=True, help_text="Why figures are still missing.")
