"""A new version is played against the one before, and its owner is told whether it is better."""

from dataclasses import replace

import pytest
from django.db.models.functions import Now

from arena import lab, tasks
from arena.models import Match, Rating, Source, VersionComparison
from arena.services.bots import active_version, deletion
from arena.services.jobs.fair_shares import Demand, Line
from arena.services.matches import playing
from arena.services.versions import comparison_games, evidence
from bots import house_bots
from engine.play import match as engine
from engine.sandbox import InterruptedPlayError
from tests.plug_ins import HIGHEST, OTHER_SCORING, SCORING, VERSION_2, for_seats
from tests.service.contests.course import picking
from tests.service.shortcuts import packed, words
from tests.service.versions.conftest import Author
from tests.service.world import BROKEN, claim_next, play_next

LOWEST = HIGHEST.replace("max", "min")
RANDOM = "import random\ndef act(view):\n    return random.choice(view.legal)\n"


def limit(settings, **limits):
    settings.ARENA_LIMITS = replace(settings.ARENA_LIMITS, **limits)


def replace_source(number, source):
    """For a version that passed its check, and would not have with this source."""
    Source.objects.filter(version__bot__name="mine", version__number=number).update(
        packed=packed(source)
    )


def test_a_better_version_is_called_better_and_nothing_is_rated(ann):
    ann.upload(LOWEST)
    assert "tells you here whether it is better" in ann.reads()
    ann.upload(HIGHEST)
    assert "Comparing version 2 with version 1 It is waiting for a worker." in ann.reads()
    ann.play()
    first, second = ann.comparisons()
    assert (first, second["verdict"], second["earlier"]) == (None, "better", 1)
    assert 0 < second["low"] < second["elo"]
    assert second["text"].startswith("Version 2 is better than version 1. It would win at least")
    assert second["text"].endswith(f"at least {second['low']:+.0f} Elo, with 95% confidence.")
    page = ann.reads()
    assert page.index("Version 2 is better than version 1") < page.index("Ratings")
    assert (Match.objects.count(), Rating.objects.count()) == (0, 0)
    assert VersionComparison.objects.get().progress == b""


def test_a_worse_version_stays_active_until_its_owner_goes_back(ann):
    ann.upload(HIGHEST, LOWEST)
    ann.play()
    assert (ann.verdicts(), ann.bot.active_version.number) == ([None, "worse"], 2)
    assert "Go back to version 1" in ann.reads()
    ann.browser.post(f"{ann.page}versions/1/activate/")
    assert "Version 1 is the active one now." in ann.reads()
    ann.upload(RANDOM)
    assert ann.comparisons()[2]["earlier"] == 1


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("source", [HIGHEST, RANDOM], ids=["highest", "random"])
def test_a_change_that_moves_nothing_is_called_identical(ann, games, monkeypatch, source, seats):
    monkeypatch.setattr(evidence, "ALIKE_DEALS", 12)
    games.add("high_card", for_seats(seats))
    ann.world.restart()
    ann.upload(source, f"{source}# A note\n")
    ann.play()
    found = ann.comparisons()[1]
    assert (found["verdict"], found["elo"], found["seats"]) == ("identical", None, seats)
    assert "They made the same move every time" in found["text"]


def test_other_moves_that_score_alike_are_called_about_the_same(ann, games):
    games.add("high_card", (SCORING, "self.totals[seat] += seat"))
    ann.world.restart()
    ann.upload(HIGHEST, LOWEST)
    ann.play()
    assert ann.verdicts() == [None, "same"]
    assert "they differ by less than 20 Elo" in ann.reads()


def test_at_a_larger_table_each_plays_the_house(ann, games):
    games.add("high_card", for_seats(3))
    ann.world.restart()
    ann.upload(LOWEST, HIGHEST)
    ann.play()
    assert ann.verdicts() == [None, "better"]
    assert "It beats more of the same opponents." in ann.reads()
    assert "Each version plays copies of the house's random at 3 seats" in ann.reads()


