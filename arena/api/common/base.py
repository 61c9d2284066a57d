"""What every route shares: declaring it, reading input, paging and errors."""

import logging
from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import django_filters
import msgspec
from django import forms
from django.db.models import Model
from django.http import QueryDict
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers, views, viewsets
from rest_framework.decorators import action
from rest_framework.fields import empty
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from arena.models import User
from engine.errors import GameError, InputError
from engine.games import GameUnavailableError

if TYPE_CHECKING:
    from rest_framework.decorators import ViewSetAction

ID = r"[0-9]{1,18}"
LARGEST = 2**31 - 1  # that an integer column holds

M = TypeVar("M", bound=Model)
Method = Literal["GET", "POST", "DELETE"]
Shape = type[serializers.Serializer[Any]]

logger = logging.getLogger(__name__)


class Collection(viewsets.ReadOnlyModelViewSet[M]):
    """The routes that list a model's rows and show one. `route` adds others."""

    lookup_value_regex = ID

    def answer(self, row: M, status: int = 200) -> Response:
        """Answers with the row as it now stands."""
        return Response(self.get_serializer(self.get_queryset().get(pk=row.pk)).data, status)

    def paged(self, rows: Any, shape: Shape, complete: Callable[[Any], Any] = list) -> Response:
        """Answers with a page of rows. `complete` adds what is too dear to work out for all."""
        page = complete(self.paginate_queryset(rows))
        return self.get_paginated_response(shape(page, many=True).data)


def route(
    method: Method,
    takes: Shape | None = None,
    gives: Any = empty,
    detail: bool = True,
    **options: Any,
) -> "Callable[[Any], ViewSetAction[Any]]":
    """DRF's `action`, with its entry in the schema. It gives the row, unless told otherwise."""
    if takes and issubclass(takes, FileInput):
        options["parser_classes"] = [MultiPartParser]
    describe = extend_schema(request=takes, responses=gives, filters=False)
    return lambda handler: describe(action([method], detail, **options)(handler))


def file_of(*content_types: str) -> dict[tuple[int, str], OpenApiTypes]:
    """Describes a download in the schema."""
    return {(200, content_type): OpenApiTypes.BINARY for content_type in content_types}


def private_answer(value: object, status: int = 200) -> Response:
    """Answers with a struct, which no cache may keep."""
    headers = {"Cache-Control": "private, no-store"}
    return Response(msgspec.to_builtins(value), status, headers=headers)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, GameError):
        logger.error("%s", error, exc_info=error)
    if isinstance(error, GameUnavailableError | GameError):
        return Response({"detail": str(error)}, 409)
    if isinstance(error, InputError):
        field, status = getattr(error, "field", None), getattr(error, "status", 400)
        return Response({field: [str(error)]} if field else {"detail": str(error)}, status)
    if isinstance(error, RecursionError):
        error = exceptions.ParseError("The JSON is nested too deeply.")
    return views.exception_handler(error, context)


def person(request: Request) -> User:
    if not isinstance(request.user, User):
        raise exceptions.NotAuthenticated
    return request.user


def validated(shape: Shape, request: Request, partial: bool = False) -> dict[str, Any]:
    """The request's checked input: its body, or the query of one that only reads."""
    is_read = request.method in ("GET", "HEAD")
    reader = shape(data=request.query_params if is_read else request.data, partial=partial)
    reader.is_valid(raise_exception=True)
    return dict(reader.validated_data)


class Input(serializers.Serializer[Any]):
    """A serializer that refuses unknown fields, so a mistyped `starts_at` cannot mean "now"."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, QueryDict) and any(name.startswith("{") for name in data):
            advice = "This looks like JSON. Send it with `Content-Type: application/json`."
            raise exceptions.ValidationError({"detail": advice})
        values = super().to_internal_value(data)
        if unknown := [name for name in data if name not in self.fields]:
            known = ", ".join(self.fields)
            raise exceptions.ValidationError(
                {"detail": f"There is no field {unknown[0]!a:.60}. The fields are: {known}."}
            )
        return values


class IdFilter(django_filters.NumberFilter):  # type: ignore[misc]
    """Filters by an id. A plain `NumberFilter` takes 1.5 for 1, and lets huge numbers through."""

    field_class = forms.IntegerField

    def __init__(self, field_name: str | None = None, method: str | None = None) -> None:
        super().__init__(field_name, method=method, min_value=0, max_value=10**18)


class MomentField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        if timezone.is_naive(value):
            raise exceptions.ValidationError(
                "Give the time with its offset, as in 2030-01-31T18:00Z."
            )
        return super().enforce_timezone(value)


class DescriptionField(serializers.CharField):
    def __init__(self) -> None:
        super().__init__(
            required=False, allow_blank=True, trim_whitespace=False, help_text="In Markdown."
        )


class FileInput(Input):
    file = serializers.FileField(
        allow_empty_file=True,  # the service says more about an empty one
        error_messages={"invalid": "Send this as a file. With curl, write -F file=@bot.py."},
    )


class MatchSettingsInput(Input):
    name = serializers.CharField()
    description = DescriptionField()
    game = serializers.CharField()
    seats = serializers.IntegerField(required=False, help_text="By default, the fewest allowed.")
    deals = serializers.IntegerField(default=10, max_value=LARGEST, help_text="Per table.")
    options = serializers.DictField(required=False)
    time_limit = serializers.FloatField(
        required=False, allow_null=True, help_text="CPU seconds per bot per game."
    )
    time_zone = serializers.CharField(required=False)

    def validate_time_limit(self, seconds: float | None) -> float | None:
        if isinstance(self.initial_data["time_limit"], bool):  # `FloatField` takes true for 1
            raise exceptions.ValidationError("A valid number is required.")
        return seconds


# No docstring, since the schema would give it to every row that has these fields.
class NamesAVersion(serializers.Serializer[Any]):
    bot = serializers.IntegerField(source="version.bot_id")
    name = serializers.CharField(source="version.bot.name")
    owner = serializers.CharField(source="version.bot.owner_name")
    version = serializers.IntegerField(source="version.number")
