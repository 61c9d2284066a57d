"""The sandbox: a fresh sealed process for each bot in each game.

The referee's side starts at `template_pool`, and goes down through `player` and
`watchdog` to `template_handle`. `template` is a separate clean process, which forks one
`child` for each bot; `seal` takes everything away from both.
"""

from engine.errors import ArenaError


class SandboxUnavailableError(ArenaError):
    """This machine cannot run the sandbox. The message gives the remedy."""


class InterruptedPlayError(Exception):
    """Another thread has asked for play to stop. The game in hand has no result."""
