"""The manual on the site."""

import html
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from uv import find_uv_bin

from arena.web.operations import manual

ROOT = Path(__file__).parents[3]
FILES = sorted((ROOT / "docs").rglob("*.md"))


def address_of(file):
    return f"/docs/{file.relative_to(ROOT / 'docs').with_suffix('').as_posix()}/"


def main_of(client, address):
    answer = client.get(address)
    assert answer.status_code == 200, address
    return answer.text.partition("<main")[2].partition("</main>")[0]


def crawl(client):
    """Follows every link from the manual's first page, and gives the pages that it reached."""
    pages, links = {}, [("", "/docs/", "")]
    while links:
        source, address, anchor = links.pop()
        if address not in pages:
            pages[address] = page = main_of(client, address)
            assert re.findall(r"<a>.*?</a>", page) == [], f"{address} has links that lead nowhere"
            found = re.findall(r'<(?:a|img) [^>]*(?:href|src)="(?!http)([^"#]*)#?([^"]*)"', page)
            links += [(address, target or address, part) for target, part in found]
        assert not anchor or f'id="{anchor}"' in pages[address], (source, address, anchor)
    return pages


def test_every_link_in_the_files_names_a_file():
    for file in FILES:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", file.read_text()):
            assert (file.parent / target).exists(), (file, target)


def test_the_contents_list_every_page(world):
    listed = re.findall(r'<li><a href="([^"]+)"', main_of(world.browser(), "/docs/"))
    assert sorted(listed) == sorted(["/docs/changelog/", *map(address_of, FILES)])


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Makes the manual read from an unpacked wheel, as an installed arena does."""
    build = [find_uv_bin(), "build", "--quiet", "--wheel", "--python", sys.executable]
    subprocess.run([*build, "--out-dir", tmp_path, ROOT], check=True, timeout=300)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    root = tmp_path / "card_bot_arena_manual"
    monkeypatch.setattr(manual, "_ROOT", root)
    monkeypatch.setattr(manual, "_CODE_FOLDERS", {"examples": root, "bots": tmp_path})
    yield
    shutil.rmtree(tmp_path)


@pytest.mark.slow
@pytest.mark.usefixtures("installed")
def test_every_link_in_an_installed_manual_leads_somewhere(world):
    pages = crawl(world.browser())
    for file in ("examples/games/hearts/game.py", "examples/search.py", "bots/grid/expert/bot.py"):
        code = re.search(r"<pre[^>]*><code>(.*)\n</code></pre>", pages[f"/docs/{file}/"], re.S)[1]
        assert html.unescape(code) == (ROOT / file).read_text()


@pytest.mark.parametrize(
    "name",
    ["../README", "examples/games/hearts/starter.py", "examples/../arena/settings.py", "examples"],
)
def test_a_file_that_no_page_links_to_is_not_served(world, name):
    assert world.browser().get(f"/docs/{name}/").status_code == 404


def test_a_page_has_its_sections_its_neighbours_and_its_place_in_the_contents(world):
    page = main_of(world.browser(), "/docs/games/skyjo_action/")
    headings = re.findall(r'<h2 id="([^"]+)"', page)
    assert len(headings) > 2
    assert re.findall(r'<li><a href="#([^"]+)"', page) == headings * 2  # at the top, and the side
    assert re.findall(r'rel="(\w+)" href="([^"]+)"', page) == [
        ("prev", "/docs/games/skyjo/"),
        ("next", "/docs/games/allegra/"),
    ]
    assert re.findall(r"<details open><summary>([^<]+)", page) == ["The games"]
    assert re.findall(r'aria-current="page">([^<]+)', page) == ["Skyjo Action"]


@pytest.mark.parametrize("address", ["/bots/new/?game=golf", "/play/golf/"])
def test_the_editor_and_the_table_lead_to_both_the_rules_and_the_bot_api(world, address):
    page = main_of(world.browser(world.user("ada")), address)
    assert {"/docs/games/golf/", "/docs/bots/"} <= set(re.findall(r'href="([^"]+)"', page))
