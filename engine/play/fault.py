"""A bot's own failure."""

from typing import Literal, get_args

import msgspec

from engine.limits import size_text

Reason = Literal["crash", "illegal", "time", "memory"]
REASONS: tuple[Reason, ...] = get_args(Reason)

CAUSE_LENGTH = 1500
TRACEBACK_LENGTH = 4000
LEAST_IDLE_SECONDS = 1.0

OUT_OF_MEMORY = "The bot used more memory than its limit allows."


class Fault(msgspec.Struct, frozen=True, omit_defaults=True):
    """How a bot failed. Only `reason` is public: the rest can quote the bot's source."""

    reason: Reason
    cause: str
    file: str | None = None
    line: int | None = None
    traceback: str = ""
    while_loading: bool = False  # so `act` was never called

    def __str__(self) -> str:
        if self.file is None:
            return self.cause
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.cause}"


class FaultError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


def out_of_time(limit: float) -> Fault:
    return Fault("time", f"The bot used more than its {limit:g} s of CPU time for the game.")


def idle_allowance(cpu_seconds: float) -> float:
    """How long a bot may sleep or block in one game, in all."""
    return max(cpu_seconds, LEAST_IDLE_SECONDS)


def overrun(cpu_seconds: float, idle_seconds: float, limit: float) -> Fault | None:
    """The fault of a bot that has thought or waited for longer than its time limit allows."""
    if cpu_seconds > limit:
        return out_of_time(limit)
    if idle_seconds > (allowance := idle_allowance(limit)):
        return Fault("time", f"The bot waited for over {allowance:g} s without using its CPU time.")
    return None


def naming_memory_limit(fault: Fault, limit: int) -> Fault:
    """Adds the size of the limit to an out-of-memory fault, as the bot's process lacks it."""
    named = f"The bot used more memory than its limit of {size_text(limit)}."
    cause, traceback = (
        text.replace(OUT_OF_MEMORY, named) for text in (fault.cause, fault.traceback)
    )
    return msgspec.structs.replace(fault, cause=cause, traceback=traceback)
