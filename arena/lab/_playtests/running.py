"""`stats`, which reads a log, and `study`, which plays the variants of a game."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from functools import partial
from itertools import chain, cycle, islice, product
from math import prod
from typing import Any

from arena.lab._arguments import (
    at_least_one,
    check_is_a_list,
    game_and_options,
    path_of_log,
    plain,
    seats_or_fewest,
    seed_text,
)
from arena.lab._bots import Bot
from arena.lab._files import replays
from arena.lab._following import LogPath, Progress, following
from arena.lab._playtests import report
from arena.lab._playtests.figures import changes, sum_up
from arena.lab._playtests.games import Games
from arena.lab._playtests.results import Stats, Study, Variant
from arena.lab._series import PlannedMatch, PlayedMatch, Series
from engine.chance import RecordedChance, SeededChance
from engine.errors import InputError
from engine.games import find_game
from engine.limits import PlayLimits
from engine.log.replay import Replay
from engine.play.match import deal_seed
from engine.play.record import GameRecord, stored_moves
from engine.play.replay import replay_moves
from engine.play.rules_guard import call_rules

DEFAULT_DEALS = 200
SEATS = "seats"  # which can be varied like an option
_MOST_VARIANTS = 64

Plan = list[tuple[dict[str, Any], Series]]  # for each variant: what is varied, and its series


def stats(log: str | os.PathLike[str], *, html: LogPath = None) -> Stats:
    """What the games of a log, or of a zip of logs, say about the game. `html` names a report."""
    report.check_can_go_to(html)
    logged = replays(path_of_log(log))
    first = next(logged)
    with closing(Games(first.game, first.options, len(first.names))) as games:
        for replay in chain([first], logged):
            games.add(replay)
        result = sum_up(games)
    report.write(html, [result])
    return result


def study(
    game: str,
    bots: Sequence[Bot],
    *,
    vary: Mapping[str, Iterable[object]] | None = None,
    seats: int | None = None,
    deals: int = DEFAULT_DEALS,
    seed: str | int | None = None,
    options: Mapping[str, object] | None = None,
    time: float = PlayLimits.cpu_seconds,
    sandbox: bool = True,
    jobs: int | None = None,
    progress: Progress = False,
    html: LogPath = None,
) -> Study:
    """Plays each variant on the same deals, and gives `stats` for each, as `arena study` does."""
    start = partial(Series, game, seed=seed_text(seed), time=time, jobs=jobs, sandbox=sandbox)
    plan = plan_study(game, bots, seats, options, vary, start)
    return run_study(plan, at_least_one("deals", deals), lambda s: following(s, progress), html)


def plan_study(
    game: str,
    bots: Sequence[Bot],
    seats: int | None,
    options: Mapping[str, object] | None,
    vary: Mapping[str, Iterable[object]] | None,
    start: Callable[..., Series],
) -> Plan:
    """Checks every variant, so that a mistake in the last costs no games."""
    check_is_a_list("bots", bots)
    if not bots:
        raise InputError("A study needs a bot, such as house:random.")
    if seats is None and len(bots) > 1:
        seats = len(bots)
    offered = [option.name for option in find_game(str(game)).options]
    plan = []
    for varied in _combinations(vary or {}):
        rules = dict(varied)
        size = rules.pop(SEATS) if SEATS in rules and SEATS not in offered else seats
        size = seats_or_fewest(game, size)
        game_and_options(game, size, options)
        if size < len(bots):
            raise InputError(f"{len(bots)} bots do not fit at a table of {size}. Give fewer.")
        if twice := rules.keys() & (options or {}).keys():
            raise InputError(f"The option {min(twice)} is both set and varied. Leave one out.")
        table = list(islice(cycle(bots), size))
        plan.append((varied, start(table, size, options={**(options or {}), **rules})))
    return plan


def run_study(
    plan: Plan,
    deals: int,
    follow: Callable[[Series], AbstractContextManager[object]],
    html: LogPath,
) -> Study:
    report.check_can_go_to(html)
    played: list[Games] = []
    variants = []
    with ExitStack() as stack:
        for varied, series in plan:
            games = stack.enter_context(closing(Games(series.game, series.options, series.seats)))
            with follow(series):
                _play(series, deals, games)
            figures = vars(sum_up(games))
            differences = changes(played[0], games) if played else {}
            variants.append(Variant(**figures, varied=varied, changes=differences))
            played.append(games)
    report.write(html, variants, series.seed)
    return Study(series.seed, tuple(variants))


def _combinations(vary: Mapping[str, Iterable[object]]) -> list[dict[str, Any]]:
    if not isinstance(vary, Mapping):
        raise InputError(f"vary must be a dict from name to values, not {vary!r:.40}.")
    lists = {}
    for name, values in vary.items():
        is_a_list = isinstance(values, Iterable) and not isinstance(values, str)
        lists[name] = list(map(plain, islice(values, _MOST_VARIANTS + 1))) if is_a_list else []
        if not lists[name]:
            raise InputError(f"To vary {name}, give a list of its values, not {values!r:.40}.")
    if prod(map(len, lists.values())) > _MOST_VARIANTS:
        raise InputError(f"A study has at most {_MOST_VARIANTS} variants. Vary fewer values.")
    return [dict(zip(lists, values, strict=True)) for values in product(*lists.values())]


def _play(series: Series, deals: int, games: Games) -> None:
    series.planned_games = deals * series.seats
    plans = (PlannedMatch(range(series.seats), series.seed, part) for part in series.split(deals))
    with closing(series.play(plans)) as matches:
        for match in matches:
            for record in match.records:
                games.add(call_rules(series.game, partial(_as_logged, series, match, record)))


def _as_logged(series: Series, match: PlayedMatch, record: GameRecord) -> Replay:
    """The game as reading its log would give it."""
    seed = deal_seed(series.seed, record.deal)
    seated = [series.bots[match.bots[position]] for position in record.positions]
    # Files of one name in two folders are two bots.
    are_told_apart = len({bot.name for bot in seated}) == len({bot.given for bot in seated})
    names = [bot.name if are_told_apart else bot.given for bot in seated]
    chance = RecordedChance(SeededChance(seed))
    state = series.game.start(series.seats, series.options, chance)
    steps = list(replay_moves(state, stored_moves(series.game, record.moves, record.faults)))
    shuffles = [order for _, order in chance.shuffles]
    table = series.game, series.options, names, seed, record.rotation
    return Replay(*table, (), steps, shuffles, record.scores, record.ranks)
