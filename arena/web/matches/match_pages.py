"""A match's page, the page for watching a log, and the list of matches that other pages have."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from arena.models import Bot, Console, Match, Seat, Tournament, Version
from arena.services.matches import consoles, replays
from arena.web import reviews
from arena.web.common.lists import Search, matching, page_of


def of_tournament(request: HttpRequest, tournament: Tournament) -> dict[str, object]:
    """A page of a tournament's matches, as `matches/_list.html` needs it."""
    search = Search(request, status=Match.Status.choices)
    found = Match.objects.filter(tournament=tournament, **search.chosen)
    if search.words:
        found = found.filter(pk__in=_seating(search))
    return search.context(page_of(request, found.with_bots().order_by("number"), "matches", 20))


def of_bot(request: HttpRequest, bot: Bot) -> dict[str, object]:
    """A page of a bot's matches, as `matches/_list.html` needs it."""
    search, seats = Search(request), Seat.objects.visible_to(request.user).of_bot(bot.pk)
    if search.words:
        seats = seats.filter(match__in=_seating(search))
    page = page_of(request, seats.match_ids(), size=10)
    page.object_list = Match.objects.filter(pk__in=list(page)).with_bots()
    return search.context(page)


def _seating(search: Search) -> QuerySet[Seat, Any]:
    """The ids of the matches in which a bot of that name or owner plays."""
    named = Version.objects.filter(matching(search.words, ["bot__name", "bot__owner_name"]))
    return Seat.objects.filter(version__in=named).values("match")


def detail(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.visible_to(request.user).with_bots(), pk=pk)
    records = match.result.records if match.status == Match.Status.FINISHED else []
    rows = []
    for record in records:
        seats = map(record.seat_of, range(match.seats))
        cells = [(record.scores[seat], record.ranks[seat], record.fault_of(seat)) for seat in seats]
        rows.append((record, cells))
    own = Console.objects.visible_to(request.user).filter(seat__match=match).select_related("bot")
    own_bots = set(Bot.objects.owned_by(request.user).values_list("pk", flat=True))
    bots = [seat.version.bot for seat in match.table.all()]
    context = {
        "match": match,
        "rows": rows,
        "consoles": [(console.bot, consoles.as_text(console)) for console in own],
        "own_bots": own_bots,
        "own_name": next((bot.name for bot in bots if bot.pk in own_bots), ""),
        **reviews.of_match(request, match),
    }
    return render(request, "matches/detail.html", context)


def watch(request: HttpRequest) -> HttpResponse:
    most_bytes, too_large = replays.log_limit()
    return render(request, "matches/watch.html", {"most_bytes": most_bytes, "too_large": too_large})
