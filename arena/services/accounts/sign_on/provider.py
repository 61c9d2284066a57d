"""Asks the provider who a visitor is. Authlib speaks the protocol, and checks every answer."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from arena.config import SignOnProvider
from arena.models.names import fold_name
from arena.services.common.refusals import RefusalError

_TIMEOUT_SECONDS = 5
_VERIFIED_CLAIMS = ("email_verified", "xms_edov")  # Microsoft Entra has only the second

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Identity:
    issuer: str
    subject: str
    address: str  # folded, and empty unless it is verified


def configured() -> SignOnProvider:
    if settings.ARENA_SIGN_ON is None:
        raise RefusalError("This arena has no single sign-on.", status=404)
    return settings.ARENA_SIGN_ON


def redirect_uri() -> str:
    return f"{settings.ARENA_PUBLIC_URL}{reverse('sign-on-return')}"


def begin(request: HttpRequest, next_page: str) -> str:
    """The provider's page to send the browser to. The session keeps what must come back."""
    client = _client(configured())
    # Someone who is signed in comes to prove who they are, so a remembered sign-in will not do.
    prompt = {"prompt": "login"} if request.user.is_authenticated else {}
    with _failures_explained():
        asked = client.create_authorization_url(redirect_uri(), **prompt)
    client.save_authorize_data(request, redirect_uri=redirect_uri(), next_page=next_page, **asked)
    return str(asked["url"])


def awaited_page(request: HttpRequest) -> str | None:
    """Where the visitor was going, if this browser began the sign-in that it returns from."""
    framework = _client(configured()).framework
    begun = framework.get_state_data(request.session, request.GET.get("state"))
    return begun["next_page"] if begun else None


def finish(request: HttpRequest) -> Identity:
    """Who the provider says has come back."""
    provider = configured()
    if request.GET.get("error") == "access_denied":
        raise RefusalError(f"The sign-in was cancelled, or {provider.name} did not allow it.")
    if awaited_page(request) is None:
        raise RefusalError("That sign-in is too old, or began in another browser. Try again.")
    client = _client(provider)
    with _failures_explained():
        token = client.authorize_access_token(request)
        if "id_token" not in token:  # Authlib would then have checked nothing
            raise ValueError("The answer has no ID token.")
        claims = token["userinfo"]
        subject = claims["sub"]
        if not (isinstance(subject, str) and 0 < len(subject) < 256 and subject.isprintable()):
            raise ValueError("The ID token has no usable subject.")
        is_told = "email" in claims and any(name in claims for name in _VERIFIED_CLAIMS)
        if not is_told and "userinfo_endpoint" in client.server_metadata:
            fuller = client.userinfo(token=token)
            claims = fuller if "email" in fuller else claims
    return Identity(provider.issuer, subject, verified_address(claims, provider))


def verified_address(claims: Mapping[str, Any], provider: SignOnProvider) -> str:
    """The address that the provider vouches for, folded, or else nothing."""
    address = claims.get("email")
    if not (isinstance(address, str) and len(address) < 255 and address.isprintable()):
        return ""
    folded = fold_name(address)
    if not address.isascii() and folded != address:  # straße.example is not strasse.example
        return ""
    if said := [claims[name] for name in _VERIFIED_CLAIMS if name in claims]:
        is_verified = all(value is True or value == "true" for value in said)
    else:
        is_verified = folded.partition("@")[2] in provider.trusted_domains
    return folded if is_verified else ""


def problem() -> str:
    """Why the provider's description or keys cannot be read just now, if they cannot."""
    try:
        client = _new_client(configured())
        client.create_authorization_url(redirect_uri())
        client.fetch_jwk_set()
    except Exception as error:  # as in `_failures_explained`
        return str(error)
    return ""


@contextmanager
def _failures_explained() -> Iterator[None]:
    """Tells the visitor what they can do, and the log what went wrong."""
    name = configured().name
    try:
        yield
    except Exception as error:  # Authlib, joserfc and Requests have no base class in common
        logger.error("Single sign-on failed: %s: %.500r", type(error).__name__, str(error))
        advice = (
            f"{name} is not answering as it should. Try again in a few minutes."
            if isinstance(error, OSError)
            else f"The answer from {name} could not be accepted. Try again. If that fails too, "
            "tell an administrator: the arena's log has the cause."
        )
        raise RefusalError(advice, status=502) from None


def _new_client(provider: SignOnProvider) -> Any:
    from authlib.integrations.django_client import OAuth  # late, since it is slow to load

    return OAuth().register(
        "provider",
        client_id=provider.client_id,
        client_secret=provider.client_secret,
        server_metadata_url=f"{provider.issuer}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid email",
            "code_challenge_method": "S256",
            "default_timeout": _TIMEOUT_SECONDS,
        },
    )


_client = cache(_new_client)  # which keeps the provider's description and keys
