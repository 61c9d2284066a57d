"""The review of a person's own game, and what reviews add to a match's and a bot's page."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.models import Bot, Match, Play
from arena.services.reviews import habits, permissions
from arena.web.common.actions import attempt, game_or_404, person


def of_match(request: HttpRequest, match: Match) -> dict[str, object]:
    """What `reviews/_review.html` needs on a match's page."""
    is_off = permissions.is_off_for_match(request.user, match)
    return {"no_review": permissions.TURNED_OFF if is_off else ""}


def of_own_bot(request: HttpRequest, bot: Bot) -> dict[str, object]:
    """What `reviews/_habits.html` needs."""
    if permissions.is_off_for_bot(request.user, bot):
        return {"no_review": permissions.TURNED_OFF}
    return {"habits": habits.read(request.user, bot)}


@login_required
@require_POST
def find_habits(request: HttpRequest, pk: int) -> HttpResponse:
    bot = get_object_or_404(Bot.objects.visible_to(request.user), pk=pk)
    with attempt(request, "Its habits will show below, from its latest games."):
        habits.ask(user=person(request), bot=bot)
        return redirect(f"{bot.get_absolute_url()}#habits")
    return redirect(bot)  # to the top, where the refusal is


@never_cache
def own_game(request: HttpRequest, game: str) -> HttpResponse:
    """The replay and review of the game that this browser has just played."""
    rules = game_or_404(game)
    over = Play.objects.filter(rules=rules.rules, status=Play.Status.OVER)
    play = over.filter(key=request.session.get(f"play {game}", "")).first()
    is_off = play is not None and permissions.is_off_for_play(request.user, play)
    context = {"game": rules, "play": play, "no_review": permissions.TURNED_OFF if is_off else ""}
    return render(request, "reviews/own_game.html", context)
