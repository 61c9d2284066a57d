"""The routes by which a contest's staff look for copied code."""

from functools import partial
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import ID, Collection, person, route
from arena.models import Comparison, Contest
from arena.services.copying import comparing, pairs


class ComparisonSerializer(serializers.ModelSerializer[Comparison]):
    status = serializers.CharField(help_text="`running`, `finished` or `failed`.")
    entries = serializers.SerializerMethodField()
    partly_read = serializers.SerializerMethodField(help_text="Entrants, by name.")

    class Meta:
        model = Comparison
        fields = ["status", "finished_at", "entries", "others", "partly_read"]

    def get_entries(self, comparison: Comparison) -> int:
        return len(comparison.versions)

    def get_partly_read(self, comparison: Comparison) -> list[str]:
        return pairs.partly_read(comparison)


class SideSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    contest = serializers.IntegerField(source="contest.pk", allow_null=True)
    bot = serializers.IntegerField(source="version.bot_id", allow_null=True)
    version = serializers.IntegerField(source="version.number", allow_null=True)
    share = serializers.FloatField(help_text="Of its own code, from 0 to 1.")


class PairSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    entry = SideSerializer()
    other = SideSerializer()


class SourceLineSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    text = serializers.CharField()
    is_shared = serializers.BooleanField()


class SideBySideSerializer(PairSerializer):
    entry_files = serializers.DictField(child=SourceLineSerializer(many=True))
    other_files = serializers.DictField(child=SourceLineSerializer(many=True))


class CopyingRoutes(Collection[Contest]):
    @route("GET", gives=ComparisonSerializer)
    def comparison(self, request: Request, pk: str) -> Response:
        """How the search for copied code stands. 404 if there has been none."""
        found = pairs.comparison_of(user=person(request), contest=self.get_object())
        if found is None:
            raise NotFound("The entries have not been compared yet. POST here to compare them.")
        return Response(ComparisonSerializer(found).data)

    @extend_schema(request=None, responses={202: ComparisonSerializer})
    @comparison.mapping.post
    def compare(self, request: Request, pk: str) -> Response:
        """Compares the entries now. This happens by itself at the deadline."""
        user, contest = person(request), self.get_object()
        comparing.compare_now(user=user, contest=contest)
        asked = pairs.comparison_of(user=user, contest=contest)
        return Response(ComparisonSerializer(asked).data, status=202)

    @route("GET", gives=PairSerializer(many=True))
    def similar(self, request: Request, pk: str) -> Response:
        """The pairs of entries that share much of their code, the most alike first."""
        found = pairs.listed(user=person(request), contest=self.get_object())
        return self.paged(found, PairSerializer, partial(pairs.as_seen_by, person(request)))

    @route("GET", gives=SideBySideSerializer, url_path=f"similar/(?P<pair>{ID})")
    def similar_pair(self, request: Request, pk: str, pair: str) -> Response:
        """One pair, with the source of both and the lines that they share."""
        found = pairs.listed(user=person(request), contest=self.get_object())
        seen, files = pairs.side_by_side(person(request), get_object_or_404(found, pk=pair))
        whole = vars(seen) | {"entry_files": files[0], "other_files": files[1]}
        return Response(SideBySideSerializer(whole).data)
