# SPDX-License-Identifier: GPL-2.0-only
"""Adaptive routing in k-ary n-cubes under transpose traffic: doc/wormhole.rst."""

import math
from typing import Any, Iterator

from reporting.drawing import Chart, Renderer, get_point_style, get_style
from reproducing.runner import Row, Runner
from reproducing.tables import CODE, Column, Product, Sheet, round_readably

PROGRAM = "rdma-wormhole"
SMALL = "--k=4 --flits=8 --transposeShare=0.5 --messages=4000"
CURVES = {
    "8-ary 2-cube, 3 VCs": "--k=8 --n=2 --vcs=3 --flits=32 --transposeShare=0.5",
    "16-ary 2-cube, 5 VCs": "--k=16 --n=2 --vcs=5 --flits=32 --transposeShare=0.5",
    "8-ary 3-cube, 3 VCs": "--k=8 --n=3 --vcs=3 --flits=32 --transposeShare=0.5",
}
OTHER_CASES = (
    "--k=5 --n=3 --vcs=4 --flits=20 --transposeShare=0.3",
    "--k=7 --n=2 --vcs=3 --flits=128 --transposeShare=0.65",
    "--k=20 --n=2 --vcs=6 --flits=16 --transposeShare=1",
    "--k=6 --n=3 --vcs=3 --flits=40 --transposeShare=0.9",
    "--k=9 --n=2 --vcs=10 --flits=50 --transposeShare=0.4",
    "--k=4 --n=4 --vcs=3 --flits=32 --transposeShare=0.5",
    "--k=8 --pattern=tornado",
    "--k=3 --n=3 --transposeShare=0.5",
    "--k=2 --n=5 --transposeShare=0.5",
    "--wiring=two-way --vcs=4 --transposeShare=0.5",
    "--routing=dor --vcs=4 --transposeShare=0.5",
    "--buffer=16 --transposeShare=0.5",
)
ERRORS = [
    Column(f"{model}_{figure}_pct", f"{model.title()}: {name}", "{:+.1f}")
    for model in ("model", "classical")
    for figure, name in (("saturation", "rate"), ("latency", "latency"))
]

LIKE_BOOKSIM = ("--wiring=two-way --routing=dor --vcs=3 --escape=stay --buffer=8 --hopDelay=3 "
                "--routingDelay=1 --creditDelay=2 --ejection=channel --only=simulation")
FLITS = 32
# As recorded from BookSim: its latency at a load in flits per node and cycle, or with no load
# its saturation throughput.
BOOKSIM = {
    ("uniform", 0.02): "55",
    ("uniform", 0.2): "87",
    ("uniform", 0.3): "162",
    ("uniform", None): "0.36",
    ("transpose", 0.02): "55",
    ("transpose", 0.2): "132",
    ("transpose", None): "about 0.24",
}


