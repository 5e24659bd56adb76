# SPDX-License-Identifier: GPL-2.0-only
"""The figure of where and when PFC paused ports."""

from typing import Iterator

import numpy as np
import pandas as pd

from reporting.content import Item, Note, Table
from reporting.drawing import Chart, Renderer, get_style
from reporting.results import Array, Run
from reporting.sampling import Curve, NoFigure, group_top, name_queue, read_series
from text_files import Cell

PORTS_SHOWN = 24
STEPS = 400


def count_paused(pauses: pd.DataFrame, edges_ns: Array) -> Array:
    """Return the mean number of these pauses in force between each edge and the next."""

    def sum_time_since(events: pd.Series) -> Array:
        ordered = np.sort(events) - edges_ns[0]
        edges = edges_ns - edges_ns[0]
        past = np.searchsorted(ordered, edges)
        return np.array(past * edges - np.append(0, np.cumsum(ordered))[past])

    paused = sum_time_since(pauses.start_ns) - sum_time_since(pauses.end_ns)
    return np.array((np.diff(paused) / np.diff(edges_ns)).round(6))


def draw_pauses(run: Run, renderer: Renderer) -> Iterator[Item]:
    pauses = read_series(run, "pauses", "node", "port", "priority", "start_ns", "end_ns")
    if pauses.empty:
        yield Note("no port was paused.", [run.name])
        return
    pauses["length_ns"] = pauses.end_ns - pauses.start_ns
    totals = pauses.groupby(["node", "port", "priority"]).length_ns.sum()
    shown = dict(group_top(pauses, totals, PORTS_SHOWN))
    edges = np.linspace(pauses.start_ns.min(), pauses.end_ns.max() + 0.001, STEPS + 1)

    heights = [1, 0.3 + 0.12 * len(shown)]
    chart = Chart(2, 1, sum(heights) + 0.9, sharex=True, gridspec_kw={"height_ratios": heights})
    when, where = chart.axes
    Curve(edges, count_paused(pauses, edges)).draw(when, color=get_style(run.number)["color"])
    when.set(ylabel="Ports paused", ylim=(0, None))
    shares = np.array([100 * count_paused(own, edges) for own in shown.values()])
    shares[shares == 0] = np.nan
    image = where.imshow(shares, cmap="viridis_r", vmin=0, vmax=100, aspect="auto",
                         interpolation="nearest",
                         extent=(edges[0] / 1e6, edges[-1] / 1e6, len(shown) - 0.5, -0.5))
    where.set_yticks(range(len(shown)), [name_queue(key) for key in shown], fontsize=6.5)
    where.set_xlabel("Time (ms)")
    where.grid(False)
    for row in range(1, len(shown)):
        where.axhline(row - 0.5, color="white", linewidth=0.6)
    chart.figure.colorbar(image, cax=where.inset_axes([1.02, 0, 0.02, 1]), label="Paused (%)")
    chart.set_title(run.label)
    yield renderer.render(
        chart, f"pauses-{run.number}",
        f"{run.name}: from the first pause to the last, how many ports could not send, and those "
        f"paused longest ({len(shown)} of {len(totals):,}). Each priority counts apart.")
    rows: list[list[Cell]] = [["node", "port", "priority", "pauses", "paused_us"]]
    rows += [[*map(int, key), len(own), float(totals[key]) / 1000] for key, own in shown.items()]
    yield Table(f"pauses-{run.number}", f"{run.name}: the ports paused longest", rows, True)


def describe_pauses(runs: list[Run], renderer: Renderer, details: int) -> Iterator[Item]:
    for run in runs[:details]:
        try:
            yield from draw_pauses(run, renderer)
        except NoFigure as reason:
            yield Note(str(reason), [run.name])
