# SPDX-License-Identifier: GPL-2.0-only
"""The binomial graph's properties, and its broadcasts under failures: doc/overlay.rst."""

import math
import random
from statistics import fmean
from typing import Iterator

from reporting.drawing import Chart, Renderer, get_marked_style, set_logarithmic
from reproducing.runner import Row, Runner
from reproducing.tables import CODE, COUNT, Column, Product, Sheet
from text_files import Cell

FAMILIES = {1: "Binomial graph", 2: "Hypercube", 3: "Two-dimensional torus"}
PROPERTIES = {"degree": "Degree", "diameter": "Diameter", "mean_distance": "Mean distance",
              "cost_factor": "Cost factor", "traffic_density": "Traffic density",
              "fault_diameter": "Fault diameter"}
BOUNDS = {"exact": "", "lower bound": "\u2265 ", "upper bound": "\u2264 ", "sampled": "about "}
PLACEMENTS = {1: "At random", 2: "Among the source's neighbours"}
SEEDS = 20


def name_topologies(nodes: int) -> dict[int, str]:
    """Return the SPEC of each family that has this size."""
    specs = {1: f"bmg:n={nodes}"}
    bits = nodes.bit_length() - 1
    if nodes == 4 ** (bits // 2):
        specs |= {2: f"hypercube:n={bits}", 3: f"torus:k={math.isqrt(nodes)},n=2"}
    return specs


def format_figure(value: Cell) -> str:
    return f"{value:.3f}" if isinstance(value, float) else str(value)


def measure_graphs(runner: Runner, renderer: Renderer, quick: bool) -> Iterator[Product]:
    sizes = (12, 16, 64) if quick else (12, 16, 64, 100, 256, 1000, 1024, 4096)
    specs = {(nodes, family): spec
             for nodes in sizes for family, spec in name_topologies(nodes).items()}
    graphs = runner.run("graphs", "rdma-topo",
                        {case: [f"--topology={spec}"] for case, spec in specs.items()})
    trees = runner.run("trees", "rdma-schedule", {
        (nodes, 1): [f"--topology=bmg:n={nodes}", "--collective=oab", "--brief"]
        for nodes in sizes})
    figures = {case: result.read_json() for case, result in graphs.items()}

    chart = Chart(2, 3, 3.9, sharex=True)
    for axes, (key, title) in zip(chart.axes, PROPERTIES.items()):
        for family in FAMILIES:
            own = [nodes for nodes in sizes if (nodes, family) in figures]
            axes.plot(own, [figures[nodes, family][key] for nodes in own],
                      **get_marked_style(family))
        axes.set_title(title)
        set_logarithmic(axes, "y")
    set_logarithmic(chart.axes[0], "x")
    chart.axes[0].set_xticks([16, 64, 256, 1024, 4096][:2 if quick else None])
    for axes in chart.axes[3:]:
        axes.set_xlabel("Nodes")
    chart.add_legend(FAMILIES, get_marked_style)
    yield renderer.render(chart, "properties")

    rows: list[Row] = []
    for case, graph in figures.items():
        row = {"topology": specs[case], "nodes": graph["routers"], "links": graph["links"]}
        for key in (*PROPERTIES, "node_connectivity"):
            bound = BOUNDS[graph["exactness"][key]]
            row[key] = f"{bound}{graph[key]:g}" if bound else graph[key]
        row["broadcast_steps"] = trees[case].read_json()["steps"] if case in trees else None
        rows.append(row)
    yield Sheet("properties", "The binomial graph beside the hypercube and the torus", [
        Column("topology", "Topology", CODE), Column("nodes", "Nodes", COUNT),
        *(Column(key, title, format_figure) for key, title in PROPERTIES.items()),
        Column("node_connectivity", "Connectivity"), Column("broadcast_steps", "Steps"),
    ], rows)


def list_neighbours(nodes: int) -> list[int]:
    """Those of node 0."""
    jumps = [2 ** power for power in range((nodes - 1).bit_length())]
    return sorted({*jumps, *(nodes - jump for jump in jumps)})


def name_trial(nodes: int, placement: int, failures: int, seed: int) -> list[str]:
    """The routers fail before the broadcast starts. Router r is node nodes + r."""
    candidates = list_neighbours(nodes) if placement == 2 else range(1, nodes)
    failed = random.Random(seed).sample(candidates, failures)
    outages = "+".join(f"switch:node={nodes + router},at=0s" for router in failed)
    return [f"--topology=bmg:n={nodes}", "--send=broadcast:size=1KB,at=1us",
            *([f"--fail={outages}"] if failed else [])]


def broadcast_with_failures(runner: Runner, renderer: Renderer, quick: bool) -> Iterator[Product]:
    nodes, seeds = (8, range(2)) if quick else (64, range(SEEDS))
    counts = range(len(list_neighbours(nodes)))
    results = runner.run("broadcasts", "rdma-overlay", {
        (placement, failures, seed): name_trial(nodes, placement, failures, seed)
        for placement in PLACEMENTS for failures in counts for seed in seeds})
    rows: list[Row] = [{"failed": failures, "live": 0, "deliveries": 0} for failures in counts]
    columns = [Column("failed", "Failed nodes"), Column("live", "Live destinations", COUNT),
               Column("deliveries", "Deliveries", COUNT)]
    chart = Chart(1, 2, 2.4, sharey=True)
    for placement, word in zip(PLACEMENTS, ("random", "neighbours")):
        for failures, row in enumerate(rows):
            messages = [results[placement, failures, seed].read_json()["messages"][0]
                        for seed in seeds]
            row["live"] += (nodes - 1 - failures) * len(messages)
            row["deliveries"] += sum(message["deliveries"] for message in messages)
            times = [message["last_delivery_us"] for message in messages]
            row |= {f"{word}_mean_us": fmean(times), f"{word}_worst_us": max(times)}
        for axes, statistic in zip(chart.axes, ("mean", "worst")):
            key = f"{word}_{statistic}_us"
            columns.append(Column(key, f"{word.title()}: {statistic}", "{:.1f} us"))
            axes.plot(counts, [row[key] for row in rows], **get_marked_style(placement))
            axes.set(title=f"{statistic.title()} of {len(seeds)} sets", xlabel="Failed nodes")
    chart.axes[0].set(ylabel="Time to the last delivery (\u00b5s)",
                      ylim=(0, 1.1 * chart.axes[1].dataLim.y1))
    chart.add_legend(PLACEMENTS, get_marked_style)
    yield renderer.render(chart, "broadcasts")
    yield Sheet("broadcasts", f"Broadcasts of 1 KB among {nodes} nodes", columns, rows)


def reproduce(runner: Runner, renderer: Renderer, quick: bool) -> Iterator[Product]:
    yield from measure_graphs(runner, renderer, quick)
    yield from broadcast_with_failures(runner, renderer, quick)
