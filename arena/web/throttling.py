"""Whose failed sign-ins are counted together."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Names ignore case, so their count must too."""
    return str((credentials or request.POST).get("username", "")).upper().lower()[:150]


def client_address(request: HttpRequest) -> str:
    """Behind our proxy, the last address is the one that it added. The rest can be forged."""
    forwarded = request.headers.get("X-Forwarded-For") if settings.SECURE_PROXY_SSL_HEADER else None
    return str(forwarded or request.META.get("REMOTE_ADDR", "")).rpartition(",")[2].strip()
