"""A program that reads a workbook from standard input, within the limits that it is given.

It prints JSON: each visible sheet's name and numbered rows, or null if this is no workbook.
Past a limit it exits with a failure.
"""

import io
import json
import sys
from datetime import datetime, time

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

Rows = list[tuple[int, list[str]]]


def main(memory: int, seconds: int, most_cells: int, most_characters: int) -> None:
    import resource  # which Windows lacks

    for kind, most in (
        (resource.RLIMIT_AS, memory),
        (resource.RLIMIT_CPU, seconds),
        (resource.RLIMIT_CORE, 0),
    ):
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (most if hard < 0 else min(most, hard),) * 2)
    try:
        sheets = _read(sys.stdin.buffer.read(), most_cells, most_characters)
    except CalamineError:
        sheets = None
    sys.stdout.buffer.write(json.dumps(sheets, ensure_ascii=False).encode())


def _read(content: bytes, cells_left: int, characters_left: int) -> list[tuple[str, Rows]]:
    workbook, sheets = CalamineWorkbook.from_filelike(io.BytesIO(content)), []
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(about.name)
            if (cells_left := cells_left - (sheet.total_height + 1) * (sheet.total_width + 1)) < 0:
                sys.exit("too many cells")
            rows = _rows(sheet)
            characters_left -= len(about.name) + sum(sum(map(len, cells)) for _, cells in rows)
            if characters_left < 0:
                sys.exit("too much text")
            sheets.append((about.name, rows))
    return sheets


def _rows(sheet: CalamineSheet) -> Rows:
    grid = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    # A team's name may stand in one cell that is merged down the rows of its members.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in grid[top + 1 : bottom + 1]:
            if left == right < len(row):
                row[left] = grid[top][left]
    return [(line, cells) for line, cells in enumerate(grid, start=1) if any(cells)]


def _text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # the digits that a spreadsheet shows, so an ID has no ".0"
        case datetime() if value.time() == time():
            return str(value.date())
    return str(value)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
