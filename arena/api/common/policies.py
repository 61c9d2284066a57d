"""The classes that DRF's settings name. They load first, so they must not import its views."""

import copy
import re
from typing import Any

from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication, exceptions, negotiation, pagination
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from arena.models import User
from arena.services.accounts import tokens


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        if request.headers.get("Authorization", "").lower().startswith("bearer "):
            raise exceptions.AuthenticationFailed("Write the header as `Authorization: Token KEY`.")
        return super().authenticate(request)

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := tokens.user_for_token(key):
            return user, None
        raise exceptions.AuthenticationFailed(
            "This token is unknown or revoked. Make a new one on your account page."
        )


class _TokenInSchema(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "arena.api.common.policies.TokenAuthentication"
    priority = 1


class Pagination(pagination.PageNumberPagination):
    page_size, max_page_size, page_size_query_param = 50, 200, "page_size"

    def get_page_size(self, request: Request) -> int | None:
        """Refuses a `page_size` that is no count, which DRF would pass over, and two of either."""
        for name in ("page", "page_size"):
            if len(request.query_params.getlist(name)) > 1:
                raise exceptions.ValidationError({name: ["Give this only once."]})
        if not re.fullmatch("[1-9][0-9]{0,17}", request.query_params.get("page_size", "1")):
            raise exceptions.ValidationError({"page_size": ["Give a whole number, from 1."]})
        return super().get_page_size(request)


class LenientNegotiation(negotiation.DefaultContentNegotiation):
    """Accepts any `Accept` header, so that a client may ask a download for `application/zip`."""

    def select_renderer(
        self, request: Request, renderers: Any, format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        try:
            return super().select_renderer(request, renderers, format_suffix)
        except exceptions.NotAcceptable:
            return renderers[0], renderers[0].media_type


def complete_schema(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """Adds to the schema that any route may refuse, and that all but files are sent as JSON."""
    body = {"application/json": {"schema": {"type": "object"}}}
    refusal = {"description": "A refusal: `detail`, or messages by field.", "content": body}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = copy.deepcopy(refusal)
            takes = operation.get("requestBody", {}).get("content", {})
            if "application/json" in takes:
                operation["requestBody"]["content"] = {
                    "application/json": takes["application/json"]
                }
    return result
