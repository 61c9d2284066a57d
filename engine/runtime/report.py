"""Turns what went wrong in a bot into a fault that names the file, the line and the cause."""

import reprlib
import traceback
from collections.abc import Sequence
from types import FrameType

from engine.fault import CAUSE_LENGTH, TRACEBACK_LENGTH, Fault, Reason
from engine.game import Action
from engine.limits import MB

_SHOWN_FRAMES = 20
_SHOWN_ACTIONS = 30

# Untouched, so it costs only address space. Letting it go leaves room to report a MemoryError.
_reserve = [bytes(4 * MB)]

_short = reprlib.Repr()
_short.maxstring = _short.maxother = 120


def from_exception(error: BaseException, root: str) -> Fault:
    _reserve.clear()
    frames = traceback.extract_tb(error.__traceback__)
    if isinstance(error, MemoryError):
        return _fault("memory", "The bot used more memory than its limit allows.", frames, root)
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(root):
        frames.append(traceback.FrameSummary(str(error.filename), error.lineno or 1, "<module>"))
        return _fault("crash", f"{type(error).__name__}: {error.msg}", frames, root)
    cause = "".join(traceback.format_exception_only(error)).strip()
    return _fault("crash", cause, frames, root)


def from_interruption(frame: FrameType | None, cause: str, root: str) -> Fault:
    return _fault("time", cause, traceback.extract_stack(frame) if frame else [], root)


def missing_act(entry: str) -> Fault:
    cause = "There is no function named act. Define `def act(view):` and return one of view.legal."
    return Fault("crash", cause, entry)


def illegal_action(returned: object, legal: Sequence[Action], act: object, root: str) -> Fault:
    shown = [*map(repr, legal[:_SHOWN_ACTIONS]), *["..."] * (len(legal) > _SHOWN_ACTIONS)]
    cause = (
        f"act returned {_short.repr(returned)}, which is not a legal action. "
        f"Return one of view.legal: {', '.join(shown)}."
    )
    code = getattr(act, "__code__", None)
    frames = [traceback.FrameSummary(code.co_filename, code.co_firstlineno, "act")] if code else []
    return _fault("illegal", cause, frames, root)


def _fault(
    reason: Reason, cause: str, frames: Sequence[traceback.FrameSummary], root: str
) -> Fault:
    """Leaves out every frame that is not in the bot's own files."""
    cause = _encodable(cause[:CAUSE_LENGTH])
    own = [
        (frame.filename[len(root) + 1 :], frame.lineno, frame.name, frame.line)
        for frame in frames
        if frame.filename.startswith(root)
    ][-_SHOWN_FRAMES:]
    if not own:
        return Fault(reason, cause)
    stack = "".join(
        f'  File "{file}", line {line}, in {name}\n    {(text or "")[:200]}\n'
        for file, line, name, text in own
    )
    text = f"Traceback (most recent call last):\n{stack[-TRACEBACK_LENGTH // 2 :]}{cause}\n"
    file, line, _, _ = own[-1]
    return Fault(reason, cause, file, line, _encodable(text))


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