@pytest.mark.parametrize(
    ("limits", "deals", "said"),
    [
        ({"compare_deals": 3}, 3, "It reached its limit of 3 deals."),
        ({"compare_seconds": 1e-9}, 1, "The bots used up their 1e-09 s of thinking time."),
    ],
)
def test_at_a_limit_it_says_that_it_could_not_tell(ann, settings, limits, deals, said):
    limit(settings, **limits)
    ann.upload(LOWEST, HIGHEST)
    ann.play()
    found = ann.comparisons()[1]
    assert (found["verdict"], found["deals_played"]) == ("undecided", deals)
    assert found["low"] <= 0 <= found["high"]
    assert said in found["text"]


@pytest.mark.parametrize(
    ("broken", "headline"),
    [
        (2, "Version 2 is worse than version 1, mostly because of its faults"),
        (1, "Version 2 is better than version 1, mostly because of version 1's faults"),
    ],
)
def test_faults_are_named_as_the_cause(ann, broken, headline):
    ann.upload(HIGHEST, LOWEST)
    replace_source(broken, BROKEN)
    ann.play()
    page, games = ann.reads(), ann.comparisons()[1]["games"]
    assert headline in page
    assert f"Version {broken} had a fault in {games} of its {games} games" in page
    assert "ZeroDivisionError" in page


def test_a_rare_fault_is_shown_but_not_blamed(ann):
    ann.upload(HIGHEST, LOWEST)
    rarely = "    assert sum(play.card for play in view.legal) > 12\n    return"
    replace_source(2, LOWEST.replace("    return", rarely))
    ann.play()
    found = ann.comparisons()[1]
    assert found["text"].startswith("Version 2 is worse than version 1. ")
    assert (found["faults"] > 0, found["earlier_faults"]) == (True, 0)


def test_only_its_owner_sees_a_verdict(ann):
    ann.upload(HIGHEST, LOWEST)
    replace_source(2, BROKEN)
    ann.play()
    admin = ann.world.user("admin", is_superuser=True, is_staff=True)
    for reader in (ann.world.browser(), ann.world.browser(admin)):
        for path in (ann.page, ann.url):
            shown = words(reader.get(path))
            assert [word for word in ("worse", "ZeroDivision") if word in shown] == []
    assert not VersionComparison.objects.visible_to(admin).exists()


def test_a_newer_version_takes_over_but_a_rejected_one_does_not(ann):
    ann.upload(LOWEST, RANDOM, BROKEN)
    assert ann.verdicts() == [None, "playing", None]
    held = claim_next()
    ann.upload(HIGHEST)
    comparison_games.play(held, ann.world.sandbox)
    _, replaced, _, newest = ann.comparisons()
    assert (replaced["verdict"], replaced["deals_played"]) == ("superseded", 0)
    assert (newest["verdict"], newest["earlier"]) == ("playing", 2)


def test_retiring_stops_it_and_deleting_removes_it(ann):
    ann.upload(LOWEST, RANDOM)
    active_version.retire(user=ann.user, bot=ann.bot)
    assert (ann.play(), ann.verdicts()) == (0, [None, "stopped"])
    ann.upload(HIGHEST)
    held = claim_next()
    deletion.delete_bot(user=ann.user, bot=ann.bot)
    comparison_games.play(held, ann.world.sandbox)
    assert not VersionComparison.objects.exists()


def test_it_can_be_turned_off(ann, settings):
    settings.ARENA_COMPARE = False
    ann.upload(LOWEST, HIGHEST)
    assert (ann.play(), ann.verdicts()) == (0, [None, None])
    assert "whether it is better" not in ann.reads()


def test_a_dead_workers_deals_are_played_again_and_count_once(ann):
    ann.upload(RANDOM, picking(1))
    lost = claim_next()
    assert not play_next(ann.world.sandbox)
    VersionComparison.objects.update(available_at=Now())  # its lease runs out
    ann.play(turns=2)
    comparison_games.play(lost, ann.world.sandbox)
    assert ann.comparisons()[1]["deals_played"] == 2 * engine.DEALS_PER_MATCH


