"""What an upgrade does to contests that an earlier release stored."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from arena.models import Bot, Contest, Entrant, OneTimeLink, Seat, Tournament, User, Version
from arena.services.operations import account_deletion
from arena.services.tournaments import scheduling
from tests.engine.intake.samples import zipped
from tests.service.contests.course import picking


def run_data_step(name):
    names = (key[1] for key in MigrationLoader(connection).disk_migrations if key[0] == "arena")
    modules = [import_module(f"arena.migrations.{each}") for each in names]
    [step] = [getattr(module, name) for module in modules if hasattr(module, name)]
    step(apps, SimpleNamespace(connection=connection))


def test_links_to_accounts_in_use_are_withdrawn(course):
    course().send_roster("Email\nann@example.org\nbob@example.org")
    User.objects.filter(username="ann").update(password="chosen")
    run_data_step("withdraw_links_of_used_accounts")
    assert [link.user.username for link in OneTimeLink.objects.all()] == ["bob"]


@pytest.mark.slow
def test_public_entries_lose_the_real_names_that_they_were_given(course, world):
    cup = course(private=False)
    cup.send_roster("Name,Login\nAnn Example,ann\nBob Sample,bob\nCyd Tester,cyd")
    cup.sign_in("ann", "bob", "cyd")
    for user, name in (("ann", "Ann Example"), ("bob", "Bob Sample"), ("cyd", "Card shark")):
        cup.enter(user, picking(1))
        Bot.objects.filter(owner__username=user).update(name=name)
    ann, other = Bot.objects.get(name="Ann Example"), world.bot(cup.user("ann"))
    steady = world.house("steady").pk
    challenge = scheduling.challenge(user=other.owner, bot=other.pk, opponent=steady, deals=1)
    challenge.invited.add(ann)
    challenge.name = "Ann Example against steady"
    challenge.save()
    Contest.objects.update(private=True)
    run_data_step("give_public_entries_neutral_names")
    assert Bot.objects.filter(name="Ann Example").exists()
    Contest.objects.update(private=False)
    run_data_step("give_public_entries_neutral_names")
    names = [bot.name for bot in cup.contest.bots.all()]
    assert [name[:6] for name in names] == ["entry-", "entry-", "Card s"]
    challenge.refresh_from_db()
    assert challenge.name == f"{names[0]} against steady"


@pytest.mark.slow
def test_an_entry_that_was_deleted_gets_its_grade_back(course):
    cup = course("ann", "bob")
    cup.enter("ann", picking(5))
    cup.clients["ann"].post(f"/api/v1/bots/{cup.entry('ann')['bot']}/activate/", {"version": 1})
    cup.hold_final()
    account_deletion.delete_account(cup.user("ann"))
    whole = cup.sheet()
    Entrant.objects.update(deleted_version=None)
    assert cup.sheet()[0]["rank"] == ""
    run_data_step("find_graded_versions_of_deleted_entries")
    assert cup.sheet() == whole


@pytest.mark.slow
def test_old_versions_and_seats_get_what_new_ones_are_stored_with(course):
    cup = course("ann", "bob", deals=3)
    cup.enter("ann", f"{picking(5)}# view.time_left")
    cup.enter("bob", zipped({"bot.py": picking(6), "helper.py": ""}))
    cup.hold_final()

    def stored():
        versions = Version.objects.filter(bot__contest=cup.pk).values("digest", "reads_time_left")
        return [*versions, *Seat.objects.order_by("pk").values("worst_loss")]

    new = stored()
    assert {row.get("reads_time_left") for row in new} >= {True, False}
    assert all(row.get("digest") or row.get("worst_loss") is not None for row in new)
    Version.objects.update(digest="", reads_time_left=False)
    Seat.objects.update(worst_loss=None)
    for step in ("describe_versions", "find_worst_losses"):
        run_data_step(step)
    assert stored() == new


def test_stored_entries_and_challenges_stop_naming_their_people(course, world):
    cup = course("ann.example", "bob")
    named, chosen = cup.contest.bots.all()
    Bot.objects.filter(pk=named.pk).update(name="Ann_Example")
    Bot.objects.filter(pk=chosen.pk).update(name="Card shark")
    Contest.objects.update(private=False, published_at=cup.contest.deadline)
    own = world.bot(chosen.owner)
    by_entry = scheduling.challenge(user=named.owner, bot=named.pk, opponent=own.pk, deals=1)
    scheduling.challenge(user=own.owner, bot=own.pk, opponent=named.pk, deals=1)
    Contest.objects.update(private=True)
    Tournament.objects.update(by_entrant=False)
    run_data_step("draw_pseudonyms")
    run_data_step("rename_entries_named_after_people")
    new, kept = (bot.name for bot in cup.contest.bots.all())
    assert (new[:6], kept) == ("entry-", "Card shark")
    challenges = Tournament.objects.filter(kind="challenge").order_by("pk")
    assert [(each.name, each.creator_name) for each in challenges] == [
        (f"{new} against mine", User.objects.get(pk=by_entry.creator_id).pseudonym),
        (f"mine against {new}", "bob"),
    ]


def test_stored_members_get_their_address_and_their_importer(course):
    cup = course()
    cup.join("kim")
    cup.send_roster(
        "Who,Post\nAnn,Ann <ANN@Example.org>\nBob,", columns={"Who": "name", "Post": "email"}
    )
    cup.contest.members.update(address="", imported_by=None)
    run_data_step("describe_members")
    assert list(cup.contest.members.values_list("address", "imported_by")) == [
        ("", None),
        ("ann@example.org", cup.teacher.pk),
        ("", cup.teacher.pk),
    ]
