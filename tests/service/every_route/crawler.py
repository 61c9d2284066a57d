"""Fetches every route of the project, so that one added later is fetched too."""

import re
from html import unescape
from itertools import islice, product

from django.apps import apps
from django.contrib.admindocs.views import simplify_regex
from django.urls import URLResolver, get_resolver, resolve

from arena.models import Renaming, User
from tests.service.every_route.scene import text_of

_PARAMETER = re.compile(r"(?:([\w-]+)/)?<(?:\w+:)?(\w+)>")
_MOST_FOR_A_ROUTE = 40
# The same for everyone, and slow to make.
_FIXED = ("/admin/", "/docs/", "/static/", "/workbench/", "/api/v1/schema/", "/api/v1/docs/")


def templates(patterns=None, prefix=""):
    """Each route's address, with `<name>` for its parameters."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        address = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from templates(pattern.url_patterns, address)
        elif not (template := simplify_regex(address)).startswith(_FIXED):
            yield template


def _values(folder, parameter):
    """What to try for a parameter: the ids of the model that it or its folder is named after."""
    named = {
        "game": ["expoker", 1],
        "number": [1],
        "kind": Renaming.Kind.values,
        "name": [
            name for user in User.objects.all() for name in (user.pseudonym, user.public_name)
        ],
    }
    if parameter in named:
        return named[parameter]
    models = {model._meta.model_name: model for model in apps.get_app_config("arena").get_models()}
    models |= {str(model._meta.verbose_name_plural): model for model in models.values()}
    if model := models.get(parameter) or models.get(folder):
        return list(model.objects.order_by("pk").values_list("pk", flat=True)) or [1]
    return [1, 2]


def addresses(template):
    choices = [_values(*found) for found in _PARAMETER.findall(template)]
    every = list(product(*choices))
    spread = islice(every, 0, None, -(-len(every) // _MOST_FOR_A_ROUTE))
    return [re.sub(r"<[^>]+>", "{}", template).format(*values) for values in spread]


def crawl(client, also=()):
    """By address, the status and all the text of every route and of each link that they give."""
    found, links = {}, list(also)

    def fetch(address):
        response = client.get(address)
        assert response.status_code < 500 or address == "/healthz", address
        text = re.sub(r'value="\w{32,}"', "", text_of(response))  # a token can spell anything
        found[address] = response.status_code, text
        links.extend(re.findall(r'(?:href="|"next":"http://testserver)(/[^"#]*)', text))
        wants_sign_in = response.headers.get("Location", "").startswith("/accounts/login/")
        return not wants_sign_in and response.status_code not in (401, 405)

    for template in templates():
        for address in addresses(template):
            if not fetch(address):  # and so it is with any other id
                break
    for link in map(unescape, links):
        if link not in found and not link.startswith(_FIXED) and "?next=" not in link:
            fetch(link)
    return found


def places_of(marker, found):
    """The addresses at which the marker shows, each with the words around it."""
    shown = {
        address: re.search(f".{{0,40}}{marker}.{{0,40}}", text, re.IGNORECASE)
        for address, (_, text) in found.items()
        if marker in text.lower()
    }
    return {address: match[0] for address, match in shown.items()}


def answered(found):
    """The names of the routes that showed something."""
    return {
        resolve(address.partition("?")[0]).view_name
        for address, (status, _) in found.items()
        if status == 200
    }
