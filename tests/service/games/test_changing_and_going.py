"""A plug-in is edited, gets a new version, fails in play, or is removed and brought back."""

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.management import call_command

from arena.models import Board, Match, Rating, RulesVersion, Tournament, Version
from arena.services.bots import uploads
from arena.services.games import availability
from arena.services.matches import human_play, playing
from arena.services.operations import health
from engine.errors import InputError
from engine.games import BUILT_IN, GAMES
from engine.sandbox import InterruptedPlayError
from tests.plug_ins import HIGH_CARD, HIGHEST, OTHER_SCORING, SCORING, VERSION_2
from tests.service.every_route.route_table import ROWS
from tests.service.every_route.scene import text_of, undone
from tests.service.shortcuts import body, play_out, soon, words
from tests.service.world import advance_next, claim_next, play_next, upload

GAME, AWAY = "high_card", "High card is not available on this arena just now"
STEADY = {"bots/steady.py": HIGHEST}
OPEN_HANDS = "kit.Hand()", "kit.Hand(face_up=True)"


def warnings(thorough=False):
    found = [each for each in health._games(thorough) if each.level != "ok"]
    return " ".join(f"{each.detail} {each.remedy}" for each in found)


@pytest.fixture
def olive(site):
    return site.user("olive", is_organiser=True)


@pytest.fixture
def match(site, games, olive):
    """A finished, rated match of version 1."""
    games.add(files=STEADY)
    site.restart()
    cup = site.tournament(olive, game=GAME, deals=3)
    play_out(site)
    return cup.matches.get()


def log_of(site, match):
    return site.browser().get(f"/api/v1/matches/{match.pk}/log/")


@pytest.mark.parametrize(
    "edit",
    [
        ("class Play", "# A note\n\n\nclass Play"),
        ("Play a card.", "Your turn."),
        (SCORING, f"{SCORING}\n        self.say('Well played.')"),
        ("points", "gained"),
        ("    deck =", "    loud = kit.option(False, 'Shout.')\n    deck ="),
        ("range(2, 5)", "range(2, 5)\n    title = 'Tops'"),
    ],
)
def test_an_edit_that_changes_no_play_is_accepted(site, games, match, edit):
    games.add(GAME, edit)
    site.restart()
    assert warnings() == ""
    assert body(log_of(site, match)).count(b'"type":"result"') == 6


@pytest.mark.parametrize(
    ("edit", "sign"),
    [
        (OTHER_SCORING, "no longer replays to its result"),
        (("range(1, 13))\n    deck", "range(12, 0, -1))\n    deck"), "no longer replays"),
        ((SCORING, f"{SCORING} * (1 + (self.players == 4))"), "other cards, choices or scores"),
        (OPEN_HANDS, "something else in view.hands"),
        (("range(2, 5)", "range(2, 4)"), "a table that it could play now fails"),
    ],
)
def test_edited_rules_are_withheld_until_the_old_code_is_back(
    site, games, olive, match, edit, sign
):
    waiting = site.tournament(olive, game=GAME)
    site.tick()
    games.add(GAME, edit)
    assert sign in warnings(thorough=True)  # as `arena doctor` says, even before a restart
    site.restart()
    assert sign in warnings()
    assert "raise the game's version to 2" in warnings()
    assert not play_next(site.sandbox)
    assert (log_of(site, match).status_code, GAME in GAMES) == (409, False)
    assert AWAY in words(site.browser().get(f"/matches/{match.pk}/"))

    games.add()
    site.restart()
    play_out(site)
    assert (warnings(), Tournament.objects.get(pk=waiting.pk).status) == ("", "finished")


@pytest.mark.parametrize("is_withheld", [False, True])
@pytest.mark.parametrize("keeps_the_old", [False, True])
def test_the_doctor_sees_a_new_version_before_the_restart(
    site, games, match, is_withheld, keeps_the_old
):
    if is_withheld:
        games.add(GAME, OTHER_SCORING)
        site.restart()
    kept = [("GAME =", "from . import first\nOLD_GAMES = [first.GAME]\nGAME =")] * keeps_the_old
    games.add(GAME, OTHER_SCORING, VERSION_2, *kept, files={"first.py": HIGH_CARD})
    said = warnings(thorough=True)
    assert said.startswith("The game high_card has a new version, 2. Restart every part")
    assert ("OLD_GAMES" in said) != keeps_the_old


