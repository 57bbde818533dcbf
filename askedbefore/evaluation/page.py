"""A report as one self-contained HTML page."""

import base64
import io

import jinja2
import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from askedbefore.evaluation.report import Plot, Report, cell, heading


def _image(plot: Plot) -> str:
    figure = Figure(figsize=(5.6, 3.8), layout="constrained")
    axes = figure.add_subplot(title=plot.title, xlabel=plot.x_label, ylabel=plot.y_label)
    for number, (name, (x, y)) in enumerate(plot.series.items()):
        if plot.kind == "bars":
            width = 0.9 * (x[1] - x[0]) / len(plot.series)
            axes.bar(np.array(x) + number * width, y, width, align="edge", label=name)
        else:
            axes.plot(x, y, marker="o" if len(x) < 15 else "", label=name)
    if plot.kind == "diagonal":
        axes.plot([0, 1], [0, 1], ":", color="grey", label="perfect")
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small")
    with rc_context({"svg.hashsalt": "askedbefore"}):
        figure.savefig(svg := io.BytesIO(), format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"


def render(report: Report) -> str:
    pages = jinja2.Environment(loader=jinja2.PackageLoader("askedbefore", "data"), autoescape=True)
    page = pages.get_template("report.html")
    return page.render(report=report, cell=cell, heading=heading, image=_image)
