"""A playtest as one HTML file, which has no script and fetches nothing.

It is built as a tree of elements, so a name can only ever be text.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from arena.lab._files import explained
from arena.lab._following import LogPath
from arena.lab._playtests import plots, tables
from arena.lab._playtests.results import Stats
from engine.errors import InputError
from engine.stats.by_deal import Estimate
from engine.text import shown

_START = b'<!doctype html>\n<meta name="generator" content="Card Bot Arena playtest">\n'
_HEAD = b"""<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --mark: #2f7fc1; --line: #8886 }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 72rem; margin: auto; padding: 1rem }
h2 { margin-top: 2.5rem }
p { margin: .3rem 0 }
.table { overflow-x: auto; margin: 1.5rem 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .7rem; border-bottom: 1px solid var(--line); text-align: right }
td { white-space: nowrap }
th:first-child { text-align: left; padding-left: 0 }
th[scope=row] { font-weight: normal }
.plots { display: grid; gap: 1.5rem; grid-template-columns: repeat(auto-fill, minmax(19rem, 1fr)) }
figure { margin: 1rem 0 0 }
figcaption { font-weight: 600 }
text { font-size: 12px; fill: currentColor }
.tick { text-anchor: middle }
.mark { fill: var(--mark) }
.interval { stroke: var(--mark); stroke-width: 2.5 }
.axis, .even { stroke: var(--line) }
.even { stroke-dasharray: 4 3 }
</style>
"""


def check_can_go_to(file: LogPath) -> None:
    """Refuses a file that is neither a report nor empty, and a folder that is not there."""
    if file is None:
        return
    with explained("write", path := Path(file)):
        path.parent.stat()
        if not (path.is_file() or path.is_dir()):
            return
        with path.open("rb") as existing:
            start = existing.read(2 * len(_START)).replace(b"\r\n", b"\n")
    if start and not start.startswith(_START):
        raise InputError(
            f"{path} is not a playtest report, so it was not overwritten. "
            "Name another file for the report, or delete that one first."
        )


def write(file: LogPath, variants: Sequence[Stats], seed: str = "") -> None:
    if file is None:
        return
    title = Element("title")
    title.text = f"Playtest of {variants[0].game}"
    page = Element("main", lang="en")
    SubElement(page, "h1").text = title.text
    SubElement(page, "p").text = "In brackets are 95% intervals." + (
        seed and f" The seed is {seed}."
    )
    if changes := tables.table_of_changes(variants):
        SubElement(page, "div", {"class": "plots"}).extend(_side_by_side(variants))
        page.append(_table(changes))
    for stats in variants:
        SubElement(page, "h2").text = tables.heading(stats)
        for sentence in tables.sentences(stats):
            SubElement(page, "p").text = sentence
        SubElement(page, "div", {"class": "plots"}).extend(_plots(stats))
        page.extend(map(_table, tables.tables(stats)))
    html = "\n".join(tostring(part, "unicode", method="html") for part in (title, page))
    check_can_go_to(file)  # again, since a study takes a while
    with explained("write", Path(file)):
        Path(file).write_bytes(_START + _HEAD + html.encode())


def _side_by_side(variants: Sequence[Stats]) -> Iterator[Element]:
    labelled = {tables.variant_label(stats): stats for stats in variants}
    sizes = {len(stats.seats) for stats in variants}
    even = 1 / min(sizes) if len(sizes) == 1 else None
    first_seats = {label: _seat_shares(stats)["Seat 0"] for label, stats in labelled.items()}
    yield plots.shares("Seat 0's share of the wins", first_seats, even)
    if rows := {label: it for label, s in labelled.items() if (it := s.comebacks["half"])}:
        yield plots.shares("A seat that trails halfway wins", rows)
    if rows := {label: stats.skill for label, stats in labelled.items() if stats.skill}:
        yield plots.shares("The better bot finishes ahead", rows, 0.5)


def _plots(stats: Stats) -> Iterator[Element]:
    yield plots.shares("Share of the wins", _seat_shares(stats), 1 / len(stats.seats))
    for name, spread in {**stats.lengths, **stats.scores}.items():
        if spread.least < spread.most:
            yield plots.histogram(tables.NUMBERS[name], spread.shares)
    taken = {kind: it.chosen_when_open for kind, it in stats.actions.items() if it.chosen_when_open}
    yield plots.shares("Chosen when open", taken)
    if bots := {shown(name): rate for name, rate in stats.bots.items()}:
        yield plots.shares("Finishes ahead of another bot", bots, 0.5)


def _seat_shares(stats: Stats) -> dict[str, Estimate]:
    return {f"Seat {it.seat}": Estimate(it.share, it.low, it.high) for it in stats.seats}


def _table(table: tables.Table) -> Element:
    frame = Element("div", {"class": "table", "tabindex": "0"})
    grid = SubElement(frame, "table")
    line = SubElement(grid, "tr")
    for title in table.header:
        SubElement(line, "th", scope="col").text = title
    for label, *cells in table.rows:
        line = SubElement(grid, "tr")
        SubElement(line, "th", scope="row").text = label
        for cell in cells:
            SubElement(line, "td").text = cell
    return frame
