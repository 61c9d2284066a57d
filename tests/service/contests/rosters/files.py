"""Rosters to test with."""

import io
import zipfile
from pathlib import Path


def sample(name):
    return (Path(__file__).parent / "samples" / name).read_bytes()


def cells(*rows):
    """A worksheet's contents. A cell is a number or text."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>' if value else "<c/>"
        return f"<c><v>{value}</v></c>"

    lines = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    return f"<sheetData>{lines}</sheetData>"


def workbook(hidden=(), **sheets):
    """An .xlsx file with these worksheets."""
    relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    listed = links = ""
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for n, (name, contents) in enumerate(sheets.items(), start=1):
            state = "hidden" if name in hidden else "visible"
            listed += f'<sheet name="{name}" sheetId="{n}" state="{state}" r:id="r{n}"/>'
            links += f'<Relationship Id="r{n}" Type="{relation}/worksheet" '
            links += f'Target="worksheets/sheet{n}.xml"/>'
            file.writestr(f"xl/worksheets/sheet{n}.xml", f"<worksheet>{contents}</worksheet>")
        book = f'<workbook xmlns:r="{relation}"><sheets>{listed}</sheets></workbook>'
        root = f'<Relationship Id="r" Type="{relation}/officeDocument" Target="xl/workbook.xml"/>'
        file.writestr("xl/workbook.xml", book)
        file.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        file.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
    return output.getvalue()
