"""How many queries each page and list makes, which must not depend on how much is stored."""

from pathlib import Path

import pytest

from tests.service.every_route.reads import READS
from tests.service.every_route.scene import undone
from tests.service.population import populate

PINNED = Path(__file__).with_name("queries.txt")


def pinned():
    """Each line is a number, a reader and a path."""
    lines = (line.split(maxsplit=1) for line in PINNED.read_text().splitlines())
    return {read: int(count) for count, read in lines}


@pytest.mark.slow
@pytest.mark.parametrize("bots", [8, 24])
def test_each_page_and_list_makes_its_own_number_of_queries(scene, monkeypatch, bots):
    monkeypatch.setattr(scene, "ids", dict(scene.ids))
    with undone():
        populate(scene, bots=bots, games=100 * bots)
        made = {str(read): read.sender(scene)().queries for read in READS}
    assert made == pinned()
