"""What travels between the referee, the template and a bot's process."""

import functools
import operator
import struct
from typing import Any

import msgspec

from engine.bundle import Bundle
from engine.game import Event, Game
from engine.play.referee import Seating

# A bot's process has these descriptors and no others. Its console is on 1 and 2.
REQUESTS_FD, REPLIES_FD = 0, 3

# To a bot: a length, then msgpack. First a `Welcome`, then (time left, events) per decision.
LENGTH = struct.Struct("<I")

# From a bot, whose every byte is hostile: a status and one number.
REPLY = struct.Struct("<HH")
SEALED = REPLY.pack(1, 0)
WELCOMED = REPLY.pack(2, 0)  # the last before the bot's code runs; a failure until then is ours
CHOSE = 3  # the number is the action's place in `legal`
FAILED = 4  # the number is the size of the JSON `Fault` that follows

LENGTH_SIZE, REPLY_SIZE = LENGTH.size, REPLY.size


class Welcome(msgspec.Struct, array_like=True):
    """A process's first message: its bot, and its seat. With no seat it only compiles the bot."""

    bundle: Bundle
    seating: Seating | None = None
    bytecode: bytes = b""


class GameCode(msgspec.Struct):
    """A game for a template to load. A plug-in comes as the very code that the referee runs."""

    name: str
    folder: bytes = b""
    files: dict[str, bytes] = {}
    libraries: set[str] = set()


class Ready(msgspec.Struct):
    """The template's first message."""

    layers: list[str]
    address_space: int  # its own, on top of which comes a bot's memory limit
    problem: str = ""  # why it cannot serve, and the remedy


# To the template: an order and one number. It answers with one number.
ORDER, ANSWER = struct.Struct("<qq"), struct.Struct("<q")
START = 1  # the memory limit, with the pipes for requests, console and replies; gives a process id
INTERRUPT = 2  # asks the bot with this id, which is out of time, to say where it is
STOP = 3  # kills and reaps the process with this id; gives its exit code, negative for a signal

PACKET_SIZE = 4096

encode = msgspec.msgpack.Encoder().encode


def frame(message: object) -> bytes:
    body = encode(message)
    return LENGTH.pack(len(body)) + body


def decision_decoder(game: Game) -> msgspec.msgpack.Decoder[tuple[float, tuple[Event, ...]]]:
    event: Any = functools.reduce(operator.or_, game.events)
    return msgspec.msgpack.Decoder(tuple[float, tuple[event, ...]])
