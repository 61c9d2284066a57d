"""A match's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from arena.models import Bot, Console, Match
from arena.services import consoles


def detail(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.visible_to(request.user).with_bots(), pk=pk)
    records = match.result.records if match.status == Match.Status.FINISHED else []
    games = [
        [
            (r.scores[seat], r.ranks[seat], r.fault_of(seat))
            for seat in map(r.seat_of, range(match.seats))
        ]
        for r in records
    ]
    own = Console.objects.visible_to(request.user).filter(seat__match=match).select_related("bot")
    context = {
        "match": match,
        "rows": list(zip(records, games, strict=True)),
        "consoles": [(console.bot, consoles.as_text(console)) for console in own],
        "own_bots": set(Bot.objects.owned_by(request.user).values_list("pk", flat=True)),
    }
    return render(request, "matches/detail.html", context)
