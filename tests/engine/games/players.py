"""Scripted stand-ins for bots and for the place where they run."""

from engine.bundle import Bundle
from engine.chance import pick
from engine.games import find_game
from engine.limits import PlayLimits
from engine.log.write import write_log
from engine.play.fault import Fault, FaultError
from engine.play.match import Match


class FakePlayer:
    """Plays by its seed and the move's number, and faults at its decision number `fails_at`."""

    def __init__(self, seed="", fails_at=None, reason="crash"):
        self.seed, self.fails_at, self.reason = seed, fails_at, reason
        self.asked = []
        self.cpu_seconds = self.idle_seconds = 0.0
        self.memory_bytes = 0
        self.closed = False

    def choose(self, move, events, legal):
        assert not self.closed
        self.asked.append((move, events, legal))
        self.cpu_seconds += 1
        if len(self.asked) == self.fails_at:
            raise FaultError(Fault(self.reason, "a private cause"))
        kinds = sorted({action.kind for action in legal})
        kind = kinds[pick(len(kinds), self.seed, move, "kind")]
        choices = [action for action in legal if action.kind == kind]
        return choices[pick(len(choices), self.seed, move)]

    def close(self):
        self.closed = True


class FakeRunner:
    """Knows a bot by its bundle's entry. `faults` maps that name to (decision, reason)."""

    def __init__(self, **faults):
        self._faults = faults
        self.seated = []  # (name, seating, player)

    def seat(self, bundle, seating, limits, console):
        player = FakePlayer(seating.seed, *self._faults.get(bundle.entry, ()))
        self.seated.append((bundle.entry, seating, player))
        console.write(1, f"{bundle.entry} in seat {seating.seat}".encode())
        return player


def new_match(name, bots="ab", seed="seed", **options):
    game = find_game(name)
    bundles = [Bundle(bot, {}) for bot in bots]
    return Match(game, game.resolve_options(options), seed, bundles, PlayLimits())


def log_of(match, records):
    bots = [{"name": entrant.bundle.entry} for entrant in match.entrants]
    return b"".join(write_log(match.game, match.options, match.seed, bots, records))
