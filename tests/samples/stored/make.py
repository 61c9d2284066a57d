"""Writes this release's samples: `python -m tests.samples.stored.make`, from the checkout.

Run it once for each release. The samples of a release that is out must never be made again.
"""

import json
import lzma
import os
import sys
import tempfile
from contextlib import closing
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from unittest import mock

from tests.samples.stored import contents

TALKER = "def act(view):\n    print('héllo', view.seat)\n    return view.legal[-1]\n"
FRAGILE = """
def act(view):
    if view.players == 3:
        raise ValueError("three is a crowd")
    return view.legal[0]
"""
ROSTER = "Name,Email,Group\nZoë Müller,zoe@example.org,A\n李雷,lei@example.org,B\n"


def fill(world):
    from django.utils import timezone

    from arena.services.accounts import tokens
    from arena.services.bots import sharing
    from arena.services.contests import entrants, life_cycle
    from arena.services.contests.rosters import importing
    from arena.services.tournaments import running_and_recurring
    from engine.games import GAMES
    from tests.service.world import BROKEN, claim_next, play_next, upload

    ada, bob = world.user("ada", is_superuser=True, is_staff=True), world.user("bob")
    tokens.issue_token(user=bob, label="laptop")
    for game in GAMES:
        world.bot(bob, "talker", game=game)
        world.bot(bob, "talker", BROKEN, game=game)
        world.bot(bob, "talker", TALKER, game=game)
        world.tournament(ada, name=f"{game} cup", game=game)
        world.settle()
    fragile = world.bot(ada, "fragile ♠", FRAGILE)
    sharing.describe(user=ada, bot=fragile, description="*Not* for three.")
    sharing.publish(user=ada, bot=fragile, number=1)
    world.tournament(bob, name="three seats", seats=3, seed="chosen")
    world.tournament(bob, name="league", repeat="weekly")
    world.settle()

    terms = {"game": "expoker", "seats": 2, "deals": 1, "benchmark_deals": 1}
    deadline = timezone.now() + timedelta(days=1)
    draft = life_cycle.Draft(name="course", deadline=deadline, benchmarks=["random"], **terms)
    contest = life_cycle.create(user=ada, draft=draft)
    importing.import_roster(user=ada, place=contest, file=upload(ROSTER, "class.csv"))
    for member in contest.members.all():
        entrants.submit_entry(user=member.user, contest=contest, file=upload(TALKER))
    world.check_uploads()
    life_cycle.close_now(user=ada, contest=contest)
    world.settle()
    life_cycle.publish(user=ada, contest=contest)
    world.settle()

    add_course(world)

    # Matches in every state: finished, held by a worker, waiting, and not yet made.
    world.tournament(ada, name="unfinished")
    with mock.patch.object(running_and_recurring, "_BATCH", 4):
        world.tick()
    assert play_next(world.sandbox)
    assert claim_next()


def add_course(world):
    """With staff, a leaver, rulings, copied code, points, and a secret bot."""
    from decimal import Decimal

    from django.utils import timezone

    from arena.services.contests import life_cycle, rulings
    from arena.services.grading import editing, overrides, secret_bots
    from tests.engine.similar import SOLUTIONS, with_a_line_added
    from tests.service.courses.term import Term
    from tests.service.shortcuts import soon
    from tests.service.world import upload

    term = Term(world, ["ann", "cleo", "dan", "eve"])
    teacher, code = term.teacher, SOLUTIONS["worst_first"]
    contest = term.contest(game="skyjo", options={"max_rounds": 1}, description="*Win.*")
    milestones = [editing.MilestoneDraft(kind=k, points=Decimal("12.5")) for k in ("works", "rank")]
    editing.change(user=teacher, contest=contest, draft=editing.Draft(milestones=milestones))
    secret_bots.submit(user=teacher, contest=contest, name="boss", file=upload(TALKER))
    term.enter("ann", contest, code)
    copier = term.enter("cleo", contest, with_a_line_added(code))
    contest = life_cycle.close_now(user=teacher, contest=contest)
    world.settle()
    overrides.override(user=teacher, entrant=copier, points=Decimal(5), reason="Copied")
    rulings.extend(user=term.assistant, entrant=contest.entrants.last(), until=soon(days=1))
    life_cycle.publish(user=teacher, contest=contest)
    term.course.enrolments.filter(user__username="dan").update(left_at=timezone.now())
    world.settle()


def main(scratch):
    for name in [n for n in os.environ if n.startswith("ARENA_") or n.endswith("_URL")]:
        del os.environ[name]
    os.environ.update(ARENA_DATA_DIR=str(scratch), ARENA_LADDER="off")
    contents.load_django()
    from django.db import connection

    from arena.services.operations import setup_and_upgrade
    from arena.services.operations.backups import saving
    from engine.sandbox.template_pool import Sandbox
    from tests.service.world import World

    setup_and_upgrade.prepare()
    with closing(Sandbox()) as sandbox:
        fill(World(sandbox))
    expected = json.dumps(contents.read(), indent=1).encode()
    connection.cursor().execute("VACUUM")
    connection.close()
    database = (scratch / "arena.sqlite3").read_bytes()
    for path in (scratch, Path.cwd(), Path.home(), sys.prefix, sys.base_prefix):
        assert f"{path}/".encode() not in database + expected, f"the samples mention {path}"

    folder = Path(__file__).parent / version("card-bot-arena")
    folder.mkdir(exist_ok=True)
    saving.save(folder / "arena.backup")
    (folder / "arena.sqlite3.xz").write_bytes(lzma.compress(database))
    (folder / "contents.json.xz").write_bytes(lzma.compress(expected))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
