"""Uploading a bot or a version of one, as a file or as text typed into the page."""

import re
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from arena.models import Bot, Source, User, Version
from arena.models.bots.versions import NAME_LENGTH
from arena.services.bots import sharing, uploads
from arena.services.common.refusals import RefusalError
from arena.web.bots import offers
from arena.web.common.actions import form_page, person, refusals_on, sent
from arena.web.common.fields import game_choices
from bots import starter
from engine.bundle import DEFAULT_ENTRY
from engine.games import GAMES, find_game


class CodeForm(forms.Form):
    """Takes a chosen file, or else makes `file` of code that the person can see and has changed.

    To tell whether it has changed, a page also sends back the code that it offered.
    """

    source = forms.CharField(
        label="Code",
        required=False,
        strip=False,
        show_hidden_initial=True,
        widget=forms.Textarea(
            {"spellcheck": "false", "autocapitalize": "off", "autocomplete": "off", "wrap": "off"}
        ),
    )
    file = forms.FileField(
        label="Or send a file instead",
        required=False,
        allow_empty_file=True,  # the service says more about an empty one
        help_text="One .py file, or a zip or .tar.gz with bot.py, helper modules and data files.",
    )

    offer = offers.Offer()

    def open_with(self, offer: offers.Offer) -> None:
        self.offer, self.initial["source"] = offer, offer.text

    @property
    def mistake(self) -> offers.Mistake | None:
        """The line for which the code was just refused, or else its version was rejected."""
        if not self.is_bound:
            return self.offer.mistake
        return offers.Mistake.named_by(" ".join(map(str, self["source"].errors)))

    def add_error(self, field: str | None, error: Any) -> None:
        """Adds an error. With no file chosen, a refusal of the file is about the typed code."""
        is_about_typed = field == "file" and not self.files and "source" in self.fields
        super().add_error("source" if is_about_typed else field, error)

    def clean(self) -> dict[str, Any]:
        text = self.cleaned_data.pop("source", "")
        if self.cleaned_data.get("file") is None and not self.errors:
            if problem := self._why_not_to_send(text):
                self.add_error("file", problem)
            self.cleaned_data["file"] = SimpleUploadedFile(DEFAULT_ENTRY, text.encode())
        return self.cleaned_data

    def _why_not_to_send(self, text: str) -> str:
        if not text.strip():
            return "Choose a file, or type the bot's code."
        offered = self.data.get(self["source"].html_initial_name, "")
        if text.strip().splitlines() == offered.strip().splitlines():
            return self._why_not_unchanged()
        if "editor_closed" in self.data:
            return "Choose a file. To send the code that you typed, upload with the editor open."
        return ""

    def _why_not_unchanged(self) -> str:
        return "Choose a file, or change the code in the editor."


class BotForm(CodeForm):
    """Takes the code of a new bot, with its name and game."""

    name = forms.CharField(max_length=NAME_LENGTH, help_text="The same name adds a version.")
    game = forms.ChoiceField()

    def __init__(self, user: User, games: list[str], **arguments: Any) -> None:
        super().__init__(**arguments)
        self.fields["game"].choices = [each for each in game_choices() if each[0] in games]  # type: ignore[attr-defined]
        self.user = user

    def open_with(self, offer: offers.Offer) -> None:
        """Takes only a file, if the code to start from does not fit the editor."""
        super().open_with(offer)
        if offer.download:
            del self.fields["source"]
            file = self.fields["file"]
            file.label, file.required = "Then send your changed copy", True
            file.error_messages["required"] = "Choose the file that you have changed."

    @property
    def had_file(self) -> bool:
        """Whether this form, or one that was refused before it, came with a file."""
        return bool(self.files) or "had_file" in self.data

    def _why_not_unchanged(self) -> str:
        """Empty if the starter may be sent as it is: as a first bot, never over someone's own."""
        if self.had_file:
            return "Choose the file again, or change the code in the editor."
        name, game = " ".join(self.cleaned_data["name"].split()), self.cleaned_data["game"]
        if Bot.objects.owned_by(self.user).filter(name=name, game=game, contest=None).exists():
            offered = self.offer.title.capitalize()
            return f"{offered} would replace {name}. Choose a file, or give it another name."
        return ""


@never_cache
@login_required
def new_bot(request: HttpRequest) -> HttpResponse:
    """The form for a new bot, which begins as a game's starter or as a published bot."""
    origin = _origin(request)
    games = [find_game(origin.version.bot.game).name] if origin else list(GAMES)
    asked = (request.POST.get("game"), request.GET.get("game"), *games)
    game = next((name for name in asked if name in games), "")
    form = BotForm(person(request), games, initial={"game": game}, **sent(request))
    if game:
        form.open_with(offers.of_published(origin) if origin else offers.of_starter(game))
    if form.is_valid():
        with refusals_on(form):
            stored = uploads.submit_bot(user=person(request), **form.cleaned_data)
            say_if_not_new(request, stored)
            bot = stored.version.bot
            is_first = stored.is_new and stored.version.number == 1
            if origin and is_first and sharing.keeps_some_of(origin, stored.version):
                with suppress(RefusalError):  # it was withdrawn this very moment
                    sharing.credit(user=person(request), bot=bot, origin=origin.version.bot_id)
            return redirect(bot)
    context = {
        "editor_game": game,
        "origin": origin and origin.version,
        "starters": {name: starter(name) for name in games},
    }
    return form_page(request, form, "A new bot", "Upload", "bots/new.html", **context)


def _origin(request: HttpRequest) -> Source | None:
    """The published files that `?from=BOT`, with perhaps `&version=NUMBER`, asks to start from.

    The page works without them, since they may be withdrawn while someone has a draft there.
    """
    bot, number = request.GET.get("from", ""), request.GET.get("version")
    if all(re.fullmatch("[0-9]{1,9}", each) for each in (bot, number or "0")):
        with suppress(RefusalError):
            return sharing.starting_point(int(bot), int(number) if number else None)
    return None


def say_if_not_new(request: HttpRequest, stored: uploads.Stored) -> None:
    """Tells the person why their upload has added no version."""
    if not stored.is_new:
        is_ready = stored.version.status == Version.Status.READY
        messages.success(
            request,
            f"These are the files of version {stored.version.number}, so no version was added. "
            + ("It is now the active one." if is_ready else "It is still being checked."),
        )
