"""The bar that shows on a terminal while games are played."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Show = Callable[[int, str], None]  # the games so far, and what to say beside them


@contextmanager
def progress_bar(games: int | None) -> Iterator[Show]:
    if not sys.stderr.isatty():
        yield lambda played, caption: None
        return
    # Here, as they are slow to import.
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing", total=games)
        yield lambda played, caption: bar.update(task, completed=played, description=caption)
