"""One table of bots, playing each deal once per rotation of the seats."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, nullcontext
from dataclasses import dataclass

from engine.bundle import Bundle
from engine.chance import SeededChance, derive
from engine.game import Game
from engine.limits import PlayLimits
from engine.options import Options
from engine.play.console import Console
from engine.play.cores import one_core
from engine.play.record import GameRecord, pack_moves
from engine.play.referee import BotRunner as BotRunner
from engine.play.referee import Referee, final_ranks
from engine.play.rules_guard import refereeing

DEALS_PER_MATCH = 10  # enough to hide the cost of a job, few enough to stay short
MATCH_SECONDS = 3.0  # once its bots have used this long, a match ends with the deal in hand
SECONDS_PER_SEAT = 0.005  # what a seat costs in a game besides its bot: a process, and refereeing


@dataclass
class Entrant:
    """A bot at the table, and what is kept about it across the match's games."""

    bundle: Bundle
    console: Console
    seconds: float = 0.0  # of thinking and sleeping, in all
    most_cpu_seconds: float = 0.0  # in any one game
    most_memory_bytes: int = 0


class Match:
    def __init__(
        self, game: Game, options: Options, seed: str, bundles: Sequence[Bundle], limits: PlayLimits
    ) -> None:
        self.game, self.options, self.seed, self.limits = game, options, seed, limits
        self.entrants = [Entrant(bundle, Console(limits.console_bytes)) for bundle in bundles]

    def play(
        self, runner: BotRunner, deals: Iterable[int], pinned: bool = True
    ) -> Iterator[GameRecord]:
        """Plays each deal in every rotation, and yields each game as it ends.

        With `pinned`, a game holds this thread, and any that it starts, to one core.
        """
        for deal in deals:
            for rotation in range(len(self.entrants)):
                with one_core() if pinned else nullcontext(), refereeing(self.game, runner) as own:
                    record = self._play_game(own, deal, rotation)
                yield record
                for entrant in self.entrants:
                    entrant.console.game += 1

    def _play_game(self, runner: BotRunner, deal: int, rotation: int) -> GameRecord:
        seed = deal_seed(self.seed, deal)
        positions = seat_order(seed, len(self.entrants), rotation)
        seated = [self.entrants[position] for position in positions]
        referee = Referee(self.game, self.options, len(seated), seed, rotation)
        with ExitStack() as stack:
            players = []
            for seat, entrant in enumerate(seated):
                seating = referee.seating(seat)
                player = runner.seat(entrant.bundle, seating, self.limits, entrant.console)
                players.append(stack.enter_context(closing(player)))
            referee.play(players)

        for entrant, player in zip(seated, players, strict=True):
            entrant.seconds += player.cpu_seconds + player.idle_seconds
            entrant.most_cpu_seconds = max(entrant.most_cpu_seconds, player.cpu_seconds)
            entrant.most_memory_bytes = max(entrant.most_memory_bytes, player.memory_bytes)
        for seat, (move, fault) in referee.faults.items():
            seated[seat].console.record_fault(move, fault)
        return GameRecord(
            deal=deal,
            rotation=rotation,
            positions=positions,
            moves=pack_moves(self.game, referee.moves),
            faults=tuple((move, seat, f.reason) for seat, (move, f) in referee.faults.items()),
            scores=referee.state.scores(),
            ranks=final_ranks(referee.state, referee.faults),
        )


def deals_that_fit(seconds_per_game: float, seats: int) -> int:
    """How many deals make a match, when a game takes a worker so long."""
    return max(1, min(DEALS_PER_MATCH, int(MATCH_SECONDS / (seconds_per_game * seats))))


def deal_seed(match_seed: str, deal: int) -> str:
    return derive(match_seed, "deal", deal)


def seat_order(seed: str, players: int, rotation: int) -> tuple[int, ...]:
    """Which bot sits in each seat. Rotation keeps neighbours, so each deal draws new ones."""
    base = [0, *SeededChance(seed).shuffle(range(1, players), "seats")]
    return tuple(base[(seat - rotation) % players] for seat in range(players))
