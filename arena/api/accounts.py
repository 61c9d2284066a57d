"""The caller's own account."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, mixins, serializers, views, viewsets
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import ID, Input, person, validated
from arena.api.contests.serializers import LinkSerializer
from arena.models import ApiToken, Renaming, User
from arena.services.accounts import links, passwords, pseudonyms, removed_names, tokens
from arena.services.operations import account_deletion
from arena.site_address import site_address


class AccountSerializer(serializers.Serializer[User]):
    name = serializers.CharField(source="username")
    pseudonym = serializers.CharField()
    pseudonymous = serializers.BooleanField(help_text="Whether it is shown outside contests too.")
    has_unseen_renamings = serializers.BooleanField()
    organiser = serializers.BooleanField(source="can_organise")
    administrator = serializers.BooleanField(source="is_superuser")


class AccountInput(Input):
    pseudonym = serializers.CharField()


class RenamingSerializer(serializers.ModelSerializer[Renaming]):
    class Meta:
        model = Renaming
        fields = ["kind", "target", "old", "new", "reason", "at"]


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    key = serializers.CharField(required=False, help_text="Given once, when the token is made.")

    class Meta:
        model = ApiToken
        fields = ["id", "label", "prefix", "created_at", "key"]


class TokenInput(Input):
    label = serializers.CharField()  # type: ignore[assignment]


class DeletionInput(Input):
    password = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)


class Account(generics.RetrieveDestroyAPIView[User]):
    """Your account. Deleting it deletes your bots' source and consoles; their games stay.

    To delete it, send `{"password": "..."}` as the body. A token alone is not enough.
    """

    serializer_class = AccountSerializer
    permission_classes = [IsAuthenticated]

    def get_object(self) -> User:
        return person(self.request)

    @extend_schema(request=AccountInput)
    def patch(self, request: Request) -> Response:
        """Changes your pseudonym."""
        user = pseudonyms.change(user=person(request), **validated(AccountInput, request))
        return Response(AccountSerializer(user).data)

    def perform_destroy(self, instance: User) -> None:
        given = validated(DeletionInput, self.request)
        passwords.check_password(self.request, instance, given["password"])
        account_deletion.delete_account(instance)


class Renamings(generics.ListAPIView[Renaming]):
    """What an administrator has renamed or hidden of yours, newest first."""

    queryset = Renaming.objects.none()
    serializer_class = RenamingSerializer

    def get_queryset(self) -> QuerySet[Renaming]:
        return removed_names.of_owner(person(self.request))


class RenamingsSeen(views.APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Takes the notice of new renamings off your pages."""
        removed_names.mark_seen(person(request))
        return Response(status=204)


class Invitations(views.APIView):
    @extend_schema(request=None, responses={201: LinkSerializer})
    def post(self, request: Request) -> Response:
        """A one-time link with which someone can sign up. For organisers."""
        return Response({"link": site_address(request) + links.invite(person(request))}, status=201)


class TokenViewSet(
    mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[ApiToken]
):
    """Your API tokens. Deleting one revokes it."""

    queryset = ApiToken.objects.none()
    serializer_class = TokenSerializer
    permission_classes = [IsAuthenticated]
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[ApiToken]:
        return person(self.request).tokens.all()

    @extend_schema(request=TokenInput, responses={201: TokenSerializer})
    def create(self, request: Request) -> Response:
        given = validated(TokenInput, request)
        token, key = tokens.issue_own_token(user=person(request), **given)
        return Response({**TokenSerializer(token).data, "key": key}, status=201)
