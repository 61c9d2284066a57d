"""The bots that come with a game must load and play."""

from contextlib import closing
from random import Random

from engine.bundle import Bundle
from engine.conformance.findings import BrokenRuleError
from engine.conformance.playing import Playout
from engine.limits import PlayLimits
from engine.play.console import Console
from engine.play.referee import Referee
from engine.runtime.in_process import InProcess

_LEAST_DECISIONS = 10


def check_bot(played: Playout, name: str, bundle: Bundle, cpu_seconds: float) -> None:
    """Plays it against random moves, until the game ends or it has thought for so long.

    It is trusted as the rules are, so it needs no sandbox.
    """
    case, limits, decisions = played.case, PlayLimits(), 0
    referee, rng = Referee(played.game, played.options, case.players, case.seed), Random(case.seed)
    seat, state = rng.randrange(case.players), referee.state
    console = Console(limits.console_bytes)
    with closing(InProcess().seat(bundle, referee.seating(seat), limits, console)) as player:
        while state.to_move is not None and not referee.faults:
            if decisions >= _LEAST_DECISIONS and player.cpu_seconds > cpu_seconds:
                break
            played.move = len(referee.moves) + 1
            decisions += (is_its_turn := state.to_move == seat)
            referee.apply(
                referee.decide(seat, player) if is_its_turn else rng.choice(state.legal())
            )
    for _, fault in referee.faults.values():
        raise BrokenRuleError("bots", f"{name} faults ({fault.reason}). {fault}")
