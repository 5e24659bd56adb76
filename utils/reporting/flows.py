# SPDX-License-Identifier: GPL-2.0-only
"""Figures of the flows: slowdown by size, and the distribution of completion times."""

from typing import Iterator, Optional

import numpy as np
import pandas as pd

from reporting.content import Item, Note, Table
from reporting.drawing import Chart, Renderer, get_style, set_logarithmic
from reporting.results import Array, Run
from text_files import Cell

PERCENTILES = {50: "Median", 95: "95th percentile", 99: "99th percentile"}
MIN_BINS = 8
MAX_BINS = 20
FLOWS_PER_BIN = 100  # With fewer, the 99th percentile is only the maximum.
CURVE_POINTS = 400


def get_percentile(ordered: Array, percent: int) -> Optional[float]:
    """By nearest rank, as in summary.json."""
    return float(ordered[-(-len(ordered) * percent // 100) - 1]) if len(ordered) else None


def choose_bins(runs: list[Run]) -> list[Array]:
    """Divide the sizes of all runs' flows into bins of about equal count."""
    sizes = np.sort(np.concatenate([run.flows.bytes for run in runs]))
    tops = np.unique(sizes)
    if len(tops) > MAX_BINS:
        count = min(max(len(sizes) // len(runs) // FLOWS_PER_BIN, MIN_BINS), MAX_BINS)
        tops = np.unique(sizes[np.arange(1, count + 1) * len(sizes) // count - 1])
    return np.split(sizes, np.searchsorted(sizes, tops[:-1], side="right"))


def tabulate_slowdown(run: Run, bins: list[Array]) -> Iterator[list[Cell]]:
    for sizes in bins:
        slowdowns = run.flows.slowdown[run.flows.bytes.between(sizes[0], sizes[-1])]
        ordered = np.sort(slowdowns.dropna())
        if len(slowdowns):
            yield [run.name, int(sizes[0]), int(sizes[(len(sizes) - 1) // 2]), int(sizes[-1]),
                   len(slowdowns), len(slowdowns) - len(ordered),
                   *(get_percentile(ordered, percent) for percent in PERCENTILES)]


def draw_slowdown(runs: list[Run], renderer: Renderer) -> Iterator[Item]:
    header = ["run", "min_bytes", "median_bytes", "max_bytes", "flows", "unfinished"]
    header += [f"slowdown_p{percent}" for percent in PERCENTILES]
    bins = choose_bins(runs)
    tables = [list(tabulate_slowdown(run, bins)) for run in runs]
    unfinished = any(run.unfinished for run in runs)
    chart = Chart(2, 2, 4.2, sharex=True) if unfinished else Chart(1, 3, 2.3, sharex=True)
    for run, rows in zip(runs, tables):
        table = pd.DataFrame(rows, columns=header)
        curves = [table[f"slowdown_p{percent}"].astype(float) for percent in PERCENTILES]
        for axes, curve in zip(chart.axes, [*curves, 100 * table.unfinished / table.flows]):
            axes.plot(table.median_bytes.clip(lower=1), curve, marker="o", **get_style(run.number))
    highest = max(axes.dataLim.y1 for axes in chart.axes[:len(PERCENTILES)])
    for axes, title in zip(chart.axes, PERCENTILES.values()):
        axes.set(title=title, ylabel="Slowdown", ylim=(0.95, 1.2 * highest))
        set_logarithmic(axes, "y")
    if unfinished:
        chart.axes[-1].set(title="Left out as unfinished", ylabel="Flows (%)", ylim=(-3, 103))
    set_logarithmic(chart.axes[0], "x", "B")
    if len(bins) == 1:
        size = max(bins[0][0], 1)
        chart.axes[0].set(xticks=[size], xlim=(size / 2, size * 2))
    for axes in chart.axes[2 * unfinished:]:
        axes.set_xlabel("Flow size")
    chart.add_legend({run.number: run.label for run in runs})
    yield renderer.render(
        chart, "slowdown", "Slowdown of the completed flows, by size. A point stands at the "
        "median size of its bin, and all runs have the same bins.")
    yield Table("slowdown", "The bins", [header, *(row for rows in tables for row in rows)], True)


def choose_ranks(count: int) -> Array:
    """Return enough ranks, from 1, to draw both the body of a distribution and its tail."""
    body = np.linspace(1, count, CURVE_POINTS)
    tail = count + 1 - np.geomspace(1, count, CURVE_POINTS)
    return np.union1d(body.round(), tail.round()).astype(int)


def draw_completion_times(runs: list[Run], renderer: Renderer) -> Item:
    chart = Chart(1, 2, 2.5, sharex=True)
    body, tail = chart.axes
    for run in runs:
        seconds = np.sort(run.flows.fct_ns.dropna()) / 1e9
        if len(seconds):
            ranks = choose_ranks(len(seconds))
            times = seconds[np.append(1, ranks) - 1]
            done = np.append(0, ranks) / len(run.flows)
            body.step(times, done, where="post", **get_style(run.number))
            tail.step(times, 1 - done, where="post", **get_style(run.number))
    body.set(xlabel="Flow completion time", ylabel="Share of flows completed", ylim=(0, 1.02))
    tail.set(xlabel="Flow completion time", ylabel="Share of flows not completed",
             ylim=(0.5 / max(len(run.flows) for run in runs), 1.2))
    set_logarithmic(body, "x", "s")
    set_logarithmic(tail, "y")
    chart.add_legend({run.number: run.label for run in runs})
    return renderer.render(
        chart, "fct", "The distribution of completion times, and its tail. Shares are of all "
        "flows, so the curve of a run with unfinished flows stops short.")


def describe_flows(runs: list[Run], renderer: Renderer) -> Iterator[Item]:
    empty = [run for run in runs if not run.flows.fct_ns.count()]
    for run in empty:
        yield Note("no flow completed, so there is no slowdown or FCT curve.", [run.name], True)
    if len(empty) < len(runs):
        yield from draw_slowdown(runs, renderer)
        yield draw_completion_times(runs, renderer)
