"""Chooses the games to play and the moves to stop at, and runs each check."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from itertools import count
from random import Random
from typing import Any

from engine import kit
from engine.bundle import Bundle
from engine.conformance import (
    display,
    kit_leaks,
    other_deals,
    positions,
    repeating,
    sampling,
    unhidden,
)
from engine.conformance.findings import BrokenRuleError, Case, Finding, blaming, require
from engine.conformance.house_bots import check_bot
from engine.conformance.playing import HABITS, Playout, tables
from engine.game import Game, State
from engine.games import find_game
from engine.options import Options
from engine.overruns import Stopwatch
from engine.play.rules_guard import CPU_SECONDS, WAITING_SECONDS

# What one unit of effort buys.
_DECISIONS = 3000  # in all, though every table has a game
_MOST_GAMES = 60
_STOPS = 60  # spread over all games, besides those at each sort of move
_STOPS_PER_SORT = 2
_BOT_SECONDS = 0.1  # for each bot at a table

Check = Callable[[Playout, State[Any], Random], None]


@dataclass(frozen=True)
class Request:
    name: str
    bots: dict[str, Bundle] = field(default_factory=dict)
    players: int | None = None  # None for every size
    variant: Options = field(default_factory=dict)  # empty for every variant
    seed: str | None = None  # one game, with a stop at each of its moves
    skipped: frozenset[str] = frozenset()
    effort: int = 1
    cpu_seconds: float = CPU_SECONDS  # for the rules in one game


@dataclass
class Report:
    finding: Finding | None = None
    tables: int = 0
    games: int = 0
    decisions: int = 0
    stops: int = 0


class Suite:
    """One run. `on_case` hears of each piece of work as it begins."""

    def __init__(self, request: Request, on_case: Callable[[Case], None] = lambda _: None) -> None:
        self.request, self.game, self._on_case = request, find_game(request.name), on_case
        self.report, self.playouts = Report(), list[Playout]()
        self._tables = self._chosen_tables()
        self._sorts: Counter[Hashable] = Counter()
        self._features = display.FeatureLengths()

    def run(self, elsewhere: Callable[[list[Case]], list[list[int]]] | None = None) -> Report:
        """Stops at the first broken rule. `elsewhere` gives games' digests from another process."""
        try:
            _check_exports(self.game)
            for players, variant in self._tables:
                self.report.tables += 1
                self._check_table(players, variant)
            if elsewhere and self._wants("repeats"):
                theirs = elsewhere([played.case for played in self.playouts])
                for played, digests in zip(self.playouts, theirs, strict=True):
                    with self._looking_at(played):
                        repeating.check_digests(played, digests)
            if self._wants("bots"):
                self._check_bots()
        except BrokenRuleError as error:
            self.report.finding = error.finding
        return self.report

    def _chosen_tables(self) -> list[tuple[int, Options]]:
        request = self.request
        if request.seed is not None:
            return [(request.players or self.game.seats[0], request.variant)]
        every = tables(self.game)
        if request.variant:
            every = [(players, request.variant) for players in self.game.seats]
        return [table for table in every if request.players in (None, table[0])]

    def _wants(self, rule: str) -> bool:
        return rule not in self.request.skipped

    def _check_table(self, players: int, variant: Options) -> None:
        if self.request.seed is not None:
            self._check_game(Case(players, variant, self.request.seed), math.inf)
            return
        share, decisions = self.request.effort / len(self._tables), 0
        for games in count(1):
            # The tables take turns at the odd seeds, whose players favour rare kinds of action.
            case = Case(players, variant, str(self.report.tables + games))
            decisions += self._check_game(case, _STOPS * share)
            is_enough = decisions >= _DECISIONS * share or games >= _MOST_GAMES * share
            if is_enough and games >= self.request.effort:
                break
        if players in (self.game.seats[0], self.game.seats[-1]):
            for seed in HABITS:
                self._play(Case(players, variant, seed))

    @contextmanager
    def _looking_at(self, played: Playout) -> Iterator[None]:
        self._on_case(played.case)
        try:
            yield
        except BrokenRuleError as error:
            error.finding.case, error.finding.move = played.case, played.move
            raise

    @contextmanager
    def _timed(self, played: Playout, rule: str, times: int = 1) -> Iterator[None]:
        seconds = times * self.request.cpu_seconds
        stopwatch = Stopwatch(seconds, seconds * WAITING_SECONDS / CPU_SECONDS)
        with self._looking_at(played), blaming(rule, self.game), stopwatch:
            yield

    def _play(self, case: Case) -> Playout:
        played = Playout(self.game, case)
        with self._timed(played, "runs"):
            played.play()
        self.report.games += 1
        self.report.decisions += len(played.actions)
        return played

    def _check_game(self, case: Case, stops_at_table: float) -> int:
        played = self._play(case)
        self.playouts.append(played)
        stops = self._choose_stops(played, stops_at_table)
        with self._timed(played, "repeats", times=4):
            end = repeating.check_second_play(played, stops)
        self._walk(played, stops)
        played.move = 0
        with self._timed(played, "display", times=4):
            self._run_check("display", display.check_explanations, played, None)
        if not isinstance(end, kit.Rules):
            played.move = 0
            with self._timed(played, "samples"):
                self._run_check("samples", other_deals.check_other_deals, played, None)
        if self._wants("replays"):
            with self._timed(played, "replays", times=4):
                repeating.check_log(played, end)
        return len(played.actions)

    def _choose_stops(self, played: Playout, stops_at_table: float) -> set[int]:
        moves = range(len(played.marks))
        if stops_at_table >= _DECISIONS * self.request.effort:
            return set(moves)
        share = len(moves) / max(len(moves), _DECISIONS * self.request.effort / len(self._tables))
        wanted = min(len(moves), math.ceil(stops_at_table * share))
        stops = {0, moves[-1], *Random(played.case.seed).sample(moves, wanted)}
        for move in moves:
            self._sorts.update(sorts := played.sorts_of(move))
            if any(self._sorts[sort] <= _STOPS_PER_SORT * self.request.effort for sort in sorts):
                stops.add(move)
        return stops

    def _walk(self, played: Playout, stops: set[int]) -> None:
        """Goes through the game again, and looks closely at each stop."""
        played.move = 0
        with self._timed(played, "views"):
            bot_side, state, done = positions.BotSide(played), played.start(), 0
        checks: list[tuple[str, Check]] = [
            ("actions", positions.check_actions),
            ("clones", positions.check_clones),
            ("runs", positions.try_other_actions),
            ("views", positions.check_views),
            ("views", bot_side.check),
            ("display", display.check_display),
            ("features", self._features.check),
        ]
        if not isinstance(state, kit.Rules):  # first, since such a leak may spoil views too
            checks.insert(0, ("secrets", unhidden.check_events))
        for move in sorted(stops):
            # Trying a move on a clone spoils the state if clones are broken, which shows here.
            with self._timed(played, "clones"):
                for action in played.actions[done : max(move - 1, 0)]:
                    state.apply(action)
                before = state.clone() if move and isinstance(state, kit.Rules) else None
                if move:
                    state.apply(played.actions[move - 1])
                played.move = done = move
                for rule, check in checks:
                    self._run_check(rule, check, played, state)
                if isinstance(state, kit.Rules):
                    self._run_check("secrets", kit_leaks.check_move, played, before)
                self._run_check("samples", sampling.check_samples, played, state)
            self.report.stops += 1

    def _run_check(self, rule: str, check: Check, played: Playout, state: Any) -> None:
        if self._wants(rule):
            try:
                with blaming(rule, self.game):
                    # Its own generator, so that a check does the same whichever others ran.
                    check(played, state, Random(f"{played.case.seed} {played.move} {rule}"))
            except BrokenRuleError as error:
                if self._wants(error.finding.rule):
                    raise

    def _check_bots(self) -> None:
        request = self.request
        seconds = _BOT_SECONDS * request.effort if request.seed is None else math.inf
        sizes = [players for players, _ in self._tables]
        for name, bundle in request.bots.items():
            for players in sorted({min(sizes), max(sizes)}):
                played = Playout(self.game, Case(players, request.variant, request.seed or "1"))
                with self._looking_at(played), blaming("runs", self.game):
                    check_bot(played, name, bundle, seconds)


def _check_exports(game: Game) -> None:
    module = import_module(f"engine.games.{game.name}")
    for name in ("View", "State", "ACTIONS", "features"):
        require(hasattr(module, name), "loads", f"Bots cannot import {name} from the game.")
    require(len(set(game.actions)) == len(game.actions), "actions", "ACTIONS lists one twice.")
    kinds: set[Any] = {*map(type, game.actions)}
    for kind in (*kinds, *game.events):
        taken = {"type", "kind", *["seat"] * (kind in kinds)}.intersection(kind.__struct_fields__)
        problem = f"Logs use the name {min(taken, default='')}. Rename it in {kind.__name__}."
        require(not taken, "replays", problem)
