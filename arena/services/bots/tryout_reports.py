"""What an author is told of a try: its figures, what they do and do not prove, and its replays."""

import math
from collections.abc import Iterator
from itertools import groupby
from statistics import fmean

import msgspec

from arena.models import Heartbeat, Tryout
from arena.services.bots import tryouts
from arena.services.common.refusals import RefusalError
from arena.services.jobs import heartbeats
from arena.services.matches import consoles, replays
from engine.errors import GameError
from engine.limits import size_text
from engine.play.console import Entry
from engine.play.fault import Reason
from engine.play.record import win_share
from engine.play.tally import Tally
from engine.play.tryout import Outcome
from engine.stats.win_share_interval import share_interval

Status = Tryout.Status

OWN_NAME = "your bot"
MOST_LINES = 400  # for one move. A full console of empty lines would stall a browser

_FAULTS: dict[Reason, str] = {
    "crash": "crashed",
    "illegal": "made an illegal move",
    "time": "ran out of time",
    "memory": "ran out of memory",
}


class Game(msgspec.Struct, frozen=True):
    """One game, from the tried bot's side."""

    deal: int
    seat: int
    win: float  # 1, 0, or its part of a tie
    scores: tuple[int, ...]  # by seat


class Figures(msgspec.Struct, frozen=True):
    wins: float
    share: float
    low: float  # the share's 95% interval
    high: float
    even_share: float  # that a bot as strong as the opponent would have
    mean_score: float
    opponent_mean_score: float
    cpu_seconds: float  # the most that one game took


class PlacedFault(msgspec.Struct, frozen=True):
    reason: Reason
    message: str
    line: int | None
    traceback: str
    game: int
    move: int
    while_loading: bool


class Report(msgspec.Struct, frozen=True):
    id: int
    status: str
    game: str
    contest: int | None
    opponent: str
    time_limit: float  # that the bot had for each game
    summary: str  # in a sentence
    notes: list[str] = []  # more sentences, on how much that proves and on any limit that it met
    games: list[Game] = []
    result: Figures | None = None  # unless the bot had a fault
    fault: PlacedFault | None = None
    console: str = ""


def report(tryout: Tryout) -> Report:
    opponent, outcome = tryout.opponent.bot.name, tryout.outcome
    fault = _fault(outcome)
    figures = _figures(tryout, outcome) if outcome.records and not fault else None
    if fault and fault.while_loading:
        summary = _not_loaded(fault)
    elif fault:
        summary = f"Your bot {_FAULTS[fault.reason]} at move {fault.move} of game {fault.game}."
    elif figures:
        rivals = opponent if tryout.seats == 2 else f"{tryout.seats - 1} copies of {opponent}"
        won = f"{_number(figures.wins)} of {_games(len(outcome.records))}"
        summary = f"Your bot won {won} against {rivals}."
    else:
        summary = _why_no_games(tryout)
    return Report(
        id=tryout.pk,
        status=tryout.status,
        game=tryout.game,
        contest=tryout.contest_id,
        opponent=opponent,
        time_limit=tryouts.limits_of(tryout).cpu_seconds,
        summary=summary,
        notes=[*_notes_on_result(tryout, outcome, figures), *_notes_on_limits(tryout, outcome)],
        games=[
            Game(record.deal + 1, record.seat_of(0), win, record.scores)
            for record, win in zip(outcome.records, outcome.wins, strict=True)
            if not (fault and fault.while_loading)  # a stand-in's game says nothing of the bot
        ],
        result=figures,
        fault=fault,
        console=consoles.entries_as_text(e for e in _console(outcome) if not e.fault),
    )


def replay(tryout: Tryout, *, game: int, seat: int | None) -> replays.Replay:
    """Draws one game of a finished try, with what the bot printed in it."""
    if tryout.status != Status.FINISHED:
        raise RefusalError(_why_no_games(tryout), status=409)
    outcome, bots = tryout.outcome, [OWN_NAME, *[tryout.opponent.bot.name] * (tryout.seats - 1)]
    if (fault := _fault(outcome)) and fault.while_loading:
        raise RefusalError(_not_loaded(fault), status=409)
    printed = [
        replays.Printed(e.move, OWN_NAME, e.text) for e in _console(outcome) if e.game == game
    ]
    games = replays.list_records(outcome.records, bots)
    replays.check_game_and_seat(games, game, seat)
    shown = replays.draw_record(tryout, outcome.records[game - 1], games[game - 1].names, seat)
    return replays.Replay(games, shown, printed)


