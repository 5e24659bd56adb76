# SPDX-License-Identifier: GPL-2.0-only
"""The figure of a fabric with its links coloured by load."""

import subprocess
import tempfile
from pathlib import Path
from typing import Iterator, Optional

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection

from command_line import find_program
from reporting.content import Item, Note
from reporting.drawing import Chart, Renderer, WIDTH_INCHES
from reporting.layout import Layout, place_nodes
from reporting.results import Run
from reporting.sampling import NoFigure

MAX_LINKS = 2500  # More would hide each other.
MAX_NUMBERED_NODES = 100
EXPORT_SECONDS = 20

Loads = dict[tuple[int, int], float]


def export_graph(spec: str, program: Path) -> nx.Graph:
    with tempfile.TemporaryDirectory(prefix="rdma-report-") as work:
        path = Path(work, "topology.graphml")
        try:
            result = subprocess.run([str(program), f"--topology={spec}", f"--graphml={path}"],
                                    capture_output=True, timeout=EXPORT_SECONDS)
        except subprocess.TimeoutExpired:
            raise NoFigure(f"rdma-topo took over {EXPORT_SECONDS} s") from None
        if result.returncode:
            raise NoFigure(result.stderr.decode(errors="replace").strip())
        return nx.read_graphml(path, node_type=int)


def find_graph(run: Run, loads: Loads, program: Path) -> tuple[nx.Graph, list[int], list[Item]]:
    """Return the graph, its hosts, and a note if it is not the whole of the fabric."""
    try:
        graph = export_graph(run.config.get("topology", ""), program)
        if not all(graph.has_edge(a, b) or graph.has_edge(b, a) for a, b in loads):
            raise NoFigure("it has changed since the run")
        return graph, [node for node, kind in graph.nodes(data="kind") if kind == "host"], []
    except NoFigure as reason:
        graph = nx.DiGraph(list(loads))
        ends = set(run.flows.src.unique()) | set(run.flows.dst.unique())
        note = f"idle links are not drawn, as the topology cannot be rebuilt: {reason}"
        return graph, [node for node in graph if node in ends], [Note(note, [run.name])]


def trace_half(layout: Layout, sender: int, peer: int) -> list[tuple[float, float]]:
    """Return the half of a link that is next to its sender."""
    start, end = layout.places[sender], layout.places[peer]
    # A longer link bends further, but never half way to the next row.
    bulge = 2j * layout.curved * (end - start) / (abs(end - start) + 5)
    bulge *= 1 if sender < peer else -1
    shares = np.linspace(0, 0.5, 6 if layout.curved else 2)
    points = start + shares * (end - start) + shares * (1 - shares) * bulge
    return list(zip(points.real, points.imag))


def draw_graph(graph: nx.Graph, hosts: set[int], layout: Layout, loads: Loads) -> Chart:
    chart = Chart(1, 1, WIDTH_INCHES * layout.aspect)
    axes = chart.axes[0]
    halves = [(a, b) for a in graph for b in graph[a]]
    idle = [half for half in halves if not loads.get(half)]
    busy = sorted((half for half in halves if loads.get(half)), key=loads.__getitem__)
    width = float(np.clip(150 / len(halves) ** 0.75, 0.25, 2.5))
    percents = np.array([100 * loads[half] for half in busy])
    # The busiest are on top, and stay thick however many links there are.
    widths = np.maximum(width, 1.2 * (percents / percents.max(initial=0)) ** 2)
    axes.add_collection(LineCollection([trace_half(layout, *half) for half in idle],
                                       colors="0.8", linewidths=width / 2))
    lines = LineCollection([trace_half(layout, *half) for half in busy], cmap="viridis_r",
                           array=percents, linewidths=widths)
    lines.set_clim(0, None)
    axes.add_collection(lines)
    numbered = len(graph) <= MAX_NUMBERED_NODES and len(hosts) <= MAX_NUMBERED_NODES / 2
    for nodes, marker in ((set(graph) & hosts, "o"), (set(graph) - hosts, "s")):
        places = np.array([layout.places[node] for node in nodes], dtype=complex)
        axes.scatter(places.real, places.imag, s=90 if numbered else 1500 / len(graph), zorder=3,
                     marker=marker, facecolor="white", edgecolor="0.3", linewidth=0.5)
    for node in graph if numbered else ():
        at = layout.places[node]
        axes.text(at.real, at.imag, node, fontsize=5.5, ha="center", va="center_baseline")
    axes.set_axis_off()
    chart.figure.colorbar(lines, ax=axes, label="Mean utilization (%)", fraction=0.03, pad=0.01)
    return chart


def draw_topology(run: Run, ports: pd.DataFrame, renderer: Renderer,
                  topo: Optional[Path]) -> Iterator[Item]:
    def refuse(links: str) -> NoFigure:
        return NoFigure(f"the topology is left out, as {links} links are too many to tell apart "
                        f"(the most is {MAX_LINKS:,}). Its loads are in the curve and the table.")

    loads: Loads = ports.groupby(["node", "peer"]).utilization.max().to_dict()
    if len(loads) > 4 * MAX_LINKS:
        raise refuse(f"{len(loads) // 2:,} or more")
    exported, hosts, notes = find_graph(run, loads, topo or find_program("rdma-topo"))
    shown = graph = nx.Graph(exported)
    caption = (
        f"{run.name}: each half of a link has the load sent from the node at that end, and is "
        "grey if idle. Of parallel links, the busiest is shown. Switches are squares."
    )
    if graph.size() > MAX_LINKS and len(hosts) < len(graph):
        caption += " Hosts and their links are too many to draw."
        shown = graph.subgraph(set(graph) - set(hosts))
    if not 0 < shown.size() <= MAX_LINKS:
        raise refuse(f"{graph.size():,}")
    chart = draw_graph(shown, set(hosts), place_nodes(graph, hosts), loads)
    chart.set_title(run.label)
    yield from notes
    yield renderer.render(chart, f"topology-{run.number}", caption)