def draw_curves(runner: Runner, renderer: Renderer, quick: bool) -> Iterator[Product]:
    curves = {"4-ary 2-cube, 3 VCs": SMALL} if quick else CURVES
    results = runner.run("curves", PROGRAM, {title: text.split() for title, text in curves.items()})
    chart = Chart(1, len(results), 2.5)
    rows: list[Row] = []
    for axes, (title, result) in zip(chart.axes, results.items()):
        points = result.read_csv("curve.csv")
        rows += [{"network": title, **point} for point in points]
        rates = [1000 * point["rate"] for point in points]
        simulated = [point["simulated"] for point in points]
        axes.errorbar(rates, simulated, [point["ci95"] for point in points], zorder=3,
                      **get_curve_style(1))
        for number, model in enumerate(("model", "model_classical"), 2):
            axes.plot(rates, [point[model] for point in points], **get_curve_style(number))
        axes.axvline(1000 * result.read_json("summary.json")["saturation_rate"],
                     **get_curve_style(4))
        axes.set(title=title, xlim=(0, None),
                 ylim=(0, 1.25 * max(filter(math.isfinite, simulated))))
    chart.axes[len(results) // 2].set_xlabel("Load (messages per node and 1,000 cycles)")
    chart.axes[0].set_ylabel("Mean latency (cycles)")
    chart.add_legend({1: "Simulation, with 95% intervals", 2: "Channel model",
                      3: "Classical model", 4: "Saturation"}, get_curve_style)
    yield renderer.render(chart, "latency")
    yield Sheet("latency", "", [], rows)


def get_curve_style(number: int) -> dict[str, Any]:
    others = {1: get_point_style(1), 4: {"color": "0.5", "linestyle": ":"}}
    return others.get(number, get_style(number))


def validate_grid(runner: Runner, renderer: Renderer, quick: bool) -> Iterator[Product]:
    options = ["--validate=this", *SMALL.split()] if quick else ["--validate=grid"]
    rows = runner.run_one("grid", PROGRAM, options).read_csv("validation.csv")
    chart = Chart(1, 1, 2.6)
    axes = chart.axes[0]
    axes.fill([-10, 10, 10, -10], [-10, -10, 10, 10], color="0.92", zorder=0)
    for number, model in enumerate(("model", "classical"), 2):
        axes.plot([row[f"{model}_saturation_pct"] for row in rows],
                  [row[f"{model}_latency_pct"] for row in rows], **get_point_style(number))
    axes.set(xlabel="Error in the saturation rate (%)", ylabel="Largest error in latency (%)")
    chart.add_legend({2: "Channel model", 3: "Classical model"}, get_point_style)
    yield renderer.render(chart, "errors")
    yield Sheet("grid", "The models' errors, in percent of the simulation", [
        Column("k", "k"), Column("n", "n"), Column("flits", "Flits"), Column("vcs", "VCs"),
        Column("share", "Share"), Column("saturation_rate", "Saturation"), *ERRORS,
    ], rows)


def validate_others(runner: Runner, quick: bool) -> Sheet:
    cases = [SMALL + " --routing=dor"] if quick else OTHER_CASES
    results = runner.run("others", PROGRAM,
                         {case: ["--validate=this", *case.split()] for case in cases})
    rows = [{"options": case, **result.read_csv("validation.csv")[0]}
            for case, result in results.items()]
    return Sheet("others", "The channel model's errors off the grid, in percent",
                 [Column("options", "Options", CODE), *ERRORS[:2]], rows)


def compare_with_booksim(runner: Runner, quick: bool) -> Sheet:
    results = runner.run("booksim", PROGRAM, {
        (pattern, load): [*LIKE_BOOKSIM.split(), f"--pattern={pattern}",
                          f"--rate={load / FLITS}" if load else "--loads=1"]
        for pattern, load in ([("uniform", 0.2)] if quick else BOOKSIM)
    })
    rows = [{
        "pattern": pattern,
        "figure": f"latency at {load}" if load else "saturation throughput",
        "booksim": BOOKSIM[pattern, load],
        "here": (result.read_csv("curve.csv")[0]["simulated"] if load
                 else FLITS * result.read_json("summary.json")["saturation_rate"]),
    } for (pattern, load), result in results.items()]
    return Sheet("booksim", "Against figures recorded from BookSim", [
        Column("pattern", "Pattern"), Column("figure", "8-ary 2-cube"),
        Column("booksim", "BookSim"), Column("here", "This module", round_readably),
    ], rows)


def compare_packet_routings(runner: Runner, quick: bool) -> Sheet:
    routings, algorithms = ("dor", "adaptive", "valiant"), ("none", "dcqcn")
    workload = f"--workload=transpose:size={'100KB' if quick else '10MB'}"
    results = runner.run("packets", "rdma-sim", {
        (routing, cc): ["--topology=torus:k=8,n=2", workload, f"--routing={routing}", f"--cc={cc}"]
        for routing in routings for cc in algorithms
    })
    times = {case: result.read_json("summary.json")["fct_max_us"] / 1000
             for case, result in results.items()}
    rows: list[Row] = [{"routing": routing} for routing in routings]
    columns = [Column("routing", "``--routing=``", CODE)]
    for cc in algorithms:
        columns += [Column(f"{cc}_ms", f"``--cc={cc}``", "{:.2f} ms"),
                    Column(f"{cc}_gain", "Over ``dor``", "{:.1f}\u00d7")]
        for row in rows:
            row[f"{cc}_ms"] = times[row["routing"], cc]
            row[f"{cc}_gain"] = times["dor", cc] / row[f"{cc}_ms"]
    return Sheet("packets", "A transpose on the packet fabric", columns, rows)


def reproduce(runner: Runner, renderer: Renderer, quick: bool) -> Iterator[Product]:
    yield from draw_curves(runner, renderer, quick)
    yield compare_packet_routings(runner, quick)
    yield compare_with_booksim(runner, quick)
    yield validate_others(runner, quick)
    yield from validate_grid(runner, renderer, quick)