def test_the_doctor_sees_a_game_go_and_come_back_before_the_restart(site, games, match):
    back = "The game high_card is not in play, but is in order here. Restart every part."
    assert warnings(thorough=True) == ""
    with games.without():
        assert "A restart from here would set it aside" in warnings(thorough=True)
        site.restart()
        assert warnings(thorough=True) == warnings() != ""
    assert warnings(thorough=True) == back
    games.add(GAME, OTHER_SCORING)
    site.restart()
    assert warnings(thorough=True) == warnings() != ""
    games.add()
    assert warnings(thorough=True) == back


def test_the_operator_may_accept_new_names_but_not_new_results(site, games, match):
    games.add(GAME, ("table", "middle"))
    site.restart()
    assert "view.table" in warnings()
    call_command("accept_rules", GAME)
    site.restart()
    assert (warnings(), log_of(site, match).status_code) == ("", 200)
    games.add(GAME, OTHER_SCORING)
    with pytest.raises(InputError, match="no longer replays"):
        call_command("accept_rules", GAME)


def test_a_game_with_no_stored_match_may_change_freely(site, games):
    games.add()
    site.restart()
    play = human_play.start(
        viewer=AnonymousUser(), game=GAME, opponents=[site.house("random", GAME).pk]
    )
    games.add(GAME, OTHER_SCORING, ("range(2, 5)", "3"))
    site.restart()
    assert warnings() == ""
    assert [board.seats for board in Board.objects.filter(game=GAME)] == [3]
    assert site.browser().get(f"/api/v1/plays/{play.key}/").status_code == 404


def test_an_upgrade_that_leaves_the_rules_alone_raises_no_alarm(site, olive):
    site.tournament(olive)
    play_out(site)
    RulesVersion.objects.update(code="of an earlier release")
    site.restart()
    assert (warnings(), list(GAMES)) == ("", list(BUILT_IN))


def test_a_change_that_went_unnoticed_still_shows_no_wrong_game(site, games, match):
    games.add(GAME, OTHER_SCORING)  # and no restart, so nothing has compared it
    for path in ("log", "games/1"):
        answer = site.browser().get(f"/api/v1/matches/{match.pk}/{path}/")
        assert (answer.status_code, "no longer replays" in answer.text) == (409, True)


def test_a_worker_with_other_code_leaves_that_game_and_plays_the_rest(site, games, olive, match):
    site.tournament(olive, game=GAME)
    site.tournament(olive, game="expoker")
    site.tick()
    games.add(GAME, OTHER_SCORING)
    availability.refresh()  # as a worker does before each job
    assert "is not the code that the site started with" in availability.differences()[GAME]
    assert (claim_next().game, claim_next()) == ("expoker", None)


def test_a_match_is_not_counted_if_the_code_was_replaced_while_it_ran(site, olive, match):
    site.tournament(olive, game=GAME)
    site.tick()
    running = claim_next()
    RulesVersion.objects.filter(game=GAME).update(code="newer")
    with pytest.raises(InterruptedPlayError):
        playing.play(running, site.sandbox)
    assert list(Match.objects.filter(status="finished")) == [match]


@pytest.mark.parametrize("keeps_the_old", [False, True])
def test_a_new_version_has_new_boards(site, games, olive, match, keeps_the_old):
    old_log = body(log_of(site, match))
    later = site.tournament(olive, game=GAME, starts_at=soon(days=1))
    kept = [("GAME =", "from . import first\nOLD_GAMES = [first.GAME]\nGAME =")] * keeps_the_old
    games.add(GAME, OTHER_SCORING, VERSION_2, *kept, files={"first.py": HIGH_CARD})
    site.restart()
    site.tournament(olive, game=GAME, deals=5)
    play_out(site)
    rated = Rating.objects.filter(board__tournament=None, version__bot=site.house("steady", GAME))
    assert dict(rated.values_list("board__rules", "games")) == {1: 6, 2: 10}
    assert warnings() == ""
    assert Tournament.objects.get(pk=later.pk).rules == (1 if keeps_the_old else 2)
    if keeps_the_old:
        assert body(log_of(site, match)).splitlines()[1:9] == old_log.splitlines()[1:9]
    else:
        for answer in (log_of(site, match), site.browser().get(f"/matches/{match.pk}/")):
            assert "has not kept the old rules" in answer.text


