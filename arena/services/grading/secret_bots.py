"""A teacher's own benchmark bots. They are checked like any bot, and play only for milestones."""

from dataclasses import dataclass
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import F, QuerySet, Sum

from arena.models import Bot, Contest, Milestone, Source, User, Version
from arena.models.bots.versions import NAME_LENGTH
from arena.services.accounts import removed_names
from arena.services.bots import deadlines, deletion, source_downloads, uploads
from arena.services.common.archives import require_not_archived
from arena.services.common.downloads import Download
from arena.services.common.refusals import RefusalError, check_bot_name, clean_text, locked
from arena.services.contests.permissions import require_manager, require_staff
from arena.services.grading import editing
from bots import house_bots

MOST_SECRET_BOTS = 10


@dataclass(frozen=True)
class SecretBot:
    bot: Bot
    newest: Version
    games: int  # that its active version has played, in trials and graded games
    faults: int  # the games among those in which it had one

    @property
    def active(self) -> Version | None:
        return next(
            (v for v in self.bot.versions.all() if v.pk == self.bot.active_version_id), None
        )


def of(contest: Contest) -> QuerySet[Bot]:
    return contest.bots.filter(secret=True, deleted=False)


def listed(*, user: User, contest: Contest) -> list[SecretBot]:
    require_staff(user, contest)
    played = contest.measurements.filter(opponent__active_for__secret=True).order_by()
    sums = played.values_list("opponent__bot").annotate(
        played=Sum(F("deals_played") * F("seats")), theirs=Sum("opponent_faults")
    )
    figures = {bot: (games, faults) for bot, games, faults in sums}
    return [
        SecretBot(bot, list(bot.versions.all())[-1], *figures.get(bot.pk, (0, 0)))
        for bot in deadlines.with_versions(of(contest))
    ]


def submit(
    *, user: User, contest: Contest, name: str, file: "UploadedFile[Any]", regrade: bool = False
) -> uploads.Stored:
    """Stores a new bot, or a new version of the one with that name.

    A new version that passes its check takes over, and every entry is measured against it.
    """
    require_manager(user, contest)
    require_not_archived(contest)
    name = clean_text(name, field="name", length=NAME_LENGTH)
    upload = uploads.unpack(user, file)
    with transaction.atomic():
        contest = locked(contest)
        locked(user)
        bot = of(contest).filter(name=name).first() or _new_bot(user, contest, name)
        stored = uploads.store(user, bot, upload)
        if stored.version.pk != bot.active_version_id and _is_in_use(bot):
            detail = f"Version {stored.version.number} of the benchmark bot {name} was uploaded."
            editing.note_change(user, contest, detail, regrade=regrade)
            contest.ask_for_review()
        return stored


@transaction.atomic
def delete(*, user: User, contest: Contest, bot: Bot) -> None:
    require_manager(user, contest)
    require_not_archived(contest)
    locked(contest)
    if _is_in_use(bot):
        raise RefusalError(f"A milestone is set against {bot}. Remove that milestone first.")
    deletion.erase([locked(bot)])


def source(*, user: User, contest: Contest, bot: Bot) -> Download:
    """The files of its active version, or of its newest if none works."""
    require_manager(user, contest)
    files = Source.objects.filter(version__bot=bot)
    if bot.active_version_id:
        files = files.filter(version=bot.active_version_id)
    return source_downloads.source_files(files.latest("pk"))


def _is_in_use(bot: Bot) -> bool:
    return Milestone.objects.filter(opponent__bot=bot).exists()


def _new_bot(user: User, contest: Contest, name: str) -> Bot:
    check_bot_name(name)
    removed_names.check_not_removed(user, name=name)
    if name.casefold() in house_bots(contest.game):
        raise RefusalError(f"A house bot is called {name}. Choose another name.", field="name")
    if of(contest).count() >= MOST_SECRET_BOTS:
        problem = f"A contest can have {MOST_SECRET_BOTS} benchmark bots. Delete one first."
        raise RefusalError(problem, field="name")
    return contest.bots.create(name=name, game=contest.game, owner=user, secret=True)
