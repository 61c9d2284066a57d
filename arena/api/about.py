"""The arena itself: what it gives a bot, and how it is doing."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.base import person
from arena.services import health, workbench


class AboutSerializer(serializers.Serializer[Any]):
    python = serializers.CharField()
    numpy = serializers.CharField()
    modules = serializers.ListField(child=serializers.CharField())
    limits = serializers.DictField(child=serializers.FloatField())


class FindingSerializer(serializers.Serializer[Any]):
    part = serializers.CharField()
    level = serializers.CharField()
    detail = serializers.CharField()
    remedy = serializers.CharField(allow_blank=True)


class About(views.APIView):
    @extend_schema(responses=AboutSerializer)
    def get(self, request: Request) -> Response:
        """The Python, modules and limits that a bot gets here."""
        return Response(workbench.about())


class Status(views.APIView):
    @extend_schema(responses=FindingSerializer(many=True))
    def get(self, request: Request) -> Response:
        """How each part of the service is doing, for administrators."""
        return Response(FindingSerializer(health.status_for(person(request)), many=True).data)
