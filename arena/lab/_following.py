"""The `log` and `progress` arguments of the public functions."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from arena.lab._files import new_log
from arena.lab._series import Series

# True for a line on stderr, or a function of the games played and the games planned, if known.
Progress = bool | Callable[[int, int | None], object]
LogPath = str | os.PathLike[str] | None

_SECONDS_PER_UPDATE = 0.2


@contextmanager
def following(series: Series, progress: Progress, log: LogPath = None) -> Iterator[None]:
    """While the block plays the series, reports its progress and writes its log."""
    with ExitStack() as stack:
        if log is not None:
            file = stack.enter_context(new_log(Path(log)))
            series.listeners.append(lambda match: file.writelines(match.log()))
        if progress:
            tell = progress if callable(progress) else stack.enter_context(_progress_line())
            series.listeners.append(lambda _: tell(series.games, series.planned_games))
        yield


@contextmanager
def _progress_line() -> Iterator[Callable[[int, int | None], None]]:
    """One line that is written over. Terminals and notebooks both show that, with no widget."""
    line, due = "", 0.0

    def tell(played: int, planned: int | None) -> None:
        nonlocal line, due
        line = f"\rPlayed {played:,}{f' of {planned:,}' if planned else ''} games"
        if time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_PER_UPDATE
            print(line, end="", file=sys.stderr, flush=True)

    try:
        yield tell
    finally:
        print(line, file=sys.stderr, flush=True)
