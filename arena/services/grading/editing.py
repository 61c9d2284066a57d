"""A teacher sets a contest's milestones and its late penalty."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from arena.models import HOUSE, Bot, Contest, Grading, Milestone, Ruling, User, Version
from arena.models.grading import LEAST_GRADED_DEALS
from arena.services.common.archives import require_not_archived
from arena.services.common.refusals import RefusalError, about, locked
from arena.services.contests.permissions import require_manager
from arena.services.grading.lines import CENT, number_text
from arena.services.grading.schemes import scheme_of
from engine.errors import InputError, unknown_name

Kind = Milestone.Kind

MOST_MILESTONES = 12
MOST_POINTS = Decimal(1000)  # for one milestone
MOST_GRADED_DEALS = 5000


@dataclass(frozen=True, kw_only=True)
class MilestoneDraft:
    kind: str
    points: Decimal
    opponent: str | None = None  # the name of a house bot or of a secret one
    percent: int | None = None


@dataclass(frozen=True, kw_only=True)
class Draft:
    milestones: Sequence[MilestoneDraft] = ()
    late_percent_per_day: Decimal = Decimal(0)
    most_late_percent: Decimal = Decimal(100)
    deals: int = LEAST_GRADED_DEALS


def as_draft(contest: Contest) -> Draft:
    terms = Grading.objects.filter(contest=contest).first() or Grading()
    return Draft(
        milestones=[
            MilestoneDraft(
                kind=each.kind,
                points=each.points,
                opponent=each.opponent.bot.name if each.opponent else None,
                percent=each.percent,
            )
            for each in scheme_of(contest).milestones
        ],
        late_percent_per_day=Decimal(terms.late_percent_per_day),
        most_late_percent=Decimal(terms.most_late_percent),
        deals=terms.deals,
    )


def opponents(contest: Contest) -> dict[str, Version]:
    """By name, the versions that a milestone can be set against. One in use stays as it is."""
    ours = Q(owner__username=HOUSE, game=contest.game) | Q(contest=contest, secret=True)
    ready = Version.objects.filter(active_for__in=Bot.objects.filter(ours)).select_related("bot")
    in_use = [version for version in scheme_of(contest).opponents if not version.bot.deleted]
    return {version.bot.name: version for version in [*ready, *in_use]}


@transaction.atomic
def change(*, user: User, contest: Contest, draft: Draft, regrade: bool = False) -> None:
    """Replaces how the contest is graded. Games that have been played still count."""
    require_manager(user, contest)
    require_not_archived(contest)
    contest = locked(contest)
    _check_terms(draft)
    with about("milestones"):
        milestones = _milestones(contest, draft.milestones)
    before = as_draft(contest)
    if _summary(draft) == _summary(before):
        return
    detail = f"Now {_summary(draft)}. Before, {_summary(before)}."
    note_change(user, contest, detail, regrade=regrade)
    terms = {name: value for name, value in vars(draft).items() if name != "milestones"}
    if contest.published_at and before.milestones:
        terms["regraded_at"] = timezone.now()
    Grading.objects.update_or_create(contest=contest, defaults=terms)
    contest.milestones.all().delete()
    Milestone.objects.bulk_create(milestones)
    Contest.objects.filter(pk=contest.pk).update(review_at=timezone.now())


def note_change(user: User, contest: Contest, detail: str, *, regrade: bool) -> None:
    """Records a change made after the deadline. After publishing, it must have been confirmed."""
    if contest.published_at and not regrade:
        raise RefusalError(
            "The results are published, so entrants will see their grades change. "
            "Confirm that you want to regrade.",
            field="regrade",
        )
    if contest.is_closed:
        kind = Ruling.Kind.REGRADING
        contest.rulings.create(about="Everyone", kind=kind, detail=detail, by=user)


def check_number(number: Decimal, *, most: Decimal, what: str, least: Decimal = Decimal(0)) -> None:
    if not (number.is_finite() and least <= number <= most and number == number.quantize(CENT)):
        span = f"from {number_text(least)} to {number_text(most)}"
        raise InputError(f"{what} must be {span}, with at most two decimal places.")


def _check_terms(draft: Draft) -> None:
    for field in ("late_percent_per_day", "most_late_percent"):
        with about(field):
            check_number(getattr(draft, field), most=Decimal(100), what="This percentage")
    if not LEAST_GRADED_DEALS <= draft.deals <= MOST_GRADED_DEALS:
        raise RefusalError(
            f"This must be from {LEAST_GRADED_DEALS} to {MOST_GRADED_DEALS:,}. With fewer deals, "
            "luck could decide too many grades.",
            field="deals",
        )


def _milestones(contest: Contest, drafts: Sequence[MilestoneDraft]) -> list[Milestone]:
    """Checked and unsaved, with "works" first and "rank" last."""
    if len(drafts) > MOST_MILESTONES:
        raise InputError(f"A contest can have at most {MOST_MILESTONES} milestones.")
    known, found = opponents(contest), dict[str, Milestone]()
    for draft in _in_order(drafts):
        check_number(draft.points, least=CENT, most=MOST_POINTS, what="A milestone's points")
        milestone = Milestone(contest=contest, kind=draft.kind, points=draft.points)
        if draft.kind == Kind.BEATS:
            if not draft.opponent or draft.percent is None or not 1 <= draft.percent <= 100:
                raise InputError("To beat a bot, give its name and a percentage from 1 to 100.")
            if draft.opponent not in known:
                raise unknown_name("house bot or checked benchmark bot", draft.opponent, known)
            milestone.opponent, milestone.percent = known[draft.opponent], draft.percent
        elif draft.opponent or draft.percent is not None:
            raise InputError(f'A "{draft.kind}" milestone takes no opponent and no percentage.')
        if found.setdefault(str(milestone), milestone) is not milestone:
            raise InputError(f'"{milestone}" is there twice. Keep one, with all its points.')
    return list(found.values())


def _in_order(drafts: Sequence[MilestoneDraft]) -> list[MilestoneDraft]:
    return sorted(drafts, key=lambda draft: Kind.values.index(draft.kind))


def _summary(draft: Draft) -> str:
    """All of a draft in words, for the record."""
    parts = [
        f"beats {each.opponent} {each.percent}%: {number_text(each.points)}"
        if each.opponent
        else f"{each.kind}: {number_text(each.points)}"
        for each in _in_order(draft.milestones)
    ]
    daily, most = number_text(draft.late_percent_per_day), number_text(draft.most_late_percent)
    terms = [f"late: {daily}% a day, up to {most}%", f"{draft.deals:,} deals"]
    return "; ".join([*(parts or ["no milestones"]), *terms])
