"""The list of a person's bots, and each bot's page with its buttons."""

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.models import Bot, Version
from arena.services.bots import active_version, deletion, sharing, uploads
from arena.services.contests import real_names
from arena.services.matches import losses_and_faults
from arena.services.ratings import head_to_head, leaderboards
from arena.services.tournaments import scheduling
from arena.services.versions import reading, verdicts
from arena.web import reviews
from arena.web.bots import offers
from arena.web.bots.uploading import CodeForm, say_if_not_new
from arena.web.common.actions import attempt, form_page, person, refusals_on, sent
from arena.web.common.charts import history_charts, interval_bars
from arena.web.common.fields import game_choices
from arena.web.common.lists import page_of, searched
from arena.web.matches import match_pages

_SHORT_LIST = 10
_HISTORY_POINTS = 200


class ChallengeForm(forms.Form):
    bot = forms.TypedChoiceField(label="Your bot", coerce=int)
    deals = forms.IntegerField(
        initial=50, min_value=1, max_value=10**9, help_text="Each is played from every seat."
    )


def _visible(request: HttpRequest, pk: int) -> Bot:
    return get_object_or_404(Bot.objects.visible_to(request.user).select_related("owner"), pk=pk)


@login_required
def own_bots(request: HttpRequest) -> HttpResponse:
    own = Bot.objects.owned_by(request.user).select_related("active_version", "contest")
    listed = leaderboards.with_standing(own.order_by("retired", "-pk"))
    context = searched(request, listed, ["name"], game=game_choices())
    return render(request, "bots/list.html", context)


@never_cache
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    bot = _visible(request, pk)
    is_owner = bot.is_owned_by(request.user)
    form = CodeForm(**sent(request))
    if is_owner:
        form.open_with(offers.of_own_bot(request.user, bot))
    if form.is_valid():
        with refusals_on(form):
            stored = uploads.submit_version(user=person(request), bot=bot, **form.cleaned_data)
            say_if_not_new(request, stored)
            return redirect(bot)
    versions = page_of(request, bot.versions.order_by("-number"), "versions", _SHORT_LIST)
    context = {
        "bot": bot,
        "is_owner": is_owner,
        "entered_by": real_names.of_entries(request.user, bot.contest, [bot.pk]).get(bot.pk),
        "form": form,
        "versions": versions,
        **_versions(request, bot, list(versions), is_owner),
        "insights": bot.active_version
        and losses_and_faults.about(request.user, bot.active_version),
        **match_pages.of_bot(request, bot),
        **(reviews.of_own_bot(request, bot) if is_owner else {}),
        **_ratings(bot, [bot.active_version_id, *(version.pk for version in versions)]),
    }
    return render(request, "bots/detail.html", context)


def _versions(
    request: HttpRequest, bot: Bot, listed: list[Version], is_owner: bool
) -> dict[str, object]:
    """What the list of versions needs, and for an owner the verdict on the newest."""
    sources = reading.sources_of(request.user, bot).filter(version__in=listed)
    newest = bot.versions.defer("console").last() if is_owner else None
    found = verdicts.of_versions(request.user, [newest, *listed]) if newest else {}
    return {
        "is_checking": any(version.status == Version.Status.PENDING for version in listed),
        "readable": set(sources.values_list("pk", flat=True)),
        "open_versions": sharing.open_versions(bot),
        "newest": newest,
        "verdict": newest and found.get(newest.pk),
        "listed": [(version, found.get(version.pk)) for version in listed],
        "compares": settings.ARENA_COMPARE,
    }


def _ratings(bot: Bot, versions: list[int | None]) -> dict[str, object]:
    ratings = list(leaderboards.ratings_of(bot).filter(version__in=versions))
    current = [rating for rating in ratings if rating.version_id == bot.active_version_id]
    is_in_play = Bot.objects.ready(bot.game).filter(pk=bot.pk).exists()
    history = list(leaderboards.history_of(bot).reverse()[:_HISTORY_POINTS])
    return {
        "ratings": interval_bars(sorted(ratings, key=lambda rating: rating.board.seats)),
        "awaits_rating": settings.ARENA_LADDER and is_in_play and not current,
        "paused": [rating for rating in current if rating.mostly_faults],
        "opponents": [
            (seats, _most_played(head_to_head.Meetings.of(bot, seats)))
            for seats in (rating.board.seats for rating in current)
        ],
        "history": history,
        "charts": history_charts(history),
        "can_be_challenged": is_in_play,
    }


def _most_played(meetings: head_to_head.Meetings) -> list[head_to_head.Opponent]:
    return meetings.against(meetings.most_played()[:_SHORT_LIST])


@login_required
@require_POST
def activate(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    bot = _visible(request, pk)
    with attempt(request, f"Version {number} is now the active one."):
        active_version.activate(user=person(request), bot=bot, number=number)
    return redirect(bot)


@login_required
@require_POST
def retire(request: HttpRequest, pk: int) -> HttpResponse:
    bot = _visible(request, pk)
    with attempt(request, "Retired. To bring it back, activate or upload a working version."):
        active_version.retire(user=person(request), bot=bot)
    return redirect(bot)


@login_required
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    bot, form = _visible(request, pk), forms.Form(**sent(request))
    deletion.require_may_delete(person(request), bot)
    if form.is_valid():
        with refusals_on(form):
            deletion.delete_bot(user=person(request), bot=bot)
            return redirect("bots")
    intro = (
        "The source and consoles of all its versions are deleted for good. Its games stay, "
        "without its name, since they are other bots' results too."
    )
    return form_page(request, form, f"Delete {bot}?", "Delete it", intro=intro)


@login_required
def challenge(request: HttpRequest, pk: int) -> HttpResponse:
    opponent = _visible(request, pk)
    own = list(Bot.objects.owned_by(request.user).ready(opponent.game).exclude(pk=pk))
    form = ChallengeForm(**sent(request))
    form.fields["bot"].choices = [(bot.pk, bot.name) for bot in own]  # type: ignore[attr-defined]
    if form.is_valid():
        with refusals_on(form):
            return redirect(
                scheduling.challenge(user=person(request), opponent=pk, **form.cleaned_data)
            )
    intro = "A challenge is not rated." if own else "First upload a bot of your own for this game."
    return form_page(request, form, f"Challenge {opponent}", "Play", intro=intro)
