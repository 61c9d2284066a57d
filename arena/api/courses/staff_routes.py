"""The routes for a course's staff. They work in an archived course too."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import ID, Input, person, route, validated
from arena.api.courses.base import CourseRoutes
from arena.models import Staff, StaffInvitation
from arena.services.accounts import links
from arena.services.courses import staff
from arena.site_address import site_address


class StaffSerializer(serializers.ModelSerializer[Staff]):
    user = serializers.CharField(source="user.username")

    class Meta:
        model = Staff
        fields = ["id", "user", "role"]


class StaffInvitationSerializer(serializers.ModelSerializer[StaffInvitation]):
    link = serializers.CharField(required=False, help_text="Given once, when it is made.")

    class Meta:
        model = StaffInvitation
        fields = ["id", "role", "note", "expires_at", "link"]


class RoleInput(Input):
    role = serializers.ChoiceField(Staff.Role.choices)


class StaffInvitationInput(RoleInput):
    note = serializers.CharField(required=False, allow_blank=True, help_text="Who it is for.")


class StaffLinkInput(Input):
    invitation = serializers.CharField(help_text="The link, or its last part.")


class StaffRoutes(CourseRoutes):
    @route("GET", gives=StaffSerializer(many=True), url_path="staff", url_name="staff")
    def staff_list(self, request: Request, pk: str) -> Response:
        """The course's teachers and assistants."""
        return self.paged(self.staffed().staff.select_related("user"), StaffSerializer)

    @route("DELETE", url_path=f"staff/(?P<member>{ID})", if_archived=True)
    def staff_member(self, request: Request, pk: str, member: str) -> Response:
        """Takes someone off the staff. An assistant may take only themselves off."""
        found = get_object_or_404(self.staffed().staff, pk=member)
        staff.remove(user=person(request), member=found)
        return Response(status=204)

    @extend_schema(request=RoleInput, responses=StaffSerializer)
    @staff_member.mapping.patch
    def change_role(self, request: Request, pk: str, member: str) -> Response:
        """Makes a teacher an assistant, or an assistant a teacher."""
        found = get_object_or_404(self.managed().staff, pk=member)
        given = validated(RoleInput, request)
        changed = staff.change_role(user=person(request), member=found, **given)
        return Response(StaffSerializer(changed).data)

    @route(
        "GET",
        gives=StaffInvitationSerializer(many=True),
        url_path="staff/invitations",
        if_archived=True,
    )
    def staff_invitations(self, request: Request, pk: str) -> Response:
        """The invitations to the staff that are still open."""
        return self.paged(self.managed().staff_invitations.open(), StaffInvitationSerializer)

    @extend_schema(request=StaffInvitationInput, responses={201: StaffInvitationSerializer})
    @staff_invitations.mapping.post
    def invite_to_staff(self, request: Request, pk: str) -> Response:
        """Makes a link with which one person joins the staff."""
        course, given = self.managed(), validated(StaffInvitationInput, request)
        invitation, path = staff.invite(user=person(request), course=course, **given)
        shown: dict[str, Any] = StaffInvitationSerializer(invitation).data
        return Response({**shown, "link": site_address(request) + path}, status=201)

    @route("DELETE", url_path=f"staff/invitations/(?P<invitation>{ID})", if_archived=True)
    def withdraw_staff_invitation(self, request: Request, pk: str, invitation: str) -> Response:
        """Stops an invitation from working."""
        found = get_object_or_404(self.managed().staff_invitations, pk=invitation)
        staff.withdraw(user=person(request), invitation=found)
        return Response(status=204)

    @route("POST", takes=StaffLinkInput, detail=False, url_path="staff/accept")
    def join_staff(self, request: Request) -> Response:
        """Joins the staff of the course that an invitation is for."""
        link = validated(StaffLinkInput, request)["invitation"]
        if (invitation := StaffInvitation.objects.by_link(link)) is None:
            raise NotFound(links.SPENT)
        return self.answer(staff.accept(user=person(request), invitation=invitation).course)
