"""Who has a profile, and what is on it. Nothing here depends on any contest or course."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse

from arena.models import HOUSE, Bot, Rating, Tournament, User, Version, Viewer
from arena.models.names import fold_name, likeness
from arena.services.ratings import leaderboards


def address(user: User | None) -> str | None:
    """Where the account's profile is, or None if it can have none."""
    if user is None or not user.shows_in_public:
        return None
    if user.public_name in (".", ".."):  # a browser would take these for folders
        return None
    return reverse("profile", args=[user.public_name])


def owner_address(bot: Bot) -> str | None:
    """The profile that lists this bot. An entry is on none, and a link would tell whose it is."""
    return None if bot.shows_pseudonym else address(bot.owner)


def creator_address(tournament: Tournament) -> str | None:
    is_masked = tournament.contest_id is not None or tournament.by_entrant
    return None if is_masked else address(tournament.creator)


def find(name: str, viewer: Viewer) -> User | None:
    """The account whose `public_name` this is, in any case. Its other name finds nothing."""
    folded = fold_name(name)
    by_name = Q(pseudonymous=False, folded_name=folded)
    by_pseudonym = Q(pseudonymous=True, pseudonym_key=likeness(name))
    in_sight = User.objects.filter(_has_gone_public() | Q(pk=viewer.pk or 0))
    candidates = in_sight.filter(by_name | by_pseudonym).order_by("pk")
    alike = [each for each in candidates if fold_name(each.public_name) == folded]
    found = min(alike, key=lambda each: each.public_name != name, default=None)
    return found if found and found.shows_in_public else None


def is_private(user: User) -> bool:
    """Whether its owner alone can open the profile so far."""
    return not User.objects.filter(_has_gone_public(), pk=user.pk).exists()


def _has_gone_public() -> Q:
    """The condition that an account's name already shows outside all contests.

    It holds for every kind of account. If only those of rosters had to meet it, a name that is
    taken but has no profile would be known to be on a roster.
    """
    bots = Bot.objects.on_profiles().filter(owner=OuterRef("pk"))
    tournaments = Tournament.objects.filter(creator=OuterRef("pk"), contest=None, by_entrant=False)
    return Q(Exists(bots)) | Q(Exists(tournaments))


@dataclass(frozen=True)
class Profile:
    name: str
    is_house: bool
    bots: int
    tournaments: int
    wins: int
    best_ratings: list[Rating]  # its best bot on each leaderboard


def summary(user: User) -> Profile:
    record = _places(user).aggregate(
        tournaments=Count("board", distinct=True),
        wins=Count("board", distinct=True, filter=Q(rank=1)),
    )
    best = dict[int, Rating]()
    for rating in leaderboards.every_row().filter(version__bot__in=_bots(user)):
        best.setdefault(rating.board_id, rating)
    return Profile(
        name=user.public_name,
        is_house=user.username == HOUSE,
        bots=_bots(user).count(),
        best_ratings=sorted(best.values(), key=lambda row: (row.board.game, row.board.seats)),
        **record,
    )


def bots_of(user: User) -> QuerySet[Any]:
    """The bots in play first. Each has `is_open_source`, and its active version `standing`."""
    is_open = Exists(Version.objects.open_source().filter(bot=OuterRef("pk")))
    bots = _bots(user).annotate(is_open_source=is_open).select_related("active_version")
    ordered = bots.alias(is_idle=Q(active_version=None)).order_by("is_idle", "game", "-pk")
    return leaderboards.with_standing(ordered.defer("active_version__console"))


def results_of(user: User) -> QuerySet[Any]:
    """Its bots' rows in finished round robins, the newest first. Each has `field_size`."""
    field = Rating.objects.filter(board=OuterRef("board"), rank__isnull=False)
    size = field.values("board").annotate(size=Count("pk")).values("size")
    places = _places(user).annotate(field_size=Subquery(size))
    places = places.select_related("board__tournament", "version__bot__owner")
    lean = places.defer("version__console", "board__tournament__description")
    return lean.order_by("-board__tournament__ended_at", "-board", "rank", "version")


def _bots(user: User) -> QuerySet[Bot]:
    return Bot.objects.on_profiles().filter(owner=user)


def _places(user: User) -> QuerySet[Rating]:
    return Rating.objects.filter(
        version__bot__in=_bots(user),
        rank__isnull=False,
        board__tournament__in=Tournament.objects.public_results(),
    )
