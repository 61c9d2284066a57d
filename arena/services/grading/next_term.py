"""Copies how a contest is graded to another, as for next term."""

from django.db import transaction

from arena.models import Bot, Contest, Grading, Milestone, Source, Version
from arena.services.grading.schemes import scheme_of


@transaction.atomic
def copy_grading(source: Contest, target: Contest) -> None:
    """Gives a new contest of the same game the milestones, the terms and the secret bots.

    The caller has checked that the user manages both. No result or override is copied.
    """
    working = source.bots.filter(secret=True, active_version__isnull=False)
    copies = {bot.pk: _copy_bot(bot, target) for bot in working.select_related("active_version")}
    scheme = scheme_of(source)
    if not scheme.milestones:
        return
    Grading.objects.create(
        contest=target,
        deals=scheme.terms.deals,
        late_percent_per_day=scheme.terms.late_percent_per_day,
        most_late_percent=scheme.terms.most_late_percent,
    )
    for each in scheme.milestones:
        opponent = each.opponent and copies.get(each.opponent.bot_id, each.opponent)
        if not (opponent and opponent.bot.deleted):
            Milestone.objects.create(
                contest=target,
                kind=each.kind,
                points=each.points,
                opponent=opponent,
                percent=each.percent,
            )


def _copy_bot(bot: Bot, target: Contest) -> Version:
    """Copies the active version. It has passed its check, so it needs no other."""
    files = Source.objects.select_related("version").get(version=bot.active_version)
    copy = target.bots.create(name=bot.name, game=bot.game, owner=target.organiser, secret=True)
    same = ("status", "digest", "fingerprint", "seconds_per_game", "reads_time_left", "cpu_seconds")
    version = copy.versions.create(
        number=1, **{name: getattr(files.version, name) for name in same}
    )
    Source.objects.create(version=version, size=files.size, packed=files.packed)
    copy.active_version = version
    copy.save(update_fields=["active_version"])
    return version
