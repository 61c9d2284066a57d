"""The report's two kinds of plot, as SVG elements."""

from collections import defaultdict
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement

from arena.lab._playtests.tables import percent
from engine.stats.by_deal import Estimate

_WIDTH, _EDGE, _ROW = 360, 22, 34
_BARS, _BAR_HEIGHT = 24, 110


def shares(title: str, rows: Mapping[str, Estimate], even: float | None = None) -> Element:
    """A dot and its interval for each row. A dashed line marks `even`, and the scale closes in."""
    least, most = 0.0, 1.0
    if even is not None:
        ends = [end for it in rows.values() for end in (it.low, it.high) if end is not None]
        reach = 1.15 * max(0.02, *(abs(end - even) for end in ends))
        least, most = max(0.0, even - reach), min(1.0, even + reach)

    def x(share: float) -> float:
        return _EDGE + (share - least) / (most - least) * (_WIDTH - 2 * _EDGE)

    bottom = _ROW * len(rows) + 6
    figure, plot = _figure(title, bottom)
    if even is not None:
        _add(plot, "line", "even", x1=x(even), x2=x(even), y1=0, y2=bottom)
    for place, (label, it) in enumerate(rows.items()):
        y = _ROW * place + 25
        _add(plot, "text", "row", x=_EDGE, y=y - 10).text = f"{label}: {percent(it)}"
        _add(plot, "line", "interval", x1=x(it.low or 0), x2=x(it.high or 0), y1=y, y2=y)
        _add(plot, "circle", "mark", cx=x(it.value), cy=y, r=4.5)
    for tick in (least, (least + most) / 2 if even is None else even, most):
        _add(plot, "text", "tick", x=x(tick), y=bottom + 16).text = f"{tick:.0%}"
    return figure


def histogram(title: str, by_value: Mapping[int, float]) -> Element:
    least, most = min(by_value), max(by_value)
    step = (most - least) // _BARS + 1  # whole, so that every bar covers as many values
    bars: defaultdict[int, float] = defaultdict(float)
    for value, share in by_value.items():
        bars[(value - least) // step] += share
    count, tallest = max(bars) + 1, max(bars.values())
    width, bottom = (_WIDTH - 2 * _EDGE) / count, _BAR_HEIGHT + 18
    figure, plot = _figure(title, bottom)
    _add(plot, "text", "row", x=_EDGE, y=12).text = f"The tallest bar is {tallest:.0%}"
    for place, share in bars.items():
        height, first = _BAR_HEIGHT * share / tallest, least + place * step
        left = _EDGE + place * width
        bar = _add(plot, "rect", "mark", x=left, y=bottom - height, width=width - 1, height=height)
        values = f"{first:,}" if step == 1 else f"{first:,} to {first + step - 1:,}"
        SubElement(bar, "title").text = f"{values}: {share:.1%}"
    for place in range(0, count, count // 6 + 1):
        middle = _EDGE + (place + 0.5 / step) * width
        _add(plot, "text", "tick", x=middle, y=bottom + 16).text = f"{least + place * step:,}"
    return figure


def _figure(title: str, bottom: int) -> tuple[Element, Element]:
    figure = Element("figure")
    SubElement(figure, "figcaption").text = title
    described = {"viewBox": f"0 0 {_WIDTH} {bottom + 22}", "role": "img", "aria-label": title}
    plot = SubElement(figure, "svg", described)
    _add(plot, "line", "axis", x1=_EDGE, x2=_WIDTH - _EDGE, y1=bottom, y2=bottom)
    return figure, plot


def _add(plot: Element, tag: str, style: str, **places: float) -> Element:
    return SubElement(plot, tag, {"class": style, **{k: f"{v:.1f}" for k, v in places.items()}})
