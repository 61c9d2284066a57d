"""A course's contest with milestones, for the scene in which every route is tried."""

from decimal import Decimal

import pytest

from arena.services.grading import editing, measuring, overrides, secret_bots
from tests.service.world import upload


def add_graded_contest(term, marked):
    """The student has played a trial against a secret bot, and has an unpublished override."""
    contest, teacher = term.contest("Graded homework"), term.teacher
    secret, spare = (
        secret_bots.submit(
            user=teacher, contest=contest, name=name, file=upload(marked("benchmark"))
        )
        for name in ("boss", "spare")
    )
    entrant = term.enter("student", contest)
    milestones = [
        editing.MilestoneDraft(kind="works", points=Decimal(20)),
        editing.MilestoneDraft(kind="beats", points=Decimal(30), opponent="boss", percent=50),
    ]
    editing.change(user=teacher, contest=contest, draft=editing.Draft(milestones=milestones))
    overrides.override(user=teacher, entrant=entrant, points=Decimal(7), reason="hush-reason")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(measuring, "TRIAL_SECONDS", 0)  # so that it ends after its first deals
        term.world.settle()
    return {
        "graded": contest.pk,
        "secret": secret.version.bot_id,
        "spare": spare.version.bot_id,
        "marked": entrant.pk,
    }
