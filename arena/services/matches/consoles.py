"""Keeping each user's newest consoles, and reading them."""

from collections.abc import Iterable, Sequence

from django.conf import settings
from django.db.models import Sum

from arena.models import Bot, Console, Version
from arena.services.common.downloads import Download
from engine.play.console import Entry


def keep(consoles: Sequence[Console]) -> None:
    if not consoles:
        return
    living = Bot.objects.filter(pk__in=[console.bot_id for console in consoles], deleted=False)
    owners = dict(living.values_list("pk", "owner"))
    Console.objects.bulk_create(console for console in consoles if console.bot_id in owners)
    for owner in set(owners.values()):
        _forget_oldest(owner)


def as_text(console: Console) -> str:
    return entries_as_text(console.entries)


def entries_as_text(entries: Iterable[Entry]) -> str:
    return "".join(
        f"[game {entry.game}, move {entry.move}] {line}\n"
        for entry in entries
        for line in entry.text.splitlines()
    )


def download(console: Console) -> Download:
    name = f"match-{console.seat.match_id}-console.txt"
    return Download(name, "text/plain; charset=utf-8", [as_text(console).encode()])


def of_check(version: Version) -> Download:
    name = f"version-{version.number}-console.txt"
    return Download(name, "text/plain; charset=utf-8", [version.console.encode()])


def _forget_oldest(owner: int) -> None:
    kept = Console.objects.filter(bot__owner=owner)
    stored = kept.aggregate(size=Sum("size"))["size"] or 0
    excess = stored - settings.ARENA_LIMITS.stored_console_bytes
    if excess <= 0:
        return
    for pk, size in kept.order_by("pk").values_list("pk", "size"):
        excess -= size
        if excess <= 0:
            kept.filter(pk__lte=pk).delete()
            return
