"""The caller's own account."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, mixins, serializers, views, viewsets
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import ID, Input, person, validated
from arena.api.contests.serializers import LinkSerializer
from arena.models import ApiToken, User
from arena.services.accounts import links, passwords, tokens
from arena.services.operations import account_deletion
from arena.site_address import site_address


class AccountSerializer(serializers.Serializer[User]):
    name = serializers.CharField(source="username")
    organiser = serializers.BooleanField(source="can_organise")
    administrator = serializers.BooleanField(source="is_superuser")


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

    def perform_destroy(self, instance: User) -> None:
        given = validated(DeletionInput, self.request)
        passwords.check_password(self.request, instance, given["password"])
        account_deletion.delete_account(instance)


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
