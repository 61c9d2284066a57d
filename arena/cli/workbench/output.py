"""What `play`, `compare` and `tournament` put out: progress, consoles, the log and the results."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from arena.lab._files import new_log
from arena.lab._series import PlayedMatch, Series
from engine.play.hints import hint_for
from engine.play.record import unpack_moves

_WIDER_THAN_ANY_TABLE = 1_000_000


class Report:
    """Follows a series as it is played, and prints its results at the end."""

    def __init__(self, series: Series, show_prints: bool = False) -> None:
        self._series, self._show_prints = series, show_prints
        self._decisions = 0
        self._faults_shown: set[tuple[object, ...]] = set()
        self.set_caption: Callable[[str], None] = lambda caption: None  # of the progress bar

    @contextmanager
    def following(self, log: Path | None) -> Iterator[None]:
        """While the block plays, prints the consoles, writes the log and shows the progress."""
        listeners = self._series.listeners
        listeners += [self._print_consoles, self._count_decisions]
        with ExitStack() as stack:
            if log:
                file = stack.enter_context(new_log(log))
                listeners.append(lambda match: file.writelines(match.log()))
            if sys.stderr.isatty():
                stack.enter_context(self._progress_bar())
            yield

    def print_heading(self) -> None:
        series = self._series
        print(f"{series.game.title}: {series.games:,} games, seed {series.seed}", flush=True)

    def print_json(self, by_bot: Sequence[dict[str, object]] = (), **summary: object) -> None:
        """Prints the fields that the commands share, with a command's own added."""
        series = self._series
        rows = [
            {"name": bot.name, "wins": t.wins, "mean_score": t.mean_score, "faults": t.faults}
            for bot, t in zip(series.bots, series.tallies, strict=True)
            if t.games  # a short comparison may not reach all of its field
        ]
        for row, more in zip(rows, by_bot, strict=False):
            row.update(more)
        summary.update(games=series.games, decisions=self._decisions, sandboxed=series.sandboxed)
        print(json.dumps({**summary, "seed": series.seed, "bots": rows}), flush=True)

    @contextmanager
    def _progress_bar(self) -> Iterator[None]:
        # Here, as they are slow to import.
        from rich.console import Console
        from rich.progress import Progress

        series = self._series
        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("Playing", total=None)
            self.set_caption = lambda caption: bar.update(task, description=caption)
            series.listeners.append(
                lambda _: bar.update(task, completed=series.games, total=series.planned_games)
            )
            yield

    def _count_decisions(self, match: PlayedMatch) -> None:
        game = self._series.game
        self._decisions += sum(len(unpack_moves(game, record.moves)) for record in match.records)

    def _print_consoles(self, match: PlayedMatch) -> None:
        """Prints the traceback of each new fault, and with `show_prints` the bots' own output."""
        game, bots = self._series.game, self._series.bots
        entries = [
            (e, bot) for bot, own in zip(match.bots, match.consoles, strict=True) for e in own
        ]
        for entry, bot in sorted(entries, key=lambda pair: (pair[0].game, pair[0].move)):
            text = entry.text if self._show_prints else ""
            if fault := entry.fault:
                identity = (bot, fault.reason, fault.file, fault.line)
                if identity in self._faults_shown:
                    continue
                self._faults_shown.add(identity)
                hint = hint_for(fault, bots[bot].bundle, game)
                heading = f"Fault ({fault.reason}). A stand-in plays on. {hint}".rstrip()
                text = f"{heading}\n{entry.text}"
            place = f"{bots[bot].name}, game {match.games_before + entry.game}, move {entry.move}"
            for line in text.splitlines():
                print(f"[{place}] {line}", file=sys.stderr)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints a column of names and columns of figures, alike on a terminal and in a pipe."""
    # Here, as they are slow to import.
    from rich.console import Console
    from rich.table import Column, Table

    figures = (Column(title, justify="right") for title in header[1:])
    table = Table(header[0], *figures, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    # A name such as `[b].py` is not markup, and nothing is cut to fit the screen.
    console = Console(width=_WIDER_THAN_ANY_TABLE, markup=False, emoji=False)
    for line in console.render_lines(table, pad=False):
        print("".join(segment.text for segment in line).rstrip(), flush=True)
