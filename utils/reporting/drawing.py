# SPDX-License-Identifier: GPL-2.0-only
"""The style of the figures, and their conversion to files."""

import io
import textwrap
from dataclasses import dataclass
from typing import Any, Callable

import matplotlib
from matplotlib import ticker
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from line_chart import literal
from reporting.content import Picture
from text_files import printable

WIDTH_INCHES = 7  # both columns of a paper
LEGEND_LETTERS = 110  # that fit across it
# Okabe and Ito's, which readers with colour blindness can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
DASHES = ("-", "--", "-.", ":")
MARKERS = "os^DvxP"
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}

matplotlib.rcdefaults()
matplotlib.rcParams.update({
    "axes.formatter.useoffset": False,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 9,
    "font.size": 8,
    "grid.alpha": 0.3,
    "legend.frameon": False,
    "lines.linewidth": 1.2,
    "lines.markersize": 3,
    "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
    "savefig.dpi": 200,
    "svg.hashsalt": "rdma",
})


def get_style(number: int) -> dict[str, Any]:
    return {
        "color": COLOURS[(number - 1) % len(COLOURS)],
        "linestyle": DASHES[(number - 1) % len(DASHES)],
    }


def get_marked_style(number: int) -> dict[str, Any]:
    """For a line of few points."""
    return {**get_style(number), "marker": MARKERS[(number - 1) % len(MARKERS)], "markersize": 4}


def get_point_style(number: int) -> dict[str, Any]:
    return {**get_marked_style(number), "linestyle": "none"}


def as_label(text: str) -> str:
    # A legend hides a label that starts with an underscore, so a zero-width space goes first.
    return "\u200b" * text.startswith("_") + literal(textwrap.fill(printable(text), 90))


def set_logarithmic(axes: Any, which: str, unit: str = "") -> None:
    """Call this after plotting. With a unit, ticks read as in 10 kB."""
    axes.set(**{f"{which}scale": "log"})
    axis = getattr(axes, f"{which}axis")
    low, high = axis.get_view_interval()
    if high < 4 * low:
        axis.set_major_locator(ticker.MaxNLocator(4))
    elif high < 100 * low:
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
    elif high < 10000 * low:
        axis.set_major_locator(ticker.LogLocator(numticks=8))
    axis.set_minor_locator(ticker.NullLocator())
    axis.set_major_formatter(ticker.EngFormatter(unit) if unit else "{x:g}")


class Chart:
    def __init__(self, rows: int, columns: int, height: float, **options: Any) -> None:
        self.figure = Figure(figsize=(WIDTH_INCHES, height))
        FigureCanvasAgg(self.figure)
        self.axes = list(self.figure.subplots(rows, columns, squeeze=False, **options).flat)

    def set_title(self, title: str) -> None:
        self.axes[0].set_title(as_label(title))

    def add_legend(self, labels: dict[int, str],
                   style: Callable[[int], dict[str, Any]] = get_style) -> None:
        """Above the panels, where it hides no data. The keys are those given to style."""
        lines = [Line2D([], [], **style(number)) for number in labels]
        widths = [len(label) + 8 for label in labels.values()]
        columns = len(widths) if sum(widths) <= LEGEND_LETTERS else LEGEND_LETTERS // max(widths)
        self.figure.legend(lines, list(map(as_label, labels.values())), ncol=max(columns, 1),
                           loc="lower center", bbox_to_anchor=(0.5, 0.98), handlelength=3)


@dataclass
class Renderer:
    format: str

    def render(self, chart: Chart, name: str, caption: str = "") -> Picture:
        """Give SVG for the page, and the format that the user chose."""
        chart.figure.tight_layout()
        box = chart.figure.get_tightbbox(chart.figure.canvas.get_renderer()).padded(0.05)
        formats = {}
        for suffix in sorted({"svg", self.format}):
            content = io.BytesIO()
            chart.figure.savefig(content, format=suffix, bbox_inches=box, metadata=UNDATED[suffix])
            formats[suffix] = content.getvalue()
        return Picture(name, caption, formats)
