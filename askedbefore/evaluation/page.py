"""A report as one self-contained HTML page."""

import base64
import io
import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import cycle
from typing import Any

import jinja2
import leather

from askedbefore.evaluation.display import Plot, grid, heading

_PALETTE = """#1f77b4 #ff7f0e #2ca02c #d62728 #9467bd #8c564b #e377c2 #7f7f7f #bcbd22 #17becf
    #393b79 #637939 #8c6d31 #843c39 #7b4173""".split()
# One system's measures share its colour, and differ in their dashes. The legend shows only colours.
_DASHES = [("", "none"), (" (dashed)", "7 4"), (" (dotted)", "2 3")]

Points = Sequence[tuple[float, float]]


def _colours(plots: Sequence[Plot]) -> dict[str, str]:
    names = (name for plot in plots for name in ([plot.system] if plot.system else plot.series))
    return dict(zip(dict.fromkeys(names), cycle(_PALETTE)))


def _outline(bins: Points) -> Points:
    """Of a histogram, from each bin's left edge and its height."""
    width = bins[1][0] - bins[0][0]
    return [(left + along, height) for left, height in bins for along in (0, width)]


def _span(values: Sequence[Decimal]) -> tuple[Decimal, Decimal]:
    """In whole tenths, and never empty: the library can tick no other."""
    high = max(1, math.ceil(10 * max(values)))
    return Decimal(min(high - 1, math.floor(10 * min(values)))) / 10, Decimal(high) / 10


def _chart(plot: Plot, colours: Mapping[str, str]) -> leather.Chart:
    has_a_legend = len(plot.series) > 1 or plot.kind == "diagonal"
    chart = leather.Chart(plot.title if has_a_legend else f"{plot.title}: {', '.join(plot.series)}")
    drawn: list[tuple[Decimal, Decimal]] = []

    def draw(points: Points, name: str, colour: str, dashes: str) -> None:
        exact = [(Decimal(f"{x:.4f}"), Decimal(f"{y:.4f}")) for x, y in points]
        if len(set(exact)) > 1:
            chart.add_line(exact, name=name, stroke_color=colour, stroke_dasharray=dashes)
        else:
            chart.add_dots(exact, name=name, fill_color=colour, radius=5)
        drawn.extend(exact)

    for number, (name, (x, y)) in enumerate(plot.series.items()):
        label, variant = (f"{plot.system}: {name}", number) if plot.system else (name, 0)
        points = list(zip(map(float, x), map(float, y), strict=True))
        named, dashes = _DASHES[variant % len(_DASHES)]
        line = _outline(points) if plot.kind == "bars" else points
        draw(line, label + named, colours[plot.system or name], dashes)
    if plot.kind == "diagonal":
        draw([(0, 0), (1, 1)], "perfect", "black", "2")
    chart.add_x_scale(*_span([x for x, _ in drawn]))
    chart.add_y_scale(*_span([y for _, y in drawn]))
    chart.add_x_axis(name=plot.x_label)
    chart.add_y_axis(name=plot.y_label)
    return chart


def _image(plot: Plot, colours: Mapping[str, str]) -> str:
    _chart(plot, colours).to_svg(svg := io.StringIO(), width=620, height=440)
    image = svg.getvalue().replace('font-family="Monaco"', 'font-family="sans-serif"')
    return f"data:image/svg+xml;base64,{base64.b64encode(image.encode()).decode()}"


def render(report: Any) -> str:
    colours = _colours(report.plots)
    images = [(plot, _image(plot, colours)) for plot in report.plots]
    pages = jinja2.Environment(loader=jinja2.PackageLoader("askedbefore", "data"), autoescape=True)
    page = pages.get_template("report.html")
    return page.render(report=report, images=images, grid=grid, heading=heading)
