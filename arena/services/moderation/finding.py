"""Finding the names and descriptions that an administrator can replace."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast

from arena.models import HOUSE, Bot, Contest, Course, Entrant, Renaming, Tournament, User
from arena.models.names import fold_name, likeness
from arena.services.common.refusals import RefusalError, require

Kind = Renaming.Kind


@dataclass(frozen=True)
class Place:
    """Where one kind of text is stored."""

    rows: QuerySet[Any]
    field: str
    context: str = ""  # the field that tells one such row from another


_USERS = User.objects.exclude(username=HOUSE)
_BOTS = Bot.objects.filter(deleted=False).exclude(owner__username=HOUSE)
_TOURNAMENTS = Tournament.objects.filter(contest=None)  # a round is named after its contest

PLACES = {
    Kind.USER: Place(_USERS, "username", "pseudonym"),
    Kind.PSEUDONYM: Place(_USERS, "pseudonym", "username"),
    Kind.BOT: Place(_BOTS, "name", "owner__username"),
    # Any other entrant is named after a person.
    Kind.TEAM: Place(Entrant.objects.exclude(roster_team=""), "name", "contest__name"),
    Kind.TOURNAMENT: Place(_TOURNAMENTS, "name", "creator__username"),
    Kind.CONTEST: Place(Contest.objects.all(), "name", "organiser__username"),
    Kind.COURSE: Place(Course.objects.all(), "name"),
    Kind.BOT_DESCRIPTION: Place(_BOTS.on_profiles(), "description", "name"),
    Kind.TOURNAMENT_DESCRIPTION: Place(_TOURNAMENTS, "description", "name"),
    Kind.CONTEST_DESCRIPTION: Place(Contest.objects.all(), "description", "name"),
    Kind.COURSE_DESCRIPTION: Place(Course.objects.all(), "description", "name"),
}


def require_administrator(user: User) -> None:
    require(user.is_superuser, "Only an administrator can moderate.")


def search(*, user: User, words: Sequence[str], kind: str = "") -> QuerySet[Any, dict[str, Any]]:
    """The texts that have all the words, by kind and then newest first.

    Each row has `kind_of`, `target`, `text` and `context`.
    """
    require_administrator(user)
    first, *rest = (_matching(each, words) for each in ([_known(kind)] if kind else Kind))
    return first.union(*rest, all=True).order_by("kind_of", "-target")


def row_of(*, user: User, kind: str, target: int) -> Any:
    require_administrator(user)
    row = PLACES[_known(kind)].rows.filter(pk=target).first()
    if row is None:
        raise RefusalError(f"There is no {Kind(kind).label.lower()} with this id.", status=404)
    return row


def history(*, user: User) -> QuerySet[Renaming]:
    require_administrator(user)
    return Renaming.objects.select_related("by")


def _known(kind: str) -> Renaming.Kind:
    if kind not in Kind.values:
        raise RefusalError(f"The kinds are: {', '.join(Kind.values)}.", field="kind", status=404)
    return Kind(kind)


def _matching(kind: Renaming.Kind, words: Sequence[str]) -> QuerySet[Any, dict[str, Any]]:
    place = PLACES[kind]
    rows = place.rows.filter(*(_has(place.field, word) for word in words))
    columns = {
        "kind_of": Value(kind.value, TextField()),
        "target": F("pk"),
        "text": Cast(place.field, TextField()),
        "context": Cast(place.context, TextField()) if place.context else Value("", TextField()),
    }
    return rows.exclude(**{place.field: ""}).order_by().values(**columns)


def _has(field: str, word: str) -> Q:
    """Accounts are also found by what their names look like, as `h0use` is by `house`."""
    if field == "username":
        return Q(folded_name__contains=fold_name(word)) | Q(name_key__contains=likeness(word))
    if field == "pseudonym":
        return Q(pseudonym_key__contains=likeness(word))
    return Q((f"{field}__icontains", word))
