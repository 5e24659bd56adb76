# SPDX-License-Identifier: GPL-2.0-only
"""Turn the sparse rows of a time series into curves of a size that can be drawn."""

from dataclasses import dataclass
from typing import Any, Iterator

import numpy as np
import pandas as pd

from reporting.results import Array, Run

MAX_STEPS = 1000
MIN_SAMPLES = 3


class NoFigure(Exception):
    """A run lacks what a figure needs. The message says why."""


def read_series(run: Run, series: str, *columns: str) -> pd.DataFrame:
    if not run.has(series):
        raise NoFigure(f"left out, as there is no {series}.csv. Add --series={series} to rdma-sim.")
    return run.read(series, *columns)


def read_samples(run: Run, series: str, *columns: str) -> tuple[pd.DataFrame, float]:
    """Return the rows, each with the span_ns that ends at its time, and the interval in ns."""
    rows = read_series(run, series, "time_ns", *columns)
    times = (rows.time_ns.to_numpy() * 1000).round().astype(np.int64)
    distinct = pd.unique(times)
    if not len(distinct):
        raise NoFigure(f"left out, as every sample of its {series} was zero.")
    # The interval shows only where one thing is sampled twice. An idle port gets a row of zero,
    # but a short flow may have a single row.
    if len(distinct) < MIN_SAMPLES or ("flow" in rows and rows.flow.is_unique):
        raise NoFigure(f"left out, as {series}.csv has too few samples. Give a shorter --interval.")
    # All samples but the last fall on multiples of the interval.
    interval = int(np.gcd.reduce(distinct[:-1]))
    rows["span_ns"] = ((times - 1) % interval + 1) / 1000
    return rows, interval / 1000


@dataclass
class Curve:
    edges_ns: Array
    values: Array

    def draw(self, axes: Any, **style: Any) -> None:
        axes.plot(self.edges_ns / 1e6, np.append(self.values[0], self.values),
                  drawstyle="steps-pre", **style)


class Timeline:
    """Steps of a whole number of intervals each."""

    def __init__(self, run: Run, rows: pd.DataFrame, interval_ns: float) -> None:
        start = min(run.span_ns[0], rows.time_ns.iloc[0] - rows.span_ns.iloc[0])
        start = start // interval_ns * interval_ns
        end = max(run.span_ns[1], rows.time_ns.iloc[-1])
        step = np.ceil((end - start) / interval_ns / MAX_STEPS) * interval_ns
        # A time in ns is exact only to the picosecond.
        self.edges_ns = np.append(np.arange(start, end - 0.0005, step), end)

    def locate(self, rows: pd.DataFrame) -> Array:
        middles = (rows.time_ns - rows.span_ns / 2).to_numpy()
        return np.array(np.searchsorted(self.edges_ns, middles) - 1)

    def get_levels(self, rows: pd.DataFrame, column: str, statistic: str) -> Curve:
        """For a state, which holds while a still fabric has no rows. Of rows, the top counts."""
        samples = rows.groupby("time_ns", as_index=False)[["span_ns", column]].max()
        groups = samples[column].groupby(self.locate(samples))
        steps = range(len(self.edges_ns) - 1)
        held = groups.last().reindex(steps).ffill().fillna(0)
        return Curve(self.edges_ns, groups.agg(statistic).reindex(steps).fillna(held).to_numpy())

    def get_throughput(self, rows: pd.DataFrame, column: str) -> Curve:
        """For a mean over the interval, which is zero if there is no row. Rows add up."""
        sums = np.bincount(self.locate(rows), rows[column] * rows.span_ns, len(self.edges_ns) - 1)
        return Curve(self.edges_ns, sums / np.diff(self.edges_ns))


def group_top(rows: pd.DataFrame, scores: pd.Series, count: int) -> Iterator[tuple[Any, Any]]:
    """Yield the keys of the highest scores, each with its rows. The keys are columns' values."""
    keys = rows[list(scores.index.names)].to_numpy()
    for key in scores.nlargest(count).index:
        yield key, rows[(keys == key).all(axis=1)]


def name_queue(key: tuple[float, float, float]) -> str:
    return "node {:.0f} port {:.0f} priority {:.0f}".format(*key)
