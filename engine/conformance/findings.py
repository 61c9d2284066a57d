"""The rules that a game must keep, and how a broken one is told."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from engine.conformance.lines import line_of_error
from engine.game import Game
from engine.options import Options
from engine.overruns import OverrunError

RULES = {
    "loads": "It loads, and exports what bots import.",
    "runs": "Its rules raise no error.",
    "ends": "Every game ends, with a score for each seat.",
    "repeats": "A seed and the same moves always give the same game.",
    "replays": "A game replays from its log.",
    "cards": "No card is made or lost.",
    "actions": "Each legal action is in ACTIONS, and no other is accepted.",
    "clones": "A clone is independent, and plays on as the original does.",
    "views": "A view is true, reaches a bot whole, and shares nothing.",
    "secrets": "No seat learns of a card that it has not been shown.",
    "samples": "A sample agrees with the view that it came from.",
    "display": "Every event can be told and drawn, and every legal action picked.",
    "features": "Features are finite numbers, always as many.",
    "bots": "The starter and the house bots load and play.",
}


@dataclass(frozen=True)
class Case:
    """One seeded game. The seed decides the moves as well as the shuffles."""

    players: int
    variant: Options  # only the options that were set
    seed: str


@dataclass
class Finding:
    rule: str
    problem: str
    line: str = ""  # such as "game.py, line 7: the code there"
    case: Case | None = None
    move: int | None = None  # 0 for the deal


class BrokenRuleError(Exception):
    def __init__(self, rule: str, problem: str, line: str = "") -> None:
        super().__init__(problem)
        self.finding = Finding(rule, problem, line)


def require(holds: object, rule: str, problem: str) -> None:
    if not holds:
        raise BrokenRuleError(rule, problem)


@contextmanager
def blaming(rule: str, game: Game) -> Iterator[None]:
    """Makes any error in the block a breach of this rule, and a hang a breach of `ends`."""
    try:
        yield
    except BrokenRuleError:
        raise
    except OverrunError as error:
        problem = "Time ran out, and it was stopped. A step never returns, or the game goes on."
        raise BrokenRuleError("ends", problem, line_of_error(game, error)) from None
    except (Exception, SystemExit) as error:
        problem = f"{type(error).__name__}: {error!s:.400}"
        raise BrokenRuleError(rule, problem, line_of_error(game, error)) from error


def short(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 200 else f"{text[:200]}..."
