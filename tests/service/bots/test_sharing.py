"""A bot's description, and the source that its owner publishes."""

import pytest

from arena.models import Bot, Version
from arena.services.bots import deletion, sharing, uploads
from arena.services.common.refusals import RefusalError
from arena.services.moderation import renaming
from tests.service.every_route.scene import marked, text_of
from tests.service.shortcuts import JSON, ready_bots, words
from tests.service.world import refusal_in, upload


@pytest.fixture
def bot(world):
    """Its three versions are marked `v1`, `v2` and `v3`."""
    ada = world.user("ada")
    bot = world.bot(ada, source=marked("v1"))
    for number in (2, 3):
        uploads.submit_version(user=ada, bot=bot, file=upload(marked(f"v{number}")))
    bot.versions.update(status="ready")
    return bot


def readable(client, bot):
    """The markers that show anywhere in the bot's versions, or in the changes between them."""
    paths = [f"/bots/{bot.pk}/", f"/api/v1/bots/{bot.pk}/", f"/bots/{bot.pk}/changes/"]
    for number in (1, 2, 3):
        version = f"/bots/{bot.pk}/versions/{number}/"
        paths += [version, f"/api/v1{version}source/", f"/api/v1{version}console/"]
        paths += [f"/bots/{bot.pk}/changes/?old=2&new={number}"]
    shown = "".join(text_of(client.get(path)) for path in paths)
    markers = (f"v{number}-{part}" for number in (1, 2, 3) for part in ("source", "console"))
    return [marker for marker in markers if marker in shown]


def test_only_the_published_version_shows_until_it_is_withdrawn(world, bot):
    owner, visitor = world.browser(bot.owner), world.browser()

    def listed():
        rows = visitor.get("/api/v1/bots/?open_source=true&owner=ada").json()["count"]
        return rows, "Read version 2" in words(visitor.get("/bots/open-source/?q=ada"))

    assert "It has 1 file: bot.py" in words(owner.get(f"/bots/{bot.pk}/versions/2/publish/"))
    assert (readable(visitor, bot), listed()) == ([], (0, False))
    owner.post(f"/bots/{bot.pk}/versions/2/publish/")
    assert (readable(visitor, bot), listed()) == (["v2-source"], (1, True))
    assert "can read version 2, and no other" in words(visitor.get(bot.get_absolute_url()))
    assert sharing.starting_point(bot.pk).version.number == 2
    owner.post(f"/bots/{bot.pk}/versions/2/withdraw/")
    assert (readable(visitor, bot), listed()) == ([], (0, False))
    with pytest.raises(RefusalError, match="not published"):
        sharing.starting_point(bot.pk)


@pytest.mark.parametrize(
    ("bots", "versions", "problem"),
    [
        ({"was_entry": True}, {}, "entered in a contest"),
        ({}, {"status": "rejected"}, "no ready version 1"),
    ],
)
def test_a_former_entry_or_a_broken_version_cannot_be_published(world, bots, versions, problem):
    (bot,) = ready_bots(1, **bots)
    bot.versions.update(**versions)
    answer = world.api(bot.owner).post(f"/api/v1/bots/{bot.pk}/versions/1/publish/")
    assert problem in refusal_in(answer)
    assert not Version.objects.exclude(published_at=None).exists()


def test_a_description_is_markdown_and_nothing_more(world):
    (bot,) = ready_bots(1)
    owner, path = world.browser(bot.owner), f"/bots/{bot.pk}/describe/"
    text = "**Bold** <script>x</script> [a](javascript:x)"
    owner.post(path, {"description": text})
    page = world.browser().get(bot.get_absolute_url()).text
    assert "<strong>Bold</strong> &lt;script&gt;x&lt;/script&gt; [a](javascript:x)" in page
    refused = owner.post(path, {"description": "z" * 2001})
    assert "may have 2,000 characters" in refusal_in(refused)
    assert "z" * 2001 in refused.text

    root = world.user("root", is_superuser=True)
    renaming.rename(user=root, kind="bot_description", target=bot.pk)
    assert "administrator removed" in refusal_in(owner.post(path, {"description": text}))
    assert Bot.objects.get(pk=bot.pk).description == ""


def test_only_an_open_source_bot_can_be_credited_and_deleting_it_leaves_nothing(world):
    origin, copy = ready_bots(2)
    api, path = world.api(copy.owner), f"/api/v1/bots/{copy.pk}/"
    changes = {"description": "A copy", "started_from": origin.pk}
    assert "no other open-source" in refusal_in(api.patch(path, changes, JSON))
    assert api.get(path).json()["description"] == ""
    sharing.publish(user=origin.owner, bot=origin, number=1)
    sharing.describe(user=origin.owner, bot=origin, description="The first")
    assert api.patch(path, changes, JSON).json().items() >= changes.items()
    assert "Started from bot0 by bot0" in words(world.browser().get(copy.get_absolute_url()))

    deletion.delete_bot(user=origin.owner, bot=origin)
    assert api.get(path).json()["started_from"] is None
    assert Bot.objects.get(pk=origin.pk).description == ""
    assert not Version.objects.exclude(published_at=None).exists()


def test_the_owner_can_take_the_credit_off(world):
    (bot,) = ready_bots(1, started_from=world.house("steady"))
    owner, path = world.browser(bot.owner), f"/bots/{bot.pk}/describe/"
    for fields, origin in (({"keeps_credit": "on"}, world.house("steady")), ({}, None)):
        assert owner.post(path, fields).status_code == 302
        assert Bot.objects.get(pk=bot.pk).started_from == origin
