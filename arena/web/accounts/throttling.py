"""Whose sign-ups, and whose failed sign-ins, are counted together."""

import ipaddress
import re
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from arena.services.accounts.passwords import throttled_name

_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")  # as some proxies write an address


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return throttled_name(str((credentials or request.POST).get("username", "")))


def client_address(request: HttpRequest) -> str:
    """Where a sign-in comes from. One IPv6 machine can take any address of its /64."""
    return _network(request, ipv6_prefix=64)


def client_site(request: HttpRequest) -> str:
    """Where a sign-up comes from. One customer or campus can hold a whole IPv6 /48."""
    return _network(request, ipv6_prefix=48)


def _network(request: HttpRequest, ipv6_prefix: int) -> str:
    """The client's network. Behind a proxy only the last address counts: others can be forged."""
    forwarded = request.headers.get("X-Forwarded-For") if settings.SECURE_PROXY_SSL_HEADER else None
    last = str(forwarded or request.META.get("REMOTE_ADDR", "")).rpartition(",")[2].strip()
    if with_port := _WITH_PORT.fullmatch(last):
        last = with_port[1] or with_port[2]
    try:
        address = ipaddress.ip_address(last)
    except ValueError:  # some proxies write `unknown`, which PostgreSQL refuses
        return "0.0.0.0"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    network = ipaddress.IPv6Network((int(address), ipv6_prefix), strict=False)
    return str(address.ipv4_mapped or network.network_address)
