"""The caller's single sign-on. Connecting one takes a browser."""

from django.http import Http404
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated

from arena.api.accounts import DeletionInput
from arena.api.common.base import person, validated
from arena.models import SignOn
from arena.services.accounts import passwords
from arena.services.accounts.sign_on import identities


class SignOnSerializer(serializers.ModelSerializer[SignOn]):
    class Meta:
        model = SignOn
        fields = ["issuer", "subject", "address", "used_at"]


class AccountSignOn(generics.RetrieveDestroyAPIView[SignOn]):
    """Who you are at the single sign-on provider, or 404 if your account is not connected.

    To disconnect it, send `{"password": "..."}` as the body.
    """

    serializer_class = SignOnSerializer
    permission_classes = [IsAuthenticated]

    def get_object(self) -> SignOn:
        if sign_on := identities.of(person(self.request)):
            return sign_on
        raise Http404

    def perform_destroy(self, instance: SignOn) -> None:
        given = validated(DeletionInput, self.request)
        passwords.check_password(self.request, instance.user, given["password"])
        identities.disconnect(instance.user)
