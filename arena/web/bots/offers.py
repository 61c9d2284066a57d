"""The code that an editor opens with: a starter, or a bot's stored version."""

import re
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from arena.models import Bot, Source, Version, Viewer
from bots import starter
from engine.bundle import DEFAULT_ENTRY
from engine.limits import KB, size_text

_LARGEST_EDITED = 200 * KB


@dataclass(frozen=True)
class Mistake:
    """An error that names a line of the code in the editor."""

    line: int
    message: str

    @classmethod
    def named_by(cls, error: str, file: str = DEFAULT_ENTRY) -> "Mistake | None":
        found = re.match(rf"{re.escape(file)}, line ([0-9]{{1,9}}): (.*)", error, re.DOTALL)
        return cls(int(found[1]), found[2]) if found else None


@dataclass(frozen=True)
class Offer:
    """What the editor holds before anything is typed, and can go back to."""

    text: str = ""
    title: str = ""  # as in "Back to version 3"
    version: int = 0  # its number, if it is a stored version of the bot that is being edited
    mistake: Mistake | None = None  # what got that version rejected
    note: str = ""  # why there is no text
    download: str = ""  # the address of the files, in that case


def of_starter(game: str) -> Offer:
    return Offer(starter(game), "the starter")


def of_own_bot(viewer: Viewer, bot: Bot) -> Offer:
    """The newest version, unless the owner has gone back from it to an earlier one."""
    sources = Source.objects.visible_to(viewer).filter(version__bot=bot).select_related("version")
    if bot.active_version_id:
        left = Q(version__status=Version.Status.READY) & ~Q(version=bot.active_version_id)
        later_left = sources.filter(left, version__number__gte=OuterRef("version__number"))
        sources = sources.filter(~Exists(later_left) | Q(version=bot.active_version_id))
    newest = sources.order_by("version__number").last()
    if newest is None:
        return Offer()
    title = f"version {newest.version.number}"
    if (found := _only_file(newest)) is None:
        return _too_much(title.capitalize(), newest.version)
    file, text = found
    return Offer(text, title, newest.version.number, Mistake.named_by(newest.version.error, file))


def of_published(source: Source) -> Offer:
    """Someone's open source, as the start of a new bot."""
    if (found := _only_file(source)) is None:
        return _too_much("That bot", source.version)
    return Offer(found[1], "the original")


def _only_file(source: Source) -> tuple[str, str] | None:
    """The name and text of a bot that is one small file."""
    if source.size > _LARGEST_EDITED:
        return None
    bundle = source.bundle
    if len(bundle.files) > 1 or bundle.size > _LARGEST_EDITED:
        return None
    return bundle.entry, bundle.files[bundle.entry].decode()


def _too_much(what: str, version: Version) -> Offer:
    return Offer(
        note=f"{what} does not fit the editor, which holds one file of up to "
        f"{size_text(_LARGEST_EDITED)}. Change it on your own machine.",
        download=reverse("api:bot-source", args=[version.bot_id, version.number]),
    )
