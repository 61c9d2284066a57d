"""Turns what went wrong in a bot into a fault that names the file, the line and the cause."""

import ast
import linecache
import os
import reprlib
import traceback
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from types import CodeType, FrameType

from engine.game import Action, View
from engine.limits import MB
from engine.play.fault import CAUSE_LENGTH, OUT_OF_MEMORY, TRACEBACK_LENGTH, Fault, Reason
from engine.runtime.signals import UnhandledSignal
from engine.text import printable

_SHOWN_FRAMES = 20
_SHOWN_ACTIONS = 30

# Untouched, so it costs only address space. Letting it go leaves room to report a MemoryError.
_reserve = [bytes(4 * MB)]

_Place = tuple[str, int, str]  # path, line, function

_short = reprlib.Repr()
_short.maxstring = _short.maxother = 120


def from_exception(error: BaseException, root: str) -> Fault:
    _reserve.clear()
    frames = deque(_own_places(traceback.walk_tb(error.__traceback__), root), _SHOWN_FRAMES)
    if isinstance(error, MemoryError) or _had_no_room_for_a_call(error):
        return _fault("memory", OUT_OF_MEMORY, frames, root)
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(root + os.sep):
        frames.append((str(error.filename), error.lineno or 1, "<module>"))
        return _fault("crash", f"{type(error).__name__}: {error.msg}", frames, root)
    cause = "".join(traceback.format_exception_only(error)).strip()
    if isinstance(error, UnhandledSignal):
        cause = str(error)
    if isinstance(error, AttributeError) and isinstance(error.obj, View) and "mean" not in cause:
        names = [name for name in dir(error.obj) if not name.startswith("_")]
        if nearest := get_close_matches(str(error.name), names, n=1, cutoff=0.5):
            cause += f". Did you mean: {nearest[0]!r}?"
    return _fault("crash", cause, frames, root)


def from_interruption(frame: FrameType | None, cause: str, root: str) -> Fault:
    innermost_first = _own_places(traceback.walk_stack(frame) if frame else [], root)
    return _fault("time", cause, [*islice(innermost_first, _SHOWN_FRAMES)][::-1], root)


def missing_act(entry: str) -> Fault:
    cause = "There is no function named act. Define `def act(view):` and return one of view.legal."
    return Fault("crash", cause, entry)


def illegal_action(returned: object, legal: Sequence[Action], act: object, root: str) -> Fault:
    shown = [*map(repr, legal[:_SHOWN_ACTIONS]), *["..."] * (len(legal) > _SHOWN_ACTIONS)]
    cause = (
        f"act returned {_described(returned)}, which is not a legal action. "
        f"Return one of view.legal: {', '.join(shown)}."
    )
    code = getattr(act, "__code__", None)
    if code is None or not code.co_filename.startswith(root + os.sep):
        return _fault("illegal", cause, [], root)
    line = _return_line(code, returned) or code.co_firstlineno
    return _fault("illegal", cause, [(code.co_filename, line, "act")], root)


def _return_line(code: CodeType, returned: object) -> int | None:
    """The line that returned this value, if the function has only one way to return it."""
    with suppress(Exception):
        for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
            if isinstance(node, ast.FunctionDef) and node.lineno == code.co_firstlineno:
                [only] = [inner for inner in ast.walk(node) if isinstance(inner, ast.Return)]
                if returned is not None or only is node.body[-1]:
                    return only.lineno
    return None


def _had_no_room_for_a_call(error: BaseException) -> bool:
    """Whether this is the SystemError that Python 3.11 and 3.12 can raise for a MemoryError."""
    return type(error) is SystemError and error.args == ("error return without exception set",)


def _described(value: object) -> str:
    try:
        return _short.repr(value)
    except Exception:  # such as a number with too many digits
        return f"a value of type {type(value).__name__}"


def _own_places(frames: Iterable[tuple[FrameType, int]], root: str) -> Iterable[_Place]:
    """Yields the frames in the bot's own files lazily: a runaway recursion leaves a million."""
    for frame, line in frames:
        code = frame.f_code
        if code.co_filename.startswith(root + os.sep):
            yield code.co_filename, line or code.co_firstlineno, code.co_name


def _fault(reason: Reason, cause: str, places: Iterable[_Place], root: str) -> Fault:
    cause = printable(cause[:CAUSE_LENGTH])[:CAUSE_LENGTH]
    file, stack = None, ""
    for path, line, name in places:
        file = path[len(root) + 1 :].replace(os.sep, "/")
        source = linecache.getline(path, line).strip()
        stack += f'  File "{file}", line {line}, in {name}\n    {source[:200]}\n'
    if file is None:
        return Fault(reason, cause)
    text = f"Traceback (most recent call last):\n{stack[-TRACEBACK_LENGTH // 2 :]}{cause}\n"
    return Fault(reason, cause, file, line, printable(text))
