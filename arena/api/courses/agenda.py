"""The route of a student's agenda."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import person, validated
from arena.models import Course, Entrant
from arena.services.contests.entry_status import EntryStatus
from arena.services.courses import agenda


class AgendaQuery(serializers.Serializer[Any]):
    course = serializers.IntegerField(required=False, min_value=0, max_value=10**18)


class AgendaItemSerializer(serializers.Serializer[Any]):
    contest = serializers.IntegerField(source="contest.pk")
    name = serializers.CharField(source="contest.name")
    course = serializers.IntegerField(source="contest.course_id", allow_null=True)
    deadline = serializers.DateTimeField(source="state.entrant.deadline", help_text="Your own.")
    status = serializers.ChoiceField(EntryStatus.choices, source="state.status")
    milestones = serializers.IntegerField(
        source="progress.checkable", allow_null=True, help_text="Those that need no final."
    )
    milestones_met = serializers.IntegerField(
        source="progress.met", allow_null=True, help_text="In your upload's trial."
    )
    published_at = serializers.DateTimeField(source="contest.published_at", allow_null=True)
    rank = serializers.IntegerField(allow_null=True)
    ranked = serializers.IntegerField(allow_null=True, help_text="How many the rank is among.")
    points = serializers.DecimalField(None, 2, allow_null=True)
    most_points = serializers.DecimalField(
        None, 2, source="progress.scheme.most_points", allow_null=True
    )


@extend_schema_view(get=extend_schema(parameters=[AgendaQuery]))
class Agenda(generics.ListAPIView[Entrant]):
    """Your contests, with the next one due on top, and where you stand in each."""

    queryset = Entrant.objects.none()
    serializer_class = AgendaItemSerializer

    def get_queryset(self) -> QuerySet[Entrant]:
        user, pk = person(self.request), validated(AgendaQuery, self.request).get("course")
        course = None if pk is None else get_object_or_404(Course.objects.visible_to(user), pk=pk)
        return agenda.entrants_of(user, course)

    def list(self, request: Request, *arguments: Any, **keywords: Any) -> Response:
        page = self.paginate_queryset(self.get_queryset()) or []
        items = agenda.items(page, user=person(request))
        return self.get_paginated_response(AgendaItemSerializer(items, many=True).data)
