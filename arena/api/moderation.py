"""Moderation, for administrators."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.accounts import RenamingSerializer
from arena.api.common.base import Input, person, validated
from arena.models import Renaming, User
from arena.services.moderation import deactivation, finding, renaming


class SearchInput(serializers.Serializer[Any]):
    q = serializers.CharField(default="", allow_blank=True, max_length=100)
    kind = serializers.ChoiceField(Renaming.Kind.choices, default="", allow_blank=True)


class FoundSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(Renaming.Kind.choices, source="kind_of")
    id = serializers.IntegerField(source="target")
    text = serializers.CharField()
    belongs_to = serializers.CharField(source="context", allow_null=True)


class RenamingInput(Input):
    text = serializers.CharField(default="", allow_blank=True, help_text="Empty to hide it.")
    reason = serializers.CharField(default="", allow_blank=True, help_text="Shown to its owner.")


class RecordSerializer(RenamingSerializer):
    by = serializers.CharField(source="by.username", allow_null=True)

    class Meta(RenamingSerializer.Meta):
        fields = [*RenamingSerializer.Meta.fields, "by"]


class ActiveSerializer(Input):
    active = serializers.BooleanField(source="is_active")


@extend_schema(parameters=[SearchInput])
class Names(generics.ListAPIView[Any]):
    """The names and descriptions that have all the words of `q`."""

    queryset = User.objects.none()
    serializer_class = FoundSerializer
    filter_backends = []

    def get_queryset(self) -> Any:
        user = person(self.request)
        given = validated(SearchInput, self.request)
        return finding.search(user=user, words=given["q"].split(), kind=given["kind"])


class OneName(views.APIView):
    @extend_schema(request=RenamingInput, responses=RecordSerializer)
    def post(self, request: Request, kind: str, pk: int) -> Response:
        """Renames or hides it, everywhere that it shows."""
        finding.require_administrator(user := person(request))
        done = renaming.rename(user=user, kind=kind, target=pk, **validated(RenamingInput, request))
        return Response(RecordSerializer(done).data)


class History(generics.ListAPIView[Renaming]):
    """All that administrators have renamed or hidden, newest first."""

    queryset = Renaming.objects.none()
    serializer_class = RecordSerializer

    def get_queryset(self) -> Any:
        return finding.history(user=person(self.request))


class OneAccount(views.APIView):
    @extend_schema(request=ActiveSerializer, responses=ActiveSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Deactivates an account, which ends its recurring tournaments, or activates it again."""
        finding.require_administrator(user := person(request))
        given = validated(ActiveSerializer, request)
        return Response(
            ActiveSerializer(deactivation.set_active(user=user, target=pk, **given)).data
        )