def _not_loaded(fault: PlacedFault) -> str:
    ending = ", so it did not play" if fault.game == 1 else f" for game {fault.game}"
    return f"Your bot could not be loaded{ending}."


def _why_no_games(tryout: Tryout) -> str:
    if tryout.status == Status.WAITING:
        if tryout.claimed_at:
            return "Playing…"
        if heartbeats.live_slots()[Heartbeat.Role.CHECKS]:
            return "Waiting for a free worker…"
        return "Waiting, since no worker is able to run bots. If this lasts, tell the operator."
    if tryout.status == Status.REPLACED:
        return "A newer try of yours has taken this one's place."
    if tryout.last_failure.startswith(GameError.__name__):
        return "The game's own rules failed, through no fault of your bot. Tell the operator."
    return (
        "The arena could not play this, through no fault of your bot. Try again, and tell the "
        "operator if it keeps happening."
    )


def _console(outcome: Outcome) -> Iterator[Entry]:
    half = MOST_LINES // 2
    for entry in outcome.console:
        lines = entry.text.splitlines(keepends=True)
        if len(lines) > MOST_LINES:
            lines[half:-half] = ["[more lines are left out]\n"]
        yield msgspec.structs.replace(entry, text="".join(lines))


def _fault(outcome: Outcome) -> PlacedFault | None:
    if (fault := outcome.fault) is None:
        return None
    entry = next(entry for entry in outcome.console if entry.fault)
    place = entry.game, entry.move, fault.while_loading
    return PlacedFault(fault.reason, fault.cause, fault.line, fault.traceback, *place)


def _figures(tryout: Tryout, outcome: Outcome) -> Figures:
    records = outcome.records
    own, *others = (Tally.of(records, position) for position in range(tryout.seats))
    by_deal = [
        fmean(win_share(game.ranks, game.seat_of(0)) for game in games)
        for _, games in groupby(records, key=lambda record: record.deal)
    ]
    share, (low, high) = own.wins / own.games, share_interval(by_deal)
    return Figures(
        wins=own.wins,
        share=share,
        # A deal that was cut short can put the share outside. Both ends are widened to whole
        # percents, so that the verdict agrees with the figures that are shown.
        low=math.floor(100 * min(low, share)) / 100,
        high=math.ceil(100 * max(high, share)) / 100,
        even_share=1 / tryout.seats,
        mean_score=own.mean_score,
        opponent_mean_score=fmean(other.mean_score for other in others),
        cpu_seconds=outcome.cpu_seconds,
    )


def _notes_on_result(tryout: Tryout, outcome: Outcome, figures: Figures | None) -> Iterator[str]:
    if figures is None:
        return
    opponent = tryout.opponent.bot.name
    if figures.low > figures.even_share:
        verdict = f"It looks stronger than {opponent}."
    elif figures.high < figures.even_share:
        verdict = f"It looks weaker than {opponent}."
    else:
        verdict = "That is too few games to tell which is stronger."
    yield (
        f"{verdict} In the long run it could win anywhere from {figures.low:.0%} to "
        f"{figures.high:.0%}, where an equal bot wins {figures.even_share:.0%}."
    )
    if forfeits := sum(bool(record.faults) for record in outcome.records):
        yield f"{opponent} had a fault in {_games(forfeits)}, which flatters your bot."
    if pairs := list(zip(tryout.wins_before, outcome.wins, strict=False)):
        before, now = (_number(sum(side)) for side in zip(*pairs, strict=True))
        change = f"won {before} too" if before == now else f"won {before} and this one {now}"
        yield f"Of the same {_games(len(pairs))}, the try before {change}."
    yield "A few games prove little. Upload it to have it measured over many more."


def _notes_on_limits(tryout: Tryout, outcome: Outcome) -> Iterator[str]:
    limits = tryouts.limits_of(tryout)
    if outcome.records and limits.cpu_seconds < tryout.time_limit:
        yield (
            f"Try allows {limits.cpu_seconds:g} s a game. Once it is uploaded, your bot has "
            f"{tryout.time_limit:g} s."
        )
    if outcome.bytes_left_out:
        yield (
            f"It printed more than the {size_text(limits.console_bytes)} that the console keeps, "
            "so the middle is left out. Printing uses up its time too."
        )


def _number(wins: float) -> str:
    return f"{round(wins, 1):g}"


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count} games"
