"""What a bot is shown."""

from typing import Literal

from engine import kit
from engine.games.skyjo_action._cards import ActionCard, Card

Decision = Literal[
    "flip",
    "turn",
    "drawn",
    "star",
    "lines",
    "rearrange",
    "three",
    "selected",
    "peek",
    "replay",
    "exchange",
    "thief",
    "meteor",
    "",
]


class View(kit.View):
    """What one seat knows of a game of Skyjo Action. An unknown card is None."""

    decision: Decision
    pile: tuple[None, ...]
    discards: tuple[Card, ...]  # the last is on top
    action_pile: tuple[None, ...]
    market: tuple[ActionCard, ...]
    action_discards: tuple[ActionCard, ...]
    grids: tuple[kit.GridView, ...]
    held: tuple[tuple[ActionCard, ...], ...]  # by seat, oldest first
    draws: tuple[tuple[Card | None, ...], ...]  # by seat, the cards drawn and not yet played
    closer: int | None
    extra_turns: int  # that will follow this one in the same go
    claims: tuple[int, ...]  # in the opening: by seat, the sum of its newest flips
    turns: int  # towards `max_turns`
    ready: int  # how many of its oldest cards the seat whose go it is may play or drop

    @property
    def grid(self) -> kit.GridView:
        """Your own grid."""
        return self.grids[self.seat]

    @property
    def hand(self) -> tuple[ActionCard, ...]:
        """The action cards that you hold."""
        return self.held[self.seat]

    @property
    def drawn(self) -> Card | None:
        """The card that `Keep` would lay: the one that you drew, or selected out of three."""
        own = self.draws[self.seat]
        if own and self.decision == "selected":
            card: Card = self.arguments[0]
            return card
        return own[0] if len(own) == 1 else None
