"""Describing a bot and publishing its source, and the list of bots that everyone may read."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from arena.models import Bot, Source
from arena.services.bots import sharing
from arena.services.common.refusals import RefusalError
from arena.web.common.actions import attempt, form_page, person, refusals_on, sent
from arena.web.common.fields import DescriptionField, game_choices
from arena.web.common.lists import searched


class AboutForm(forms.Form):
    description = DescriptionField()
    keeps_credit = forms.BooleanField(required=False, initial=True)

    def __init__(self, bot: Bot, request: HttpRequest) -> None:
        super().__init__(initial={"description": bot.description}, **sent(request))
        if origin := bot.started_from:
            self.fields["keeps_credit"].label = f"Say that it started from {origin}"
        else:
            del self.fields["keeps_credit"]


def _visible(request: HttpRequest, pk: int) -> Bot:
    return get_object_or_404(Bot.objects.visible_to(request.user).select_related("owner"), pk=pk)


def _with_version(request: HttpRequest, pk: int, number: int) -> Bot:
    bot = _visible(request, pk)
    get_object_or_404(bot.versions.only("bot"), number=number)
    return bot


def open_source(request: HttpRequest) -> HttpResponse:
    fields = ["name", "owner_name"]
    context = searched(request, sharing.open_source_bots(), fields, game=game_choices())
    return render(request, "bots/open_source.html", context)


@login_required
def describe(request: HttpRequest, pk: int) -> HttpResponse:
    user, bot = person(request), _visible(request, pk)
    sharing.check_may_share(user, bot)
    form = AboutForm(bot, request)
    if form.is_valid():
        with refusals_on(form):
            sharing.describe(user=user, bot=bot, description=form.cleaned_data["description"])
            if not form.cleaned_data.get("keeps_credit", True):
                sharing.credit(user=user, bot=bot, origin=None)
            return redirect(bot)
    intro = "Everyone sees this on the bot's page, and its first words on your profile."
    return form_page(request, form, f"Describe {bot}", "Save", intro=intro)


@login_required
def publish(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    user, bot = person(request), _with_version(request, pk, number)
    if request.method == "POST":
        with attempt(request, f"Everyone can now read the source of version {number}."):
            sharing.publish(user=user, bot=bot, number=number)
        return redirect(bot)
    try:
        version = sharing.publishable(user=user, bot=bot, number=number)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(bot)
    files = get_object_or_404(Source, version=version).bundle.files
    return render(request, "bots/publish.html", {"version": version, "files": sorted(files)})


@login_required
@require_POST
def withdraw(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    bot = _with_version(request, pk, number)
    with attempt(request, f"The source of version {number} is private again."):
        sharing.withdraw(user=person(request), bot=bot, number=number)
    return redirect(bot)
