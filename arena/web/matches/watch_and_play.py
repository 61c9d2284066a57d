"""Playing against the bots. The page for watching a log is only a template."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.models import Play
from arena.services.matches import human_play
from arena.web.common.actions import game_or_404, refusals_on, sent
from arena.web.common.fields import option_field
from bots import yardstick


class PlayForm(forms.Form):
    opponent = forms.TypedChoiceField(coerce=int)
    copies = forms.TypedChoiceField(label="How many opponents", coerce=int)


def play(request: HttpRequest, game: str) -> HttpResponse:
    """The page for playing against bots. The session keeps the game, so a reload resumes it."""
    rules, remembered = game_or_404(game), f"play {game}"
    bots = list(human_play.opponents_for(request.user, game).select_related("owner"))
    usual = {bot.name: bot.pk for bot in bots if bot.is_house}.get(yardstick(game))
    current = Play.objects.filter(
        key=request.session.get(remembered, ""), rules=rules.rules
    ).first()
    last_choices = request.session.get(f"{remembered} choices", {"opponent": usual})
    form: Any = PlayForm(initial=last_choices, **sent(request))
    form.fields["opponent"].choices = [(bot.pk, f"{bot.name} ({bot.owner_name})") for bot in bots]
    form.fields["copies"].choices = [(seats - 1, seats - 1) for seats in rules.seats]
    form.fields.update({option.name: option_field(option) for option in rules.options})
    is_running = current and current.status in (Play.Status.YOUR_TURN, Play.Status.BOTS_TURN)
    running = current if is_running else None
    # The button names the game that it ends, since another tab may have dealt meanwhile.
    if form.is_valid() and (not running or request.POST.get("replace") == str(running.pk)):
        with refusals_on(form):
            opponents = [form.cleaned_data["opponent"]] * form.cleaned_data["copies"]
            chosen = {option.name: form.cleaned_data[option.name] for option in rules.options}
            options = {name: value for name, value in chosen.items() if value is not None}
            request.session[remembered] = human_play.start(
                viewer=request.user, game=game, opponents=opponents, options=options
            ).key
            request.session[f"{remembered} choices"] = form.cleaned_data
            return redirect("play", game)
    context = {"game": rules, "form": form}
    if current and not form.is_bound and "new" not in request.GET:
        return render(request, "matches/play.html", context | {"play": current})
    context |= {"running": running, "options": [form[option.name] for option in rules.options]}
    return render(request, "matches/new_game.html", context)
