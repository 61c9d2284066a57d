"""Tournaments: scheduling them, and their pages."""

import re
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Case, When, Window
from django.db.models.functions import RowNumber
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from arena.models import HOUSE, Bot, Match, Tournament, User
from arena.services.contests import real_names
from arena.services.ratings import head_to_head
from arena.services.tournaments import scheduling, seasons, series
from arena.web.common.actions import attempt, form_page, person, refusals_on, sent
from arena.web.common.fields import MatchSettingsForm, StartForm, game_choices
from arena.web.common.lists import matching, page_of, searched, words_of
from arena.web.matches import match_pages
from engine.games import GAMES
from engine.stats.ranks import SEASON_POINTS

_MOST_BOXES = 40  # for each game, besides those that are ticked
_ID = re.compile(r"[0-9]{1,18}")


class BotBoxes(forms.CheckboxSelectMultiple):
    games: dict[int, str]

    def create_option(self, name: str, value: Any, *others: Any, **keywords: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *others, **keywords)
        option["attrs"]["data-game"] = self.games[value]
        return option


class TournamentForm(MatchSettingsForm, StartForm):
    bots = forms.TypedMultipleChoiceField(
        coerce=int,
        required=False,
        empty_value=None,
        widget=BotBoxes,
        help_text="Tick none for every bot that is ready at the start.",
    )
    find = forms.CharField(
        label="Find other bots",
        required=False,
        widget=forms.SearchInput,
        help_text="Not every bot is listed. Search by name or owner.",
    )
    max_games = forms.IntegerField(
        label="Most games",
        required=False,
        min_value=1,
        max_value=10**9,
        help_text="If not every table fits, a balanced choice of them is played.",
    )
    seed = forms.CharField(
        required=False, max_length=200, help_text="Only to repeat the same deals."
    )

    def __init__(self, user: User, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.user = user
        offered, self.is_shortened = self._offer()
        ticked = [text for text in map(str, self["bots"].value() or ()) if _ID.fullmatch(text)]
        listed = Bot.objects.ready().filter(pk__in=[*ticked, *offered]).select_related("owner")
        boxes: Any = self.fields["bots"]
        boxes.choices = [(bot.pk, f"{bot.name} ({bot.owner_name})") for bot in listed]
        boxes.widget.games = {bot.pk: bot.game for bot in listed}

    def draft(self) -> scheduling.Draft:
        fields = self.draft_fields()
        del fields["find"]
        return scheduling.Draft(**fields)

    def _offer(self) -> tuple[list[int], bool]:
        """The bots to list (the house's, the user's, the newest), and whether there are more."""
        words = words_of(self["find"].value() or "")
        found = Bot.objects.ready().filter(matching(words, ["name", "owner_name"]))
        familiar = Case(
            When(owner__username=HOUSE, then=0), When(owner=self.user, then=1), default=2
        )
        place = Window(RowNumber(), partition_by="game", order_by=[familiar, "-pk"])
        first = found.annotate(place=place).filter(place__lte=_MOST_BOXES + 1)
        places = dict(first.values_list("pk", "place"))
        offered = [pk for pk in places if places[pk] <= _MOST_BOXES]
        return offered, bool(words) or len(offered) < len(places)


def _visible(request: HttpRequest, pk: int) -> Tournament:
    return get_object_or_404(Tournament.objects.visible_to(request.user), pk=pk)


def _managed(request: HttpRequest, pk: int) -> Tournament:
    tournament = _visible(request, pk)
    scheduling.require_manager(person(request), tournament)
    return tournament


def index(request: HttpRequest) -> HttpResponse:
    listed = Tournament.objects.visible_to(request.user).filter(contest=None)
    filters = {"game": game_choices(), "status": Tournament.Status.choices}
    context = searched(
        request, listed.select_related("creator"), ["name", "creator_name"], **filters
    )
    return render(request, "tournaments/list.html", context)


@login_required
def schedule(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """The form for a new round robin, or for changing a saved one."""
    user, saved = person(request), None if pk is None else _managed(request, pk)
    draft, initial = saved and scheduling.as_draft(saved), {"game": request.GET.get("game")}
    form = TournamentForm(user, draft=draft, initial=initial, **sent(request))
    if form.is_valid() and "forecast" not in request.POST:
        with refusals_on(form):
            if saved is None:
                return redirect(scheduling.schedule(user=user, draft=form.draft()))
            scheduling.change(user=user, tournament=saved, draft=form.draft())
            return redirect(saved)
    title, button = (f"Change {saved}", "Save") if saved else ("Schedule a round robin", "Schedule")
    context = _forecast(form, saved)
    return form_page(request, form, title, button, "tournaments/form.html", **context)


def _forecast(form: TournamentForm, saved: Tournament | None) -> dict[str, object]:
    """A forecast for what the form holds now, even before it has a name."""
    values = {field.name: field.value() for field in form if field.value() is not None}
    preview = TournamentForm(
        form.user,
        draft=saved and scheduling.as_draft(saved),
        data={"game": next(iter(GAMES), ""), **values, "name": "preview"},
    )
    forecast = None
    if preview.is_valid():
        with refusals_on(preview):
            forecast = scheduling.forecast(user=form.user, draft=preview.draft(), saved=saved)
    obstacles = [message for messages in preview.errors.values() for message in messages]
    return {"forecast": forecast, "obstacles": obstacles}


def detail(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = _visible(request, pk)
    standings = page_of(request, head_to_head.standings(tournament))
    crossed = list(standings)
    failed = tournament.matches.filter(status=Match.Status.FAILED)
    is_manager = tournament.is_managed_by(request.user)
    context = {
        "tournament": tournament,
        "is_manager": is_manager,
        "can_change": scheduling.can_change(tournament),
        "next_run": series.next_run(tournament),
        "standings": standings,
        "real_names": real_names.of_entries(
            request.user, tournament.contest, (row.version.bot_id for row in crossed)
        ),
        "cross_table": list(zip(crossed, head_to_head.cross_table(crossed), strict=True)),
        **match_pages.of_tournament(request, tournament),
        "failed": failed[:10] if is_manager else (),
    }
    return render(request, "tournaments/detail.html", context)


def season(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = _visible(request, pk)
    if not tournament.has_seasons:
        raise Http404
    season = seasons.season_of(tournament)
    page = page_of(request, season.totals())
    context = {
        "tournament": tournament,
        "next_run": series.next_run(tournament),
        "season": season,
        "page": page,
        "rows": season.rows(list(page)),
        "length": seasons.LENGTH,
        "points": SEASON_POINTS,
    }
    return render(request, "tournaments/season.html", context)


@login_required
def end_series(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = _managed(request, pk)
    if request.method == "POST":
        with attempt(request, "The series has ended. Its results stay."):
            series.end(user=person(request), tournament=tournament)
    elif next_run := series.next_run(tournament):
        context = {"tournament": tournament, "next_run": next_run}
        return render(request, "tournaments/end_series.html", context)
    return redirect(tournament)


@login_required
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = _managed(request, pk)
    if request.method == "POST":
        with attempt(request, "Cancelled. The games already played stay counted."):
            scheduling.cancel(user=person(request), tournament=tournament)
    elif tournament.is_unfinished:
        return render(request, "tournaments/cancel.html", {"tournament": tournament})
    return redirect(tournament)


@login_required
@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = _visible(request, pk)
    with attempt(request, "The failed matches will be played again."):
        scheduling.retry(user=person(request), tournament=tournament)
    return redirect(tournament)
