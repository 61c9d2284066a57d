"""A program that reads a workbook from standard input, within the limits that it is given.

It prints JSON: each visible sheet's name and numbered rows, or null if this is no workbook.
Past a limit it exits with a failure.
"""

import io
import json
import sys
from resource import RLIMIT_AS, RLIMIT_CORE, RLIMIT_CPU, getrlimit, setrlimit

import python_calamine as calamine

Rows = list[tuple[int, list[str]]]


def main(memory: int, seconds: int, most_cells: int, most_characters: int) -> None:
    for kind, most in ((RLIMIT_AS, memory), (RLIMIT_CPU, seconds), (RLIMIT_CORE, 0)):
        hard = getrlimit(kind)[1]
        setrlimit(kind, (most if hard < 0 else min(most, hard),) * 2)
    try:
        sheets = _read(sys.stdin.buffer.read(), most_cells, most_characters)
    except calamine.CalamineError:
        sheets = None
    sys.stdout.buffer.write(json.dumps(sheets, ensure_ascii=False).encode())


def _read(content: bytes, cells_left: int, characters_left: int) -> list[tuple[str, Rows]]:
    workbook, sheets = calamine.load_workbook(io.BytesIO(content)), []
    wanted = (calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible)
    for name in (s.name for s in workbook.sheets_metadata if (s.typ, s.visible) == wanted):
        sheet = workbook.get_sheet_by_name(name)
        if (cells_left := cells_left - (sheet.total_height + 1) * (sheet.total_width + 1)) < 0:
            sys.exit("too many cells")
        rows = _rows(sheet)
        characters_left -= len(name) + sum(sum(map(len, cells)) for _, cells in rows)
        if characters_left < 0:
            sys.exit("too much text")
        sheets.append((name, rows))
    return sheets


def _rows(sheet: calamine.CalamineSheet) -> Rows:
    # Numbers get the digits that a spreadsheet shows, so that an ID has no ".0".
    grid = [
        [f"{value:.15g}" if isinstance(value, float) else str(value) for value in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    # A team's name may stand in one cell that is merged down the rows of its members.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in grid[top + 1 : bottom + 1]:
            if left == right < len(row):
                row[left] = grid[top][left]
    return [(line, cells) for line, cells in enumerate(grid, start=1) if any(cells)]


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
