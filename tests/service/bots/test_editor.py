"""What the server gives the editor: its library, the code to begin with, errors and the API."""

import hashlib
import html
import io
import json
import re
import zipfile
from importlib import import_module
from pathlib import Path

import pytest

import arena
from arena.models import Bot, Version
from arena.services.bots import sharing, uploads
from arena.web.bots import reference
from bots import starter
from engine.games import BUILT_IN, GAMES
from tests.service.common.test_forms import press_upload
from tests.service.common.test_pages import in_editor
from tests.service.shortcuts import body, words
from tests.service.world import LAST_LEGAL, refusal_in, upload

STATIC = Path(arena.__file__).parent / "static"
VENDORED = STATIC / "vendor/editor"
PACKAGES = json.loads((VENDORED / "packages.json").read_bytes())
FENCED = "def act(view):\n    return view.legal[0]\n```\n"


def test_the_vendored_files_are_those_that_were_fetched():
    recorded = {
        VENDORED / name.removeprefix("@") / file: digest
        for name, package in PACKAGES.items()
        for file, digest in package["sha256"].items()
    }
    files = [file for file in VENDORED.rglob("*") if file.is_file() and file.parent != VENDORED]
    assert {file: hashlib.sha256(file.read_bytes()).hexdigest() for file in files} == recorded
    assert all("LICENSE" in package["sha256"] for package in PACKAGES.values())


def test_the_import_map_serves_just_the_packages_that_are_imported(world):
    browser = world.browser(world.user("ada"))
    text = re.search(r'type="importmap"[^>]*>(.*?)</script>', browser.get("/bots/new/").text)[1]
    served, imported = json.loads(text)["imports"], set()
    unread = [STATIC / "arena/editor/code.js"]
    while unread:
        names = re.findall(r"""(?m)^import .* from ["'](.+)["']""", unread.pop().read_text("utf-8"))
        unread += [STATIC / served[name].removeprefix("/static/") for name in {*names} - imported]
        imported.update(names)
    assert imported == set(served)


def marked(page):
    found = re.search(r'data-line="(\d+)" data-message="([^"]*)"', page.text)
    return found and (int(found[1]), html.unescape(found[2]))


def test_a_refusal_marks_a_line_of_typed_code_but_not_of_a_file(world):
    page = world.browser(world.user("ada")).get("/bots/new/")
    refused = press_upload(page, name="mine", game="golf", source=FENCED)
    line, message = marked(refused)
    assert (line, refusal_in(refused)) == (3, f"bot.py, line 3: {message}")
    assert "Writing for Golf" in words(refused)
    refused = press_upload(page, name="mine", game="golf", file=upload(FENCED))
    assert "line 3" in refusal_in(refused)
    assert marked(refused) is None


def test_a_bot_of_several_files_is_not_half_shown(world):
    browser, file = world.browser(world.user("ada")), zipped({"bot.py": LAST_LEGAL, "more.py": ""})
    page = browser.post("/bots/new/", {"name": "mine", "game": "golf", "file": file}, follow=True)
    assert in_editor(page) == ""
    assert "Version 1 does not fit the editor" in words(page)
    download = re.search('href="([^"]*)">Download it', page.text)[1]
    assert browser.get(download).status_code == 200


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return upload(packed.getvalue(), "mine.zip")


def test_several_files_are_started_from_by_download_and_credited_only_if_some_is_kept(world):
    ada, bob = world.user("ada"), world.user("bob")
    helper = "".join(f"WEIGHT_{n} = {n} / 100\n" for n in range(60))
    files = {"bot.py": LAST_LEGAL, "helper.py": helper, "table.csv": "1,2"}
    original = uploads.submit_bot(user=ada, name="big", game="golf", file=zipped(files)).version
    Version.objects.filter(pk=original.pk).update(status=Version.Status.READY)
    sharing.publish(user=ada, bot=original.bot, number=1)
    browser, address = world.browser(bob), f"/bots/new/?from={original.bot_id}"
    page = browser.get(address)
    assert "<textarea" not in page.text
    download = re.search('href="([^"]*)">Download big', page.text)[1]
    assert set(zipfile.ZipFile(io.BytesIO(body(browser.get(download)))).namelist()) == set(files)

    typed = browser.post(address, {"name": "typed", "game": "golf", "source": "MINE = 1"})
    assert refusal_in(typed) == "Choose the file that you have changed."
    assert "MINE = 1" in typed.text
    kept = {"code": {"other.py": helper[:300]}, "data": {"t.csv": "1,2"}, "nothing": {}}
    for name, more in kept.items():
        file = zipped({"bot.py": LAST_LEGAL} | more)
        browser.post(address, {"name": name, "game": "golf", "file": file})
    origins = dict(Bot.objects.filter(owner=bob).values_list("name", "started_from"))
    assert origins == {"code": original.bot_id, "data": original.bot_id, "nothing": None}


@pytest.mark.slow
def test_a_new_bot_starts_only_from_published_source_and_gives_credit(world):
    ada, bob = world.user("ada"), world.user("bob")
    original, browser = world.bot(ada, name="<b>first</b>"), world.browser(bob)
    world.bot(ada, name=original.name, source=f"SECRET = 1\n{LAST_LEGAL}")
    address = f"/bots/new/?from={original.pk}"

    def expect_nothing(at):
        page = browser.get(at)
        assert in_editor(page) == starter("skyjo")
        assert "not published" in words(page)
        assert "first&lt;" not in page.text

    expect_nothing(address)

    sharing.publish(user=ada, bot=original, number=1)
    page = browser.get(f"{address}&game=golf")
    assert in_editor(page) == LAST_LEGAL
    assert "version 1 of &lt;b&gt;first&lt;/b&gt;</a> by ada" in page.text
    for wrong in ("&version=2", "&version=x", "0" * 30, "²"):
        expect_nothing(address + wrong)

    def send(name, game="expoker"):
        return browser.post(address, {"name": name, "game": game, "source": LAST_LEGAL})

    assert "valid choice" in refusal_in(send("copy", game="golf"))
    world.bot(bob, name="own", source=f"OWN = 1\n{LAST_LEGAL}")
    send("copy"), send("own")
    sharing.withdraw(user=ada, bot=original, number=1)
    send("late")
    origins = dict(Bot.objects.filter(owner=bob).values_list("name", "started_from"))
    assert origins == {"copy": original.pk, "own": None, "late": None}


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_reference_explains_every_attribute_and_action_once(name):
    sections = reference.of(GAMES[name]).sections
    view, actions = (
        [each.partition("(")[0] for entry in sections[title] for each in entry.names]
        for title in ("The view", "Actions")
    )
    fields = import_module(f"engine.games.{name}").View.__struct_fields__
    assert {f"view.{field}" for field in fields if field != "_history"} <= set(view)
    assert len(view) == len(set(view))
    assert sorted(actions) == sorted({type(action).__name__ for action in GAMES[name].actions})
    assert all(entry.meaning for entry in sections["The view"] + sections["Actions"])


def test_the_reference_takes_a_meaning_from_the_right_table():
    entries = {
        e.names[0]: e for each in reference.of(GAMES["golf"]).sections.values() for e in each
    }
    # Skyjo's page, which Golf's refers to, also has a phase called `drawn`.
    assert entries["view.drawn"].meaning == "The card that you have drawn, else <code>None</code>"
    assert entries["points(card)"].meaning == "The card's points"
    assert entries["view.totals"].examples == ["totals = (0, 0)"]
