"""Brings the arena's record of its games in step with the code, each time that the site starts.

Edited code is accepted for a rules version only if it still plays that version's games alike.
"""

import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from arena.models import (
    Board,
    Contest,
    GameRules,
    Match,
    Measurement,
    Play,
    RulesVersion,
    Tournament,
    Tryout,
    VersionComparison,
)
from arena.models.matches import MatchQuerySet
from arena.services.bots import house
from arena.services.games import availability, offered_packages
from bots import unreadable_bots
from engine.errors import GameError, InputError, unknown_name
from engine.game import Game
from engine.games import BUILT_IN, code_of, every_version, find_game, game_problems
from engine.games._discovery import VARIABLE, plug_ins
from engine.play import rule_changes
from engine.play.rules_guard import watched

# How much of what is stored is replayed under edited code. Every release may edit a built-in game,
# and its tests have replayed far more.
_REPLAY_CPU_SECONDS, _REPLAY_CPU_SECONDS_BUILT_IN = 10.0, 0.3
_MOST_MATCHES = 2000

logger = logging.getLogger(__name__)


def install() -> None:
    """Records each game, and adds its leaderboards and house bots. Problems go to the log."""
    names = [name for name in (*BUILT_IN, *sorted(plug_ins().folders)) if every_version(name)]
    _check_ladder_setting(names)
    for name in names:
        _install(name)
    broken = dict(game_problems())
    for row in GameRules.objects.exclude(game__in=names):
        GameRules.objects.filter(pk=row.pk).update(problem=broken.get(row.game) or _gone(row.game))
    availability.refresh()
    offered_packages.record()
    Board.objects.leaderboards().touch()  # the ladder's settings may have changed
    for problem in problems():
        logger.warning("%s", problem)


def problems() -> list[str]:
    """What the site found wrong with its games when it started, and what is wrong here now."""
    stored = GameRules.objects.exclude(problem="").order_by("game")
    return _with_problems_here(stored.values_list("problem", flat=True))


def forecast() -> list[str]:
    """Like `problems`, but it says what a restart would make of the games as they are here."""
    return _with_problems_here(filter(None, map(_forecast, GameRules.objects.order_by("game"))))


def _with_problems_here(others: Iterable[str]) -> list[str]:
    found = [*others, *(text for _, text in game_problems())]
    found += [text for name in plug_ins().folders for text in unreadable_bots(name)]
    return list(dict.fromkeys(found))


def _forecast(row: GameRules) -> str:
    name, versions = row.game, {game.rules: game for game in every_version(row.game)}
    if not versions:
        missing = (
            f"The site has the game {name}, but it is not installed here. A restart from here "
            f"would set it aside, with nothing lost. To keep it, put it in {VARIABLE} or install "
            "its package."
        )
        return dict(game_problems()).get(name) or row.problem or missing
    recorded = RulesVersion.objects.filter(game=name, rules__in=versions)
    edited = [(versions[each.rules], each) for each in recorded.exclude(code=code_of(name))]
    for game, record in edited:
        if change := _has_results(game) and _change(game, record):
            return _edited(game, change)
    if (newest := max(versions)) > row.rules:
        return _new_version(name, newest, row.rules)
    if row.problem:
        return f"The game {name} is not in play, but is in order here. Restart every part."
    return f"The code of {name} has been edited. Restart every part to use it." if edited else ""


def accept(name: str) -> None:
    """Takes edited code to be the same rules, on the operator's word. Stored games must agree."""
    if not every_version(name):
        find_game(name)  # which says why not
    for game in every_version(name):
        if change := _change_in_stored_games(game):
            raise InputError(_edited(game, change))
    RulesVersion.objects.filter(game=name, rules__in=_numbers(name)).update(samples=[])
    _install(name)


def _install(name: str) -> None:
    versions = every_version(name)
    problem = " ".join(filter(None, map(_record, versions)))
    newest = versions[-1]
    with transaction.atomic():
        state = {"rules": newest.rules, "title": newest.title, "problem": problem}
        GameRules.objects.update_or_create(game=name, defaults=state)
        if not RulesVersion.objects.filter(game=name, rules=newest.rules, code=code_of(name)):
            return
        for seats in (seats for game, seats in settings.ARENA_LADDER_BOARDS if game == name):
            Board.objects.get_or_create(tournament=None, game=name, rules=newest.rules, seats=seats)
        house.install(newest)
        _leave_old_rules_behind(newest)


def _record(game: Game) -> str:
    """Makes this code the arena's for one rules version. If it must not be, says why."""
    key = {"game": game.name, "rules": game.rules}
    row, code = RulesVersion.objects.filter(**key).first(), code_of(game.name)
    fresh = {"code": code, "failures_in_a_row": 0, "last_failure": "", "failed_at": None}
    if row and row.code == code:
        RulesVersion.objects.filter(**key).update(**fresh)
        return ""
    change = _change(game, row) if row else ""
    if change and _has_results(game):
        return _edited(game, change)
    samples = [] if game.name in BUILT_IN else rule_changes.take_samples(game)
    with transaction.atomic():
        stored = {**fresh, "samples": msgspec.to_builtins(samples)}
        RulesVersion.objects.update_or_create(game=game.name, rules=game.rules, defaults=stored)
        if change and _has_results(game):  # a worker has just finished the first
            transaction.set_rollback(True)
            return _edited(game, change)
        if change:
            _drop_what_was_begun(game)
    return ""


