"""Whole matches in the real sandbox: the CPU of the referee, the template and every bot."""

import time
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import psutil

from benchmarks.speed import floors, peers
from benchmarks.speed.measure import Measure, SideBySide
from bots import YARDSTICK, house_bots
from engine.games import find_game
from engine.limits import PlayLimits
from engine.match import DEALS_PER_MATCH, Match, deal_seed
from engine.record import GameRecord, pack_records, unpack_moves
from engine.referee import Referee
from engine.sandbox.venue import Sandbox


def measure() -> Iterator[Measure | str]:
    with closing(Sandbox()) as sandbox:
        yield f"Sandbox layers: {', '.join(sandbox.layers())}"
        skyjo, expoker = Table(sandbox, "skyjo", matches=3), Table(sandbox, "expoker", matches=4)
        costs = SideBySide(
            {
                "pipe": floors.round_trip,
                "decision": lambda: skyjo.game_less_thinking() / skyjo.decisions_a_game,
                "kaggle": peers.kaggle_step,
                "forks": floors.two_forks,
                "game": expoker.game_less_thinking,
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
    yield Measure(
        "Sandboxed Expoker game, in pairs of bare forks",
        costs.ratio("game", "forks"),
        target=3,
        goal=1.5,
        detail=f"{game} against {costs.microseconds('forks')}; {expoker}",
    )


class Table:
    """Two of the yardstick, in matches of the size that the service plays."""

    def __init__(self, sandbox: Sandbox, game: str, matches: int) -> None:
        self._sandbox, self._game = sandbox, find_game(game)
        self._options = self._game.resolve_options({})
        self._bot = house_bots(game)[YARDSTICK]
        self._seeds = [f"speed {number}" for number in range(matches)]
        self.decisions_a_game = self._whole = self._thinking = 0.0

    def __str__(self) -> str:
        return (
            f"a game has {self.decisions_a_game:.0f} decisions and takes {self._whole * 1e3:.1f} "
            f"ms, of which the bots think for {self._thinking * 1e3:.1f}"
        )

    def game_less_thinking(self) -> float:
        start = _family_cpu_seconds()
        played = [(seed, record) for seed in self._seeds for record in self._play(seed)]
        self._whole = (_family_cpu_seconds() - start) / len(played)
        self._thinking = sum(self._think_again(*game) for game in played) / len(played)
        moves = sum(len(unpack_moves(self._game, record.moves)) for _, record in played)
        self.decisions_a_game = moves / len(played)
        return self._whole - self._thinking

    def _play(self, seed: str) -> list[GameRecord]:
        match = Match(self._game, self._options, seed, [self._bot] * 2, PlayLimits())
        records = list(match.play(self._sandbox, range(DEALS_PER_MATCH)))
        pack_records(records)  # the log as it is stored
        assert not any(record.faults for record in records)
        return records

    def _think_again(self, seed: str, record: GameRecord) -> float:
        """With warm caches and no page faults, so it takes off less than the bots really spent."""
        source = self._bot.files[self._bot.entry]
        copies: list[dict[str, Any]] = [{}, {}]
        for copy in copies:
            exec(source, copy)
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


def _family_cpu_seconds() -> float:
    """Of this process and all below it. A process that has ended counts under its parent."""
    below = (child.cpu_times() for child in psutil.Process().children(recursive=True))
    return time.process_time() + sum(
        used.user + used.system + used.children_user + used.children_system for used in below
    )
