"""Taking in a bot's files. They are only stored here; a worker tries them later."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from arena.models import Bot, Source, User, Version
from arena.models.bots.versions import NAME_LENGTH
from arena.services.accounts import pseudonyms, removed_names
from arena.services.bots import active_version, deadlines
from arena.services.common.refusals import (
    RefusalError,
    about,
    check_bot_name,
    clean_text,
    locked,
    require,
)
from engine.bundle import Bundle
from engine.games import find_game
from engine.intake import check_upload_size, read_upload
from engine.limits import size_text


@dataclass(frozen=True)
class Upload:
    """A bot's files, ready to be stored."""

    size: int  # as uploaded
    packed: bytes
    digest: str

    @classmethod
    def of(cls, bundle: Bundle, size: int) -> "Upload":
        return cls(size, Source.pack(bundle), bundle.digest)


@dataclass(frozen=True)
class Stored:
    """The version that holds an upload."""

    version: Version
    is_new: bool  # or else the bot already had a version with those very files


def submit_bot(*, user: User, game: str, name: str, file: "UploadedFile[Any]") -> Stored:
    """Stores a new bot, or a new version if the user has a bot of that name in that game."""
    with about("game"):
        find_game(game)
    name = clean_text(name, field="name", length=NAME_LENGTH)
    upload = unpack(user, file)
    with transaction.atomic():
        locked(user)
        bot = user.bots.filter(game=game, name=name, contest=None, deleted=False).first()
        if bot is None:
            _check_new_name(user, name)
            active_version.check_room_for_a_bot(user)
            bot = user.bots.create(game=game, name=name)
        return store(user, bot, upload)


def submit_version(*, user: User, bot: Bot, file: "UploadedFile[Any]") -> Stored:
    require(bot.is_owned_by(user), "Only a bot's owner can upload a version of it.")
    upload = unpack(user, file)
    with transaction.atomic():
        locked(user)
        return store(user, bot, upload)


def unpack(user: User, file: "UploadedFile[Any]") -> Upload:
    """Reads and checks the uploaded file. That can be slow, so call it outside a transaction."""
    _count_attempt(user)
    limits = settings.ARENA_LIMITS.upload
    with about("file"):
        check_upload_size(file.size or 0, limits)
        bundle = read_upload(file.name or "", file.read(), limits)
    return Upload.of(bundle, file.size or 0)


def store(user: User, bot: Bot, upload: Upload) -> Stored:
    """Adds a version, unless the bot has these files. Call it in a transaction, the user locked."""
    bot = locked(bot)
    if bot.deleted:
        raise RefusalError("This bot has been deleted. Upload the file as a new bot.")
    deadlines.check_can_upload(bot)
    if bot.retired:
        active_version.check_room_for_a_bot(user)
    same = bot.versions.filter(digest=upload.digest).defer("console")
    ready_ones = same.filter(status=Version.Status.READY)  # several, if they predate this rule
    if ready := ready_ones.filter(pk=bot.active_version_id or 0).first() or ready_ones.first():
        active_version.choose(bot, ready)
        return Stored(ready, is_new=False)
    waiting = same.filter(status=Version.Status.PENDING, number__gt=bot.decided_up_to)
    if newest := waiting.filter(number=active_version.newest_number(bot)).first():
        return Stored(newest, is_new=False)
    _check_room_for_files(bot.owner or user, upload.size)
    return Stored(append_version(bot, upload), is_new=True)


def append_version(bot: Bot, upload: Upload) -> Version:
    version = bot.versions.create(
        number=active_version.newest_number(bot) + 1, digest=upload.digest
    )
    Source.objects.create(version=version, size=upload.size, packed=upload.packed)
    return version


def _check_new_name(user: User, name: str) -> None:
    check_bot_name(name)
    removed_names.check_not_removed(user, name=name)
    if user.pseudonymous and pseudonyms.gives_away(user, name):  # as its file's name easily does
        raise RefusalError(
            f"This name would tell others that {user.pseudonym} is you. Give the bot another, "
            "with --name if you use `arena submit`.",
            field="name",
        )


def _check_room_for_files(user: User, size: int) -> None:
    limit = settings.ARENA_LIMITS.stored_bytes
    stored = Source.objects.filter(version__bot__owner=user).aggregate(size=Sum("size"))["size"]
    if (stored or 0) + size > limit:
        raise RefusalError(
            f"The limit is {size_text(limit)} of uploads per user, and this would pass it. "
            "Delete a bot to free the space of all its versions.",
            field="file",
        )


@transaction.atomic
def _count_attempt(user: User) -> None:
    """Counts an upload towards the hourly limit, or refuses it if that has been reached."""
    limit, attempts = settings.ARENA_LIMITS.uploads_per_hour, locked(user).upload_attempts
    hour_ago = timezone.now() - timedelta(hours=1)
    attempts.filter(at__lte=hour_ago).delete()
    if attempts.count() >= limit:
        minutes = (attempts.earliest("at").at - hour_ago) // timedelta(minutes=1) + 1
        raise RefusalError(
            f"The limit is {limit} uploads an hour. Try again in {minutes} min; "
            "`arena play` tests a bot on your own machine, with no limit.",
            status=429,
        )
    attempts.create()