@pytest.mark.parametrize(("games_played", "deals_kept"), [(1, 0), (5, 2)])
def test_a_worker_that_gives_way_keeps_whole_deals(ann, monkeypatch, games_played, deals_kept):
    ann.upload(LOWEST, HIGHEST)
    VersionComparison.objects.update(plays_alike=False)
    seats, seat = iter(range(2 * games_played)), ann.world.sandbox.seat

    def seat_until_interrupted(*arguments):
        if next(seats, None) is None:
            raise InterruptedPlayError
        return seat(*arguments)

    monkeypatch.setattr(ann.world.sandbox, "seat", seat_until_interrupted)
    ann.play(turns=1)
    assert claim_next().deals_played == deals_kept


def test_slow_bots_hold_a_worker_for_one_deal(ann, monkeypatch):
    monkeypatch.setattr(engine, "MATCH_SECONDS", 0)
    ann.upload(LOWEST, HIGHEST)
    ann.play(turns=1)
    assert ann.comparisons()[1]["deals_played"] == 1


def test_it_shares_the_workers_with_the_ladder_and_tournaments(ann):
    ann.upload(LOWEST, HIGHEST)
    line = tasks.MATCHES.claim().line
    assert line.account == playing._line(1, None, ann.user.pk).account
    assert comparison_games.JOBS not in tasks.SHORT_JOBS.kinds
    crowd = [comparison_games._line(None, owner) for owner in range(50)]
    ladder = Line("ladder", "ladder", "ladder")
    demand = Demand(dict.fromkeys([*crowd, ladder], 0), [])
    assert (demand.weight(crowd[0]), demand.weight(ladder)) == (50, 1)


def test_it_waits_while_its_game_is_away(ann, games):
    ann.upload(LOWEST, HIGHEST)
    with games.without():
        ann.world.restart()
        assert (ann.play(), ann.verdicts()) == (0, [None, "playing"])
        assert "It waits until the game is back." in ann.reads()
    ann.world.restart()
    ann.play()
    assert ann.verdicts() == [None, "better"]


@pytest.mark.parametrize("edits", [[OTHER_SCORING], [OTHER_SCORING, VERSION_2]])
def test_changed_rules_stop_it(ann, games, edits):
    ann.upload(RANDOM, picking(1))
    ann.play(turns=1)
    games.add("high_card", *edits)
    ann.world.restart()
    assert (ann.play(), ann.verdicts()) == (0, [None, "stopped"])


def test_rules_that_fail_blame_no_bot(ann, games, monkeypatch):
    games.add("high_card", (SCORING, f"{SCORING} // int(__import__('os').getenv('SHARES', 1))"))
    ann.world.restart()
    ann.upload(LOWEST, HIGHEST)
    monkeypatch.setenv("SHARES", "0")
    assert (ann.play(), ann.verdicts()) == (1, [None, "failed"])
    assert "It is no fault of the bot's." in ann.reads()


@pytest.mark.slow
def test_in_the_sandbox_it_ends_where_arena_compare_does(world, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "DEALS_PER_MATCH", 2)
    settings.ARENA_COMPARE = True
    ann = Author(world, "expoker")
    old, new = tmp_path / "old.py", tmp_path / "new.py"
    old.write_text(picking(0))
    steady = house_bots("expoker")["steady"]
    new.write_bytes(steady.files[steady.entry])
    ann.upload(old.read_text(), new.read_text())
    assert ann.play() > 1
    found, row = ann.comparisons()[1], VersionComparison.objects.get()
    local = lab.compare("expoker", new, old, seed=row.seed, jobs=1)
    assert (found["verdict"], found["adjusted"]) == ("better", True)
    assert (found["games"], found["elo"], found["low"]) == (local.games, local.elo, local.low)


@pytest.mark.slow
def test_an_entry_plays_on_its_contests_terms_and_waits_for_the_final(course, settings):
    settings.ARENA_COMPARE = True
    class_ = course("ann", "bob", seats=3, time_limit=2)
    class_.enter("ann", picking(2))
    row = VersionComparison.objects.get()
    assert (row.seats, row.time_limit, row.opponent.bot.name) == (3, 2, "steady")
    assert row.seed != class_.contest.seed
    assert not VersionComparison.objects.visible_to(class_.teacher).exists()
    assert comparison_games.JOBS.on_offer().exists()
    class_.pass_deadline()
    for _ in range(3):
        class_.world.tick()
    assert not comparison_games.JOBS.on_offer().exists()
