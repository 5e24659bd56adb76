# SPDX-License-Identifier: GPL-2.0-only
"""Figures of queues and rates over time."""

from typing import Callable, Iterator, Optional

from reporting.content import Item, Note
from reporting.drawing import COLOURS, Chart, Renderer, get_style
from reporting.results import Run
from reporting.sampling import Curve, NoFigure, Timeline, group_top, name_queue, read_samples

QUEUES_SHOWN = 4
FLOWS_SHOWN = len(COLOURS)

# The curve that stands for the whole run, and the run's own figure if it is to have one.
Traced = tuple[Curve, Optional[Item]]


def finish_time_chart(chart: Chart, *quantities: str) -> None:
    for axes, quantity in zip(chart.axes, quantities):
        axes.set(ylabel=quantity, ylim=(0, None), xlim=axes.dataLim.intervalx)
    chart.axes[-1].set_xlabel("Time (ms)")


def trace_queues(run: Run, renderer: Optional[Renderer]) -> Traced:
    rows, interval = read_samples(run, "queues", "node", "port", "priority", "queue_bytes")
    rows["kB"] = rows.queue_bytes / 1000
    timeline = Timeline(run, rows, interval)
    deepest = timeline.get_levels(rows, "kB", "max")
    if not renderer:
        return deepest, None
    peaks = rows.groupby(["node", "port", "priority"]).kB.max()
    chart = Chart(1, 1, 2.3)
    labels = {}
    for number, (key, own) in enumerate(group_top(rows, peaks, QUEUES_SHOWN), 1):
        timeline.get_levels(own, "kB", "max").draw(chart.axes[0], **get_style(number))
        labels[number] = name_queue(key)
    finish_time_chart(chart, "Queue (kB)")
    chart.set_title(run.label)
    chart.add_legend(labels)
    return deepest, renderer.render(
        chart, f"queues-{run.number}",
        f"{run.name}: the deepest egress queues ({len(labels)} of {len(peaks):,} seen in use).")


def trace_rates(run: Run, renderer: Optional[Renderer]) -> Traced:
    rows, interval = read_samples(run, "rates", "flow", "rate_gbps", "goodput_gbps")
    timeline = Timeline(run, rows, interval)
    total = timeline.get_throughput(rows, "goodput_gbps")
    if not renderer:
        return total, None
    delivered = (rows.goodput_gbps * rows.span_ns).groupby(rows.flow).sum()
    chart = Chart(2, 1, 3.6, sharex=True)
    labels = {}
    for number, (flow, own) in enumerate(group_top(rows, delivered, FLOWS_SHOWN), 1):
        style = {**get_style(number), "linewidth": 0.8}
        timeline.get_levels(own, "rate_gbps", "mean").draw(chart.axes[0], **style)
        timeline.get_throughput(own, "goodput_gbps").draw(chart.axes[1], **style)
        ends = run.flows.iloc[int(flow)]
        labels[number] = f"flow {flow:.0f}: {ends.src:.0f} \u2192 {ends.dst:.0f}"
    finish_time_chart(chart, "Rate set (Gb/s)", "Goodput (Gb/s)")
    chart.set_title(run.label)
    chart.add_legend(labels)
    return total, renderer.render(
        chart, f"rates-{run.number}",
        f"{run.name}: the flows that delivered most ({len(labels)} of {len(delivered):,}).")


def compare(runs: list[Run], renderer: Renderer, details: int,
            trace: Callable[[Run, Optional[Renderer]], Traced],
            name: str, quantity: str, caption: str) -> Iterator[Item]:
    """Yield one figure with a curve for each run, and then the first runs' own figures."""
    traced: dict[Run, Traced] = {}
    for place, run in enumerate(runs):
        try:
            traced[run] = trace(run, renderer if place < details else None)
        except NoFigure as reason:
            yield Note(str(reason), [run.name])
    if traced:
        chart = Chart(1, 1, 2.3)
        for run, (curve, _) in traced.items():
            curve.draw(chart.axes[0], **get_style(run.number))
        finish_time_chart(chart, quantity)
        chart.add_legend({run.number: run.label for run in traced})
        yield renderer.render(chart, name, caption)
    yield from (own for _, own in traced.values() if own)


def describe_queues(runs: list[Run], renderer: Renderer, details: int) -> Iterator[Item]:
    return compare(runs, renderer, details, trace_queues, "queues", "Deepest queue (kB)",
                   "The deepest egress queue in the fabric, at each time.")


def describe_rates(runs: list[Run], renderer: Renderer, details: int) -> Iterator[Item]:
    return compare(runs, renderer, details, trace_rates, "rates", "Total goodput (Gb/s)",
                   "The payload acknowledged, over all flows.")
