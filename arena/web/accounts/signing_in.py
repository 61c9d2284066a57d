"""What the pages that sign someone in share."""

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

BACKEND = "django.contrib.auth.backends.ModelBackend"


def next_page(request: HttpRequest) -> str:
    """The page to go on to, which is always one of this site's."""
    path = request.GET.get("next", "")
    is_ours = path[:1] == "/" and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_ours else "/"
