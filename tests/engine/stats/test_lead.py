"""A lead in words."""

import pytest

from engine.stats.lead import Lead
from engine.stats.sprt import Comparison


@pytest.mark.parametrize(
    ("lead", "words", "wins"),
    [
        (Lead(70, 0.2, 140, 0), "the estimate is +70 Elo, between 0 and +140", "about 60"),
        (Lead(-0.4, -9, 9, 0), "the estimate is 0 Elo, between -9 and +9", "about 50"),
        (Lead(600, 191, 600, 1), "the estimate is at least +191 Elo", "at least 75"),
        (Lead(-600, -600, -191, -1), "the estimate is at most -191 Elo", "at most 25"),
    ],
)
def test_it_claims_no_more_than_the_interval(lead, words, wins):
    assert (str(lead), lead.wins_in_a_hundred()) == (words, wins)


@pytest.mark.parametrize(("share", "where"), [(1, "ahead"), (0, "behind")])
def test_no_figure_rules_out_a_tie_before_the_test_does(share, where):
    comparison = Comparison()
    comparison.add(share)
    while comparison.verdict == "undecided":
        lead = Lead.of(comparison)
        assert lead.low <= 0 <= lead.high
        comparison.add(share)
    assert f"the new version is {where}, but on so few games" in str(lead)
