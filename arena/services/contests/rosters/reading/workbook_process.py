"""Reads a workbook. This is for a `limited_process`, which it ends if there is too much to read."""

import io
import sys

import python_calamine as calamine

Rows = list[tuple[int, list[str]]]


def read(content: bytes, most_cells: int, most_characters: int) -> list[tuple[str, Rows]] | None:
    """Each visible sheet's name and numbered rows, or None if this is no workbook."""
    try:
        return _sheets(content, most_cells, most_characters)
    except calamine.CalamineError:
        return None


def _sheets(content: bytes, cells_left: int, characters_left: int) -> list[tuple[str, Rows]]:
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
