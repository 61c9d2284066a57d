"""Games made ready to watch: from a match, a person's game, or a log that someone brings."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from arena.models import Console, Match, Play, Viewer
from arena.models.games import MatchSettings
from arena.services.common.refusals import RefusalError, about
from arena.services.matches import human_play, scenes
from engine.chance import SeededChance, StackedChance
from engine.errors import InputError
from engine.games import BUILT_IN
from engine.limits import size_text
from engine.log.archive import log_names, read_one_log, replay_member
from engine.log.as_text import distinct_names
from engine.log.frames import Animation, addressed_animation, animate, names_for_player
from engine.log.read import LogError
from engine.log.replay import Replay as CheckedGame
from engine.log.replay import replay_log
from engine.log.second_person import addressed
from engine.play.match import deal_seed
from engine.play.record import GameRecord, stored_moves
from engine.play.rule_changes import NOT_AS_STORED, replays_alike
from engine.play.rules_guard import call_rules
from engine.unpacking import is_zip


@dataclass(frozen=True)
class ListedGame:
    """One game in a list of them. Games of one deal had the same cards."""

    deal: int
    names: list[str]
    scores: Sequence[int]
    ranks: Sequence[int]


@dataclass(frozen=True)
class Printed:
    move: int
    name: str
    text: str


class Replay(msgspec.Struct, frozen=True):
    """One game, ready to watch, and the list of the games that came with it."""

    games: list[ListedGame]
    animation: Animation = msgspec.field(name="film")  # its name in the API
    console: list[Printed]  # of the viewer's own bots
    logs: list[str] = []  # the names of a zip's logs, if the game came from one


class LogInZipError(RefusalError):
    """One log of a zip cannot be watched. It names them all, since another may do."""

    def __init__(self, message: str, logs: list[str]) -> None:
        super().__init__(message, field="file")
        self.logs = logs


def of_match(viewer: Viewer, match: Match, *, game: int, seat: int | None) -> Replay:
    """Draws one game of a finished match, with what the viewer's own bots printed in it."""
    games = list_games(match)
    check_game_and_seat(games, game, seat)
    shown = draw_record(match, match.result.records[game - 1], games[game - 1].names, seat)
    own = Console.objects.visible_to(viewer).filter(seat__match=match).select_related("bot")
    printed = [
        Printed(e.move, c.bot.name, e.text) for c in own for e in c.entries if e.game == game
    ]
    return Replay(games, shown, printed)


def draw_record(
    played: MatchSettings, record: GameRecord, names: list[str], seat: int | None
) -> Animation:
    rules = played.rule_set
    check_replays(played, [record])
    chance = SeededChance(deal_seed(played.seed, record.deal))
    moves = list(stored_moves(rules, record.moves, record.faults))
    draw = partial(animate, rules, played.rule_options, chance, names, moves)
    return call_rules(rules, lambda: draw(seat=seat))


def list_games(match: Match) -> list[ListedGame]:
    if match.status != Match.Status.FINISHED:
        raise RefusalError(f"This match is {match.status}, so it has no games yet.", status=409)
    bots = [place.version.bot.name for place in match.table.all()]
    return list_records(match.result.records, bots)


def list_records(records: Sequence[GameRecord], bots: Sequence[str]) -> list[ListedGame]:
    """Lists the games of a table whose bots have these names, by position."""
    return [
        ListedGame(r.deal + 1, distinct_names([bots[p] for p in r.positions]), r.scores, r.ranks)
        for r in records
    ]


def check_replays(match: MatchSettings, records: Sequence[GameRecord]) -> None:
    """Refuses a plug-in's games that would be told otherwise than they were played."""
    if not is_as_stored(match, records):
        raise RefusalError(NOT_AS_STORED, status=409)


def is_as_stored(match: MatchSettings, records: Sequence[GameRecord]) -> bool:
    """Whether today's rules tell these games as they were played."""
    rules = match.rule_set
    return match.game in BUILT_IN or all(  # which their tests hold to this
        call_rules(rules, partial(replays_alike, rules, match.options, match.seed, record))
        for record in records
    )


def of_play(play: Play, *, game: int, seat: int | None) -> Replay:
    """Draws a person's game, once it is over. It is game 1 of one."""
    human_play.check_over(play)
    end, rules = scenes.scene(play), play.rule_set
    names = names_for_player(end.names, play.seat)
    games = [ListedGame(1, list(map(addressed, names)), end.scores or (), end.ranks or ())]
    check_game_and_seat(games, game, seat)
    moves = list(stored_moves(rules, bytes(play.moves), play.faults))
    draw = partial(animate, rules, play.rule_options, SeededChance(play.seed), names, moves)
    return Replay(games, addressed_animation(call_rules(rules, lambda: draw(seat=seat))), [])


def of_log(*, file: "UploadedFile[Any]", log: int, game: int, seat: int | None) -> Replay:
    """Draws one game of a log, or of one log in a tournament's zip.

    Nothing is stored, so the browser sends the file again for each game.
    """
    most, too_large = log_limit()
    if (file.size or 0) > most:
        raise RefusalError(too_large, field="file")
    content = file.read()
    with about("file"):
        logs = log_names(content) if is_zip(content) else []
    games: list[ListedGame] = []
    deals: dict[object, int] = {}
    with _refusing_the_log(logs):
        for number, each in enumerate(_open_log(content, logs, log, most), start=1):
            deal = deals.setdefault(each.seed or number, len(deals) + 1)
            games.append(ListedGame(deal, distinct_names(each.names), each.scores, each.ranks))
            if number == game:
                chosen = each
    check_game_and_seat(games, game, seat)
    chance, names = StackedChance(chosen.shuffles), games[game - 1].names
    draw = partial(animate, chosen.game, chosen.options, chance, names, chosen.moves)
    return Replay(games, call_rules(chosen.game, lambda: draw(seat=seat)), [], logs)


def log_limit() -> tuple[int, str]:
    """The size of the largest file that can be watched, and what is said of a larger one."""
    most = settings.ARENA_LIMITS.upload.upload_bytes
    return most, (
        f"This file is over the limit of {size_text(most)}. Choose one log out of a zip, write a "
        "log of fewer deals, or read this one with `arena show`."
    )


def _open_log(content: bytes, logs: list[str], number: int, most: int) -> Iterator[CheckedGame]:
    """Gives the chosen log's games. `logs` are the names in the file, if it is a zip."""
    if not logs:
        if number != 1:
            raise RefusalError(f"There is no log {number}, since this file is not a zip.")
        return replay_log(io.BytesIO(content))
    log = read_one_log(content, number, most)
    return replay_member(logs[number - 1], io.BytesIO(log))


@contextmanager
def _refusing_the_log(logs: list[str]) -> Iterator[None]:
    try:
        yield
    except (LogError, InputError) as error:
        why = f"This log breaks the rules at {error}" if isinstance(error, LogError) else str(error)
        raise (LogInZipError(why, logs) if logs else RefusalError(why, field="file")) from None


def check_game_and_seat(games: list[ListedGame], game: int, seat: int | None) -> None:
    if not 1 <= game <= len(games):
        raise RefusalError(f"There is no game {game}. There are {len(games)}.", status=404)
    if seat is not None and not 0 <= seat < len(games[game - 1].names):
        raise RefusalError(f"There is no seat {seat}. Seats count from 0.", field="seat")
