"""Forms that take a bot as a file, or as text typed into the page."""

import re
from typing import Any

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile

from arena.models import Bot, Source, Viewer
from arena.models.bots import NAME_LENGTH
from arena.web.fields import GAME_CHOICES, upload_field
from engine.bundle import DEFAULT_ENTRY
from engine.limits import KB

_LARGEST_EDITED = 200 * KB


class CodeForm(forms.Form):
    source = forms.CharField(
        label="Code",
        required=False,
        strip=False,
        widget=forms.Textarea({"spellcheck": "false", "autocapitalize": "off", "wrap": "off"}),
    )
    file = upload_field("Or send a file instead")
    file.required = False

    def clean(self) -> dict[str, Any]:
        text = self.cleaned_data.pop("source", "")
        if self.cleaned_data.get("file") is None and not self.errors:
            if not text.strip():
                self.add_error("file", "Choose a file, or type the bot's code.")
            self.cleaned_data["file"] = SimpleUploadedFile(DEFAULT_ENTRY, text.encode())
        return self.cleaned_data


class BotForm(CodeForm):
    name = forms.CharField(
        max_length=NAME_LENGTH, help_text="A name that you already use in this game adds a version."
    )
    game = forms.ChoiceField(choices=GAME_CHOICES)


def newest_text(viewer: Viewer, bot: Bot) -> tuple[str | None, int | None]:
    """The newest version's code, if it is one small file, and the line that got it rejected."""
    sources = Source.objects.visible_to(viewer).filter(version__bot=bot).select_related("version")
    newest = sources.order_by("version__number").last()
    if newest is None or newest.size > _LARGEST_EDITED:
        return None, None
    bundle = newest.bundle
    if len(bundle.files) > 1 or bundle.size > _LARGEST_EDITED:
        return None, None
    place = re.match(rf"{re.escape(bundle.entry)}, line ([0-9]{{1,9}}):", newest.version.error)
    return bundle.files[bundle.entry].decode(), int(place[1]) if place else None
