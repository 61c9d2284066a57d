"""What travels between the referee, the template and a bot's process."""

import functools
import operator
import struct
from typing import Any

import msgspec

from engine.bundle import Bundle
from engine.game import Event, Game
from engine.referee import Seating

# A bot's process has these descriptors and no others. Its console is on 1 and 2.
REQUESTS_FD, REPLIES_FD = 0, 3

# To a bot: a length, then msgpack. First a `Welcome`, then (time left, events) per decision.
LENGTH = struct.Struct("<I")

# From a bot, whose every byte is hostile: a status and one number.
REPLY = struct.Struct("<HH")
SEALED = 1
WELCOMED = 2  # the last reply before the bot's code runs; any failure until then is ours
CHOSE = 3  # the number is the action's place in `legal`
FAILED = 4  # the number is the size of the JSON `Fault` that follows


class Welcome(msgspec.Struct, array_like=True):
    bundle: Bundle
    seating: Seating


class Ready(msgspec.Struct, tag=True):
    layers: list[str]


class Start(msgspec.Struct, tag=True):
    """Sent with three descriptors: requests, console, replies. The answer is the process id."""

    memory_bytes: int


class Interrupt(msgspec.Struct, tag=True):
    """Asks a bot that is out of time to say where it is. The answer is 0."""

    pid: int


class Stop(msgspec.Struct, tag=True):
    """Kills and reaps a bot's process. The answer is its exit code, negative for a signal."""

    pid: int


Command = Start | Interrupt | Stop
PACKET_SIZE = 4096

encode = msgspec.msgpack.Encoder().encode


def frame(message: object) -> bytes:
    body = encode(message)
    return LENGTH.pack(len(body)) + body


def decision_decoder(game: Game) -> msgspec.msgpack.Decoder[tuple[float, tuple[Event, ...]]]:
    event: Any = functools.reduce(operator.or_, game.events)
    return msgspec.msgpack.Decoder(tuple[float, tuple[event, ...]])
