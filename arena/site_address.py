"""The site's own address, for links that leave the site: in invitations, mail and commands."""

from django.conf import settings
from django.http import HttpRequest


def site_address(request: HttpRequest) -> str:
    """`ARENA_PUBLIC_URL`, or else the address that the request came to, with no final slash."""
    return str(settings.ARENA_PUBLIC_URL or request.build_absolute_uri("/").rstrip("/"))
