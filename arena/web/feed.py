"""The Atom feed of results."""

import re
import uuid
from dataclasses import dataclass
from datetime import datetime

from django.contrib.syndication.views import Feed
from django.http import Http404, HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.http import urlencode

from arena.services.games import availability
from arena.services.tournaments import latest_results
from arena.site_address import site_address

_SITE = "Card Bot Arena"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class _Asked:
    site: str
    game: str

    def address_of(self, route: str) -> str:
        query = f"?{urlencode({'game': self.game})}" if self.game else ""
        return f"{self.site}{reverse(route)}{query}"


@dataclass(frozen=True)
class _Item:
    site: str
    result: latest_results.Result


class ResultsFeed(Feed[_Item, _Asked]):
    """Every address in it is whole, since Django would complete one from the request's host."""

    feed_type = Atom1Feed
    author_name = _SITE

    def get_object(self, request: HttpRequest, *_: object, **__: object) -> _Asked:
        game = request.GET.get("game", "")
        if game and not availability.is_known(game):
            raise Http404
        return _Asked(site_address(request), game)

    def title(self, asked: _Asked) -> str:
        subject = availability.title(asked.game) if asked.game else "Tournament"
        return _for_xml(f"{subject} results · {_SITE}")

    def link(self, asked: _Asked) -> str:
        return asked.address_of("tournaments")

    def feed_url(self, asked: _Asked) -> str:
        return asked.address_of("feed")

    feed_guid = feed_url

    def items(self, asked: _Asked) -> list[_Item]:
        return [_Item(asked.site, result) for result in latest_results.newest(asked.game)]

    def item_title(self, item: _Item) -> str:
        name = item.result.tournament.name
        winners = [row.version.bot.name for row in item.result.leaders if row.rank == 1]
        if len(winners) == 1:
            return _for_xml(f"{name}: {winners[0]} wins")
        return _for_xml(f"{name}: a tie for first place" if winners else name)

    def item_description(self, item: _Item) -> str:
        context = {"site": item.site, **vars(item.result)}
        return _for_xml(render_to_string("tournaments/_feed_entry.html", context).strip())

    def item_link(self, item: _Item) -> str:
        return item.site + item.result.tournament.get_absolute_url()

    def item_guid(self, item: _Item) -> str:
        """An id that outlasts a renaming and a move to another address, and is no other arena's."""
        tournament = item.result.tournament
        key = f"tournament/{tournament.pk}/{tournament.created_at:%Y%m%d%H%M%S}"
        return uuid.uuid5(uuid.NAMESPACE_URL, key).urn

    def item_pubdate(self, item: _Item) -> datetime | None:
        return item.result.tournament.ended_at

    item_updateddate = item_pubdate


def _for_xml(text: str) -> str:
    """Replaces what XML cannot hold, even escaped. One such name would break the whole feed."""
    return _NOT_IN_XML.sub("\ufffd", text)
