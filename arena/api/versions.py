"""A version's verdict and files, and what changed between two versions."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import LARGEST, Input, validated
from arena.models import Bot, VersionComparison
from arena.services.versions import changes, reading
from arena.services.versions.verdicts import Verdict

_PRIVATE = {"Cache-Control": "private, no-store"}


class VersionComparisonSerializer(serializers.ModelSerializer[VersionComparison]):
    """How a version plays against the one that it replaced."""

    verdict = serializers.CharField(help_text=", ".join(VersionComparison.Status.values))
    earlier = serializers.IntegerField(source="earlier.number")
    text = serializers.SerializerMethodField()
    elo = serializers.FloatField(source="lead.elo", allow_null=True)
    low = serializers.FloatField(source="lead.low", allow_null=True)
    high = serializers.FloatField(source="lead.high", allow_null=True)
    games = serializers.IntegerField(help_text="That each version has played.")
    most_deals = serializers.IntegerField(source="deals")

    class Meta:
        model = VersionComparison
        fields = [
            *("verdict", "earlier", "text", "elo", "low", "high", "adjusted", "seats", "games"),
            *("deals_played", "most_deals", "seconds", "most_seconds"),
            *("faults", "first_fault", "earlier_faults", "earlier_first_fault"),
        ]

    def get_text(self, comparison: VersionComparison) -> str:
        verdict = Verdict(comparison)
        return f"{verdict.headline}. {verdict.explanation}".rstrip()


class SourceFileSerializer(serializers.Serializer[Any]):
    path = serializers.CharField()
    size = serializers.IntegerField()
    is_entry = serializers.BooleanField(help_text="Whether it is the file that has `act`.")
    kind = serializers.CharField(help_text="text, binary or too_large")
    text = serializers.CharField(allow_null=True)


class SourceFilesSerializer(serializers.Serializer[Any]):
    files = SourceFileSerializer(many=True)


class ChangedLineSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="same, removed or added")
    old = serializers.IntegerField(allow_null=True)
    new = serializers.IntegerField(allow_null=True)
    text = serializers.CharField()


class FileChangeSerializer(serializers.Serializer[Any]):
    path = serializers.CharField()
    status = serializers.CharField(help_text="added, removed or changed")
    old_size = serializers.IntegerField(source="old.size", allow_null=True)
    new_size = serializers.IntegerField(source="new.size", allow_null=True)
    removed = serializers.IntegerField(help_text="Lines.")
    added = serializers.IntegerField(help_text="Lines.")
    not_shown = serializers.CharField(
        allow_blank=True, help_text="Empty, or binary, too_large, too_many_changes or line_ends."
    )
    hunks = serializers.ListField(child=ChangedLineSerializer(many=True))


class ChangesSerializer(serializers.Serializer[Any]):
    old = serializers.IntegerField()
    new = serializers.IntegerField()
    files = FileChangeSerializer(many=True)
    unchanged = serializers.IntegerField(help_text="How many other files there are.")
    is_rough = serializers.BooleanField(help_text="Matching took too long: one hunk for each file.")


class PairInput(Input):
    old = serializers.IntegerField(
        required=False, min_value=1, max_value=LARGEST, help_text="By default, the one before."
    )
    new = serializers.IntegerField(
        required=False, min_value=1, max_value=LARGEST, help_text="By default, the newest."
    )


class Files(views.APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=SourceFilesSerializer)
    def get(self, request: Request, pk: int, number: int) -> Response:
        """A version's files with their text, for those who may read its source."""
        sources = reading.sources_of(request.user, _bot(request, pk))
        files = reading.files_of(get_object_or_404(sources, version__number=number).bundle)
        return Response(SourceFilesSerializer({"files": files.values()}).data, headers=_PRIVATE)


class Changes(views.APIView):
    permission_classes = [AllowAny]

    @extend_schema(parameters=[PairInput], responses=ChangesSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The lines that differ between two versions, for those who may read both."""
        bot, given = _bot(request, pk), validated(PairInput, request)
        if not (found := changes.between(request.user, bot, given.get("old"), given.get("new"))):
            raise Http404
        return Response(ChangesSerializer(found).data, headers=_PRIVATE)


def _bot(request: Request, pk: int) -> Bot:
    return get_object_or_404(Bot.objects.visible_to(request.user), pk=pk)