def _change(game: Game, row: RulesVersion) -> str:
    """How this code plays otherwise than the recorded code did, or an empty string."""
    samples = msgspec.convert(row.samples, list[rule_changes.Sample])
    return _change_in_stored_games(game) or rule_changes.change_since(game, samples)


def _change_in_stored_games(game: Game) -> str:
    """Replays stored matches, from all through the history, for as long as a start can spare."""
    is_built_in = game.name in BUILT_IN
    seconds = _REPLAY_CPU_SECONDS_BUILT_IN if is_built_in else _REPLAY_CPU_SECONDS
    ends = time.process_time() + seconds
    finished = _matches(game).filter(status=Match.Status.FINISHED).order_by("-pk")
    ids = list(finished.values_list("pk", flat=True)[: 20 if is_built_in else None])
    step = 1 + len(ids) // 50
    for pk in islice((pk for start in range(step) for pk in ids[start::step]), _MOST_MATCHES):
        match = Match.objects.select_related("result").get(pk=pk)
        for number, record in enumerate(match.result.records, start=1):
            is_alike = False
            with suppress(GameError), watched(game):
                is_alike = rule_changes.replays_alike(game, match.options, match.seed, record)
            if not is_alike:
                return f"game {number} of match {pk} no longer replays to its result"
            if time.process_time() > ends:
                return ""
    return ""


def _drop_what_was_begun(game: Game) -> None:
    """Clears what would mean something else under changed rules. No match has been counted."""
    key = {"game": game.name, "rules": game.rules}
    Play.objects.filter(**key).delete()
    VersionComparison.objects.filter(**key).stop(VersionComparison.Status.STOPPED)
    Tryout.objects.filter(**key).delete()
    _matches(game).open().filter(tournament=None).update(status=Match.Status.CANCELLED)
    Board.objects.filter(tournament=None, **key).exclude(seats__in=game.seats).delete()


def _leave_old_rules_behind(newest: Game) -> None:
    """Moves what has not begun to the newest rules, if the game has not kept those that it had."""
    gone = {"game": newest.name, "rules__lt": newest.rules}
    kept = {"rules__in": _numbers(newest.name)}
    ladder = Match.objects.open().filter(tournament=None, **gone).exclude(**kept)
    ladder.update(status=Match.Status.CANCELLED)
    VersionComparison.objects.filter(**gone).exclude(**kept).stop(VersionComparison.Status.STOPPED)
    contests = Contest.objects.filter(deadline__gt=timezone.now(), **gone).exclude(**kept)
    unstarted = Tournament.objects.filter(status=Tournament.Status.SCHEDULED, **gone)
    # A closed contest's rounds must all be played alike.
    tournaments = unstarted.exclude(**kept).exclude(contest__deadline__lte=timezone.now())
    for row in (*contests, *tournaments):
        try:
            newest.check_seats(row.seats)
            row.options = newest.resolve_options(row.options)
        except InputError:
            continue  # its page says that its rules have gone, and its organiser can change it
        row.rules = newest.rules
        row.save(update_fields=["rules", "options"])


def _check_ladder_setting(installed: list[str]) -> None:
    known = [*installed, *GameRules.objects.values_list("game", flat=True), *dict(game_problems())]
    for name, _ in settings.ARENA_LADDER_BOARDS:
        if name not in known:
            error = unknown_name("game", name, installed)
            raise InputError(f"ARENA_LADDER_BOARDS is wrong. {error}")


def _matches(game: Game) -> MatchQuerySet:
    return Match.objects.filter(game=game.name, rules=game.rules)


def _has_results(game: Game) -> bool:
    measured = Measurement.objects.filter(game=game.name, rules=game.rules, deals_played__gt=0)
    return _matches(game).filter(status=Match.Status.FINISHED).exists() or measured.exists()


def _numbers(name: str) -> list[int]:
    return [game.rules for game in every_version(name)]


def _new_version(name: str, new: int, old: int) -> str:
    text = (
        f"The game {name} has a new version, {new}. Restart every part to start its leaderboards."
    )
    if old in _numbers(name):
        return text
    return (
        f"{text} Matches of version {old} keep their results, but have replays and logs only if "
        "its rules are in OLD_GAMES. docs/installing-games.md has the steps."
    )


def _gone(name: str) -> str:
    return (
        f"The game {name} is not installed. Its bots, ratings and matches are kept, and its work "
        f"waits. To bring it back, put it in {VARIABLE} or install its package, and restart."
    )


def _edited(game: Game, change: str) -> str:
    unused = 1 + max(RulesVersion.objects.filter(game=game.name).values_list("rules", flat=True))
    return (
        f"The rules of {game.name} have changed since matches were stored under version "
        f"{game.rules}: {change}. That version is not played or replayed with this code. Put the "
        f"old code back, or raise the game's version to {unused}, which starts new "
        "leaderboards. Then restart. docs/installing-games.md has the steps, and what to do if you "
        "changed only names or wording."
    )
