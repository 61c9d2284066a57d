"""What an owner may show others of a bot: a description, and the source of chosen versions."""

import re

from django.db import transaction
from django.db.models import Case, OuterRef, QuerySet, Subquery, When
from django.utils import timezone

from arena.models import HOUSE, Bot, Source, User, Version
from arena.models.bots.versions import DESCRIPTION_LENGTH
from arena.services.accounts import removed_names
from arena.services.common import descriptions
from arena.services.common.refusals import RefusalError, locked, require
from engine.bundle import Bundle

_ENOUGH_LINES = 10
_IN_ANY_BOT = re.compile(rb"(import|from) |def act\(|.{0,11}$")


def check_may_share(user: User, bot: Bot) -> None:
    """Refuses all but the owner, and any entry: it may be coursework, and must name nobody."""
    require(bot.is_owned_by(user), "Only a bot's owner can describe it or publish its source.")
    require(
        not bot.shows_pseudonym,
        "A bot that was entered in a contest cannot be described, and its source cannot be "
        "published. If the contest's rules allow, upload the code as a bot of your own.",
    )


@transaction.atomic
def describe(*, user: User, bot: Bot, description: str) -> None:
    check_may_share(user, locked(bot))
    description = descriptions.clean(description, DESCRIPTION_LENGTH)
    removed_names.check_not_removed(user, description=description)
    Bot.objects.filter(pk=bot.pk).update(description=description)


def publishable(*, user: User, bot: Bot, number: int) -> Version:
    """The version of that number, if the user may publish it."""
    check_may_share(user, bot)
    version = bot.versions.filter(number=number, status=Version.Status.READY).first()
    if version is None:
        problem = f"{bot} has no ready version {number}."
        raise RefusalError(f"{problem} Only one that passed its check can be published.")
    return version


@transaction.atomic
def publish(*, user: User, bot: Bot, number: int) -> None:
    """Lets everyone read the files of this one version."""
    version = publishable(user=user, bot=locked(bot), number=number)
    Version.objects.filter(pk=version.pk, published_at=None).update(published_at=timezone.now())


def withdraw(*, user: User, bot: Bot, number: int) -> None:
    """Makes a version's files private again. An administrator may too, as they can be abusive."""
    allowed = bot.is_owned_by(user) or (user.is_superuser and not bot.is_house)
    require(allowed, "Only a bot's owner or an administrator can withdraw its source.")
    if not bot.versions.filter(number=number).update(published_at=None):
        raise RefusalError(f"{bot} has no version {number}.", status=404)


def starting_point(bot_id: int, number: int | None = None) -> Source:
    """The files to start a new bot from: that version's, or the newest that everyone may read."""
    versions = Version.objects.open_source().filter(bot=bot_id)
    if number is not None:
        versions = versions.filter(number=number)
    sources = Source.objects.filter(version__in=versions).select_related("version__bot__owner")
    if source := sources.order_by("-version__number").first():
        return source
    raise RefusalError("That bot's source is not published, or no longer.", status=404)


def keeps_some_of(original: Source, version: Version) -> bool:
    """Whether the version has one of the original's data files, or enough of its lines of code.

    Enough is ten, or a quarter of a short bot's.
    """
    theirs, own = original.bundle, Source.objects.get(version=version).bundle
    lines = _telling_lines(theirs)
    kept = len(lines & _telling_lines(own))
    is_enough = kept >= min(_ENOUGH_LINES, len(lines) / 4)
    return is_enough or not _data(theirs).isdisjoint(_data(own))


def _telling_lines(bundle: Bundle) -> set[bytes]:
    lines = {line.strip() for source in bundle.sources for line in source.splitlines()}
    return {line for line in lines if not _IN_ANY_BOT.match(line)}


def _data(bundle: Bundle) -> set[bytes]:
    return {data for path, data in bundle.files.items() if data and not path.endswith(".py")}


def credit(*, user: User, bot: Bot, origin: int | None) -> None:
    """Records that the bot started from an open-source one of its game. None removes the credit.

    No other can be named: a private bot, such as the user's own entry, would be given away.
    """
    check_may_share(user, bot)
    others = Bot.objects.open_source().filter(game=bot.game).exclude(pk=bot.pk)
    if origin not in (None, bot.started_from_id) and not others.filter(pk=origin).exists():
        problem = f"There is no other open-source {bot.game} bot with the id {origin}."
        raise RefusalError(problem, field="started_from")
    Bot.objects.filter(pk=bot.pk).update(started_from=origin)


def open_versions(bot: Bot) -> list[int]:
    """The numbers of the versions that everyone may read, the oldest first."""
    return list(Version.objects.open_source().filter(bot=bot).values_list("number", flat=True))


def open_source_bots() -> QuerySet[Bot]:
    """Users' bots, the latest to be published first, and then the house's.

    Each has `open_version`, the number of its newest version that everyone may read.
    """
    readable = Version.objects.open_source().filter(bot=OuterRef("pk")).order_by("-number")
    bots = Bot.objects.open_source().select_related("owner")
    bots = bots.annotate(open_version=Subquery(readable.values("number")[:1]))
    house_last = Case(When(owner__username=HOUSE, then=1), default=0)
    return bots.order_by(house_last, Subquery(readable.values("published_at")[:1]).desc(), "pk")
