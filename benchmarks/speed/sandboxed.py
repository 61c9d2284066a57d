"""Whole matches in the real sandbox: the CPU of the referee, the template and every bot."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cached_property
from typing import Any

import psutil

from benchmarks.speed import floors, peers
from benchmarks.speed.measure import Measure, SideBySide
from bots import YARDSTICK, house_bots
from engine import kit
from engine.games import BUILT_IN, find_game
from engine.limits import PlayLimits
from engine.play.console import Console
from engine.play.cores import one_core
from engine.play.match import DEALS_PER_MATCH, Match, deal_seed
from engine.play.record import GameRecord, pack_records, unpack_moves
from engine.play.referee import Referee
from engine.sandbox.template_pool import Sandbox

KIT_GAMES = [name for name in BUILT_IN if issubclass(find_game(name).state, kit.Rules)]


def measure() -> Iterator[Measure | str]:
    with closing(Sandbox()) as sandbox:
        yield f"Sandbox layers: {', '.join(sandbox.layers())}"
        on_the_kit = {name: Table(sandbox, name, matches=1) for name in KIT_GAMES}
        skyjo, expoker = Table(sandbox, "skyjo", matches=3), Table(sandbox, "expoker", matches=3)
        costs = SideBySide(
            {
                "pipe": floors.round_trip,
                "decision": skyjo.decision,
                **{name: table.decision for name, table in on_the_kit.items()},
                "kaggle": peers.kaggle_step,
                "forks": floors.two_forks,
                "game": expoker.game_less_thinking,
                "seats": expoker.two_idle_seats,
            }
        )
    decision, game = costs.microseconds("decision"), costs.microseconds("game")
    yield Measure(
        "Sandboxed Skyjo decision, in pipe round trips",
        costs.ratio("decision", "pipe"),
        target=6,
        goal=3,
        detail=f"{decision} against {costs.microseconds('pipe')}; {skyjo}",
    )
    yield Measure(
        "The same, times faster than kaggle-environments",
        costs.ratio("kaggle", "decision"),
        target=35,
        goal=75,
        detail=f"{decision} against {costs.microseconds('kaggle')} for a step of connectx",
    )
    for name, table in on_the_kit.items():
        yield Measure(
            f"Sandboxed {find_game(name).title} decision, in Skyjo's",
            costs.ratio(name, "decision"),
            target=3,
            goal=2,
            detail=f"{costs.microseconds(name)} against {decision}; {table}",
        )
    yield Measure(
        "Sandboxed Expoker game, in pairs of bare forks",
        costs.ratio("game", "forks"),
        target=3,
        goal=1.5,
        detail=f"{game} against {costs.microseconds('forks')}; {expoker}",
    )
    yield (
        f"    Two processes that are only sealed, seated and ended take "
        f"{costs.microseconds('seats')}, or {costs.ratio('seats', 'forks'):.2f} pairs"
    )


class Table:
    """Two of the yardstick, in matches of the size that the service plays."""

    def __init__(self, sandbox: Sandbox, game: str, matches: int) -> None:
        self._sandbox, self._game = sandbox, find_game(game)
        self._options = self._game.resolve_options({})
        self._bot = house_bots(game)[YARDSTICK]
        self._seeds = [f"speed {number}" for number in range(matches)]
        self._wholes: list[float] = []
        self._thinkings: list[float] = []
        self.decisions_a_game = 0.0
        place = Referee(self._game, self._options, 2, "").seating(0)
        sandbox.seat(self._bot, place, PlayLimits(), Console(0)).close()  # which loads the game

    def __str__(self) -> str:
        whole, thinking = (statistics.median(s) * 1e3 for s in (self._wholes, self._thinkings))
        return (
            f"a game has {self.decisions_a_game:.0f} decisions and takes {whole:.1f} ms, "
            f"of which the bots think for {thinking:.1f}"
        )

    @cached_property
    def _cpu_seconds(self) -> Callable[[], float]:
        """Made at its first use, since each game that is loaded brings a new template."""
        return _cpu_clock()

    def decision(self) -> float:
        return self.game_less_thinking() / self.decisions_a_game

    def game_less_thinking(self) -> float:
        start = self._cpu_seconds()
        played = [(seed, record) for seed in self._seeds for record in self._play(seed)]
        self._wholes.append((self._cpu_seconds() - start) / len(played))
        self._thinkings.append(sum(self._think_again(*game) for game in played) / len(played))
        moves = sum(len(unpack_moves(self._game, record.moves)) for _, record in played)
        self.decisions_a_game = moves / len(played)
        return self._wholes[-1] - self._thinkings[-1]

    def two_idle_seats(self, pairs: int = 60) -> float:
        place = Referee(self._game, self._options, 2, "").seating(0)
        start = self._cpu_seconds()
        with one_core():
            for _ in range(2 * pairs):
                self._sandbox.seat(self._bot, place, PlayLimits(), Console(0)).close()
        return (self._cpu_seconds() - start) / pairs

    def _play(self, seed: str) -> list[GameRecord]:
        match = Match(self._game, self._options, seed, [self._bot] * 2, PlayLimits())
        records = list(match.play(self._sandbox, range(DEALS_PER_MATCH)))
        pack_records(records)  # the log as it is stored
        assert not any(record.faults for record in records)
        return records

    def _think_again(self, seed: str, record: GameRecord) -> float:
        """With warm caches and no page faults, so it takes off less than the bots really spent."""
        copies: list[dict[str, Any]] = [{}, {}]
        for copy in copies:
            exec(self._bot.files[self._bot.entry], copy)
        referee = Referee(self._game, self._options, 2, deal_seed(seed, record.deal))
        decisions = []
        for move in unpack_moves(self._game, record.moves):
            seat = referee.state.to_move
            assert seat is not None
            decisions.append((copies[seat]["act"], referee.state.view(seat)))
            referee.apply(move)
        start = time.process_time()
        for act, view in decisions:
            act(view)
        return time.process_time() - start


def _cpu_clock() -> Callable[[], float]:
    """Of this process and its template. A bot's process counts there once it has ended."""
    (template,) = (
        p for p in psutil.Process().children() if "engine.sandbox.template" in p.cmdline()
    )

    def cpu_seconds() -> float:
        used = template.cpu_times()
        below = used.user + used.system + used.children_user + used.children_system
        return time.process_time() + below

    return cpu_seconds
