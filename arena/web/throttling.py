"""Whose failed sign-ins are counted together."""

import ipaddress
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from arena.services.accounts import throttled_name


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return throttled_name(str((credentials or request.POST).get("username", "")))


def client_address(request: HttpRequest) -> str:
    """Behind our proxy, the last address is the one that it added. The rest can be forged."""
    forwarded = request.headers.get("X-Forwarded-For") if settings.SECURE_PROXY_SSL_HEADER else None
    last = str(forwarded or request.META.get("REMOTE_ADDR", "")).rpartition(",")[2].strip()
    try:
        return str(ipaddress.ip_address(last.partition("%")[0]))
    except ValueError:  # some proxies write `unknown` or add a port, which PostgreSQL refuses
        return "0.0.0.0"