def test_the_work_of_a_removed_game_waits_and_all_comes_back(site, games, olive, match):
    site.restart(ladder=True)
    site.tournament(olive, game=GAME)
    site.tick()
    site.tournament(olive, game=GAME)
    uploads.submit_bot(user=olive, game=GAME, name="mine", file=upload())
    play = human_play.start(viewer=olive, game=GAME, opponents=[site.house("random", GAME).pk])
    human_play.move(play=play, moves=0, choice=0)

    def state():
        jobs = (list(kind.objects.values("status", "attempt")) for kind in (Match, Version))
        return [*jobs, list(Tournament.objects.values("status")), Rating.objects.count()]

    before = state()
    with games.without():
        site.restart(ladder=True)
        play_out(site)
        assert not advance_next(site.sandbox)
        assert state() == before
        assert "The game high_card is not installed" in warnings()
        pages = ["leaderboards/high_card", "play/high_card", "docs/games/high_card"]
        pages += [f"matches/{match.pk}", f"tournaments/{match.tournament_id}"]
        for page in [*pages, f"bots/{site.house('random', GAME).pk}"]:
            assert AWAY in words(site.browser().get(f"/{page}/")), page
        assert AWAY in site.browser().get(f"/api/v1/leaderboards/{GAME}/").json()["detail"]

    site.restart(ladder=True)
    play_out(site)
    assert advance_next(site.sandbox)
    assert set(Tournament.objects.values_list("status", flat=True)) == {"finished"}
    assert "mine" in words(site.browser().get(f"/leaderboards/{GAME}/"))
    assert (warnings(), log_of(site, match).status_code) == ("", 200)


@pytest.mark.slow
def test_no_route_fails_while_the_games_are_away(scene):
    RulesVersion.objects.update(code="other")
    availability.refresh()
    assert list(GAMES) == []
    failed = []
    for row in ROWS:
        with undone():
            response = scene.ask(row.insider, row.method, row.path, row.fields)
            if response.status_code >= 500 or text_of(response) is None:
                failed.append(str(row))
    assert failed == []


def test_rules_that_keep_failing_blame_no_bot_and_leave_the_workers_to_others(site, games, olive):
    games.add(GAME, (SCORING, "1 / 0"), files=STEADY)
    site.restart()
    bot = site.bot(olive, game=GAME)
    site.tournament(olive, game=GAME, deals=100)
    other = site.tournament(olive, game="expoker")
    for _ in range(12):
        site.tick()
        play_next(site.sandbox)
    site.tick()
    assert Tournament.objects.get(pk=other.pk).status == "finished"
    statuses = list(Match.objects.filter(game=GAME).values_list("status", flat=True))
    assert (statuses.count("failed"), statuses.count("queued")) == (5, 5)
    assert not Rating.objects.filter(board__game=GAME).exists()
    assert "game.py, line 29: ZeroDivisionError" in warnings()
    assert "through no fault of the bot" in bot.versions.get().error

    play = human_play.start(viewer=olive, game=GAME, opponents=[site.house("random", GAME).pk])
    answer = site.browser().post(f"/api/v1/plays/{play.key}/", {"moves": 0, "choice": 0})
    assert (answer.status_code, "rules of high_card failed" in answer.text) == (409, True)

    games.add(files=STEADY)
    site.restart()
    assert (warnings(), play_next(site.sandbox)) == ("", True)


def test_a_loss_by_one_is_by_a_point(site, games, olive):
    games.add(GAME, (SCORING, f"{SCORING}\n        self.totals[seat] = seat"), files=STEADY)
    site.restart()
    site.tournament(olive, game=GAME, deals=1)
    play_out(site)
    page = site.browser().get(site.house("steady", GAME).get_absolute_url())
    assert "1 point from the winner" in words(page)
