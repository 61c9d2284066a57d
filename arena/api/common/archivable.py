"""What courses and contests share: who may run one, being archived, and being deleted."""

from typing import Any, TypeVar

import django_filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import Collection, Input, person, route, validated
from arena.models import Contest, Course
from arena.services.common.archives import require_not_archived
from arena.services.contests import permissions
from arena.services.courses import archiving, deletion

A = TypeVar("A", bound=Contest | Course)


class NameInput(Input):
    name = serializers.CharField(default="", allow_blank=True)


class ArchivedFilter(django_filters.FilterSet):  # type: ignore[misc]
    archived = django_filters.BooleanFilter(method=lambda rows, _, wanted: rows.archived(wanted))


class Archivable(Collection[A]):
    # Every route that changes an archived row is refused, unless it is declared with this.
    if_archived = False

    def check_object_permissions(self, request: Request, obj: Any) -> None:
        super().check_object_permissions(request, obj)
        if not (request.method in SAFE_METHODS or self.if_archived or self.action == "destroy"):
            require_not_archived(obj)

    def staffed(self) -> A:
        """The row, if the caller is on its staff."""
        row = self.get_object()
        permissions.require_staff(person(self.request), row)
        return row

    def managed(self) -> A:
        """The row, if the caller runs it."""
        row = self.get_object()
        permissions.require_manager(person(self.request), row)
        return row

    @route("POST", if_archived=True)
    def archive(self, request: Request, pk: str) -> Response:
        """Makes it read-only, once it is over."""
        archiving.archive(user=person(request), of=(row := self.get_object()))
        return self.answer(row)

    @route("POST", if_archived=True)
    def unarchive(self, request: Request, pk: str) -> Response:
        """Brings it back from the archive."""
        archiving.bring_back(user=person(request), of=(row := self.get_object()))
        return self.answer(row)

    @extend_schema(responses={204: None})
    def destroy(self, request: Request, pk: str) -> Response:
        """Deletes it for good. To confirm, send its name as the body: `{"name": "..."}`."""
        row = self.managed()
        deletion.delete(user=person(request), of=row, **validated(NameInput, request))
        return Response(status=204)
