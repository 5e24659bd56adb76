# SPDX-License-Identifier: GPL-2.0-only
"""How loaded the links were."""

from pathlib import Path
from typing import Iterator, Optional

import numpy as np
import pandas as pd

from reporting.content import Item, Note, Table
from reporting.drawing import Chart, Renderer, get_style, set_logarithmic
from reporting.results import Run
from reporting.sampling import NoFigure, read_samples
from reporting.topology import draw_topology
from text_files import Cell

PORTS_LISTED = 10


def measure_ports(run: Run) -> pd.DataFrame:
    """Return the mean utilization over the run of each port that sent, the busiest first."""
    rows, _ = read_samples(run, "links", "node", "port", "peer", "utilization")
    start, end = run.span_ns
    if end <= start:
        raise NoFigure("left out, as no flow started.")
    rows.utilization *= rows.span_ns / (end - start)
    ports = rows.groupby(["node", "port", "peer"]).utilization.sum().reset_index()
    ports = ports.astype({"node": int, "port": int, "peer": int})
    return ports.sort_values("utilization", ascending=False, kind="stable")


def draw_ranking(measured: dict[Run, pd.DataFrame], renderer: Renderer) -> Iterator[Item]:
    chart = Chart(1, 1, 2.3)
    rows: list[list[Cell]] = [["run", "node", "port", "peer", "utilization"]]
    for run, ports in measured.items():
        chart.axes[0].step(np.arange(1, len(ports) + 2), 100 * np.append(ports.utilization, 0),
                           where="post", **get_style(run.number))
        rows += [[run.name, *port] for port in ports.head(PORTS_LISTED).itertuples(index=False)]
    chart.axes[0].set(xlabel="Ports that sent, the busiest first", ylabel="Mean utilization (%)",
                      ylim=(0, None))
    set_logarithmic(chart.axes[0], "x")
    chart.add_legend({run.number: run.label for run in measured})
    yield renderer.render(chart, "load", "The load on each port, as a mean from the start of the "
                          "first flow to the end of the run.")
    yield Table("load", "The busiest ports", rows, True)


def describe_links(runs: list[Run], renderer: Renderer, details: int,
                   topo: Optional[Path]) -> Iterator[Item]:
    measured = {}
    for place, run in enumerate(runs):
        try:
            measured[run] = measure_ports(run)
            if place < details:
                yield from draw_topology(run, measured[run], renderer, topo)
        except NoFigure as reason:
            yield Note(str(reason), [run.name])
    if measured:
        yield from draw_ranking(measured, renderer)
