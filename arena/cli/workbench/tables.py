"""Plain tables, which read the same on a terminal and in a pipe."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The first column is a name, and the others are figures. Nothing is cut to fit."""
    lines = [header, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        figures = (gap + cell for gap, cell in zip(gaps[1:], line[1:], strict=True))
        print("  ".join([line[0] + gaps[0], *figures]).rstrip(), flush=True)
