# SPDX-License-Identifier: GPL-2.0-only
"""The steps and cost of collectives on fat cubes: doc/schedules.rst."""

from typing import Any, Iterator

from reporting.content import Picture
from reporting.drawing import Chart, Renderer, get_point_style, set_logarithmic
from reproducing.runner import Row, Runner
from reproducing.tables import COUNT, Column, Product, Sheet

PROGRAM = "rdma-schedule"
COLLECTIVES = {"oab": "One-to-all broadcast", "oas": "One-to-all scatter",
               "aab": "All-to-all broadcast", "aas": "All-to-all scatter"}
SHAPE = [Column("d", "*d*"), Column("m", "*m*"), Column("f", "*f*"), Column("ports", "*k*")]
GAP = Column("largest_gap", "Largest gap")
COLUMNS = [*SHAPE, Column("radix", "Radix"), Column("links", "Links"),
           Column("crossbar_cost", "Crossbar cost", COUNT),
           *(Column(f"{name}_steps", name.upper(), COUNT) for name in COLLECTIVES), GAP]


def list_cubes(runner: Runner, processors: int, options: list[str]) -> list[Row]:
    result = runner.run_one(f"cubes-{processors}", PROGRAM, [f"--costTable={processors}", *options])
    rows: list[Row] = result.read_json()["cubes"]
    for row in rows:
        row["largest_gap"] = max(row[name]["gap"] for name in COLLECTIVES)
        for name in COLLECTIVES:
            outcome = row.pop(name)
            row |= {f"{name}_{key}": outcome[key] for key in ("lower_bound", "steps")}
    return rows


def is_hypercube(row: Row) -> bool:
    return bool(row["m"] == row["f"] == 1)


def get_cube_style(number: int) -> dict[str, Any]:
    return {**get_point_style(number), "markersize": 3 if number == 1 else 5}


def draw_costs(rows: list[Row], renderer: Renderer) -> Picture:
    kinds = {1: "Fat cubes", 2: "Hypercubes", 3: "One crossbar"}
    chart = Chart(2, 2, 4.2, sharex=True)
    for axes, (name, title) in zip(chart.axes, COLLECTIVES.items()):
        for row in rows:
            kind = 2 if is_hypercube(row) else 3 if row["d"] == 0 else 1
            axes.plot(row["crossbar_cost"], row[f"{name}_steps"], zorder=2 + kind,
                      **get_cube_style(kind))
        axes.set(title=title, ylabel="Steps")
        set_logarithmic(axes, "y")
    chart.axes[0].set_xscale("log")
    for axes in chart.axes[2:]:
        axes.set_xlabel("Crossbar cost")
    chart.add_legend(kinds, get_cube_style)
    return renderer.render(chart, "costs")


def tabulate_sweep(runner: Runner) -> Iterator[Product]:
    sweep = runner.run_one("sweep", PROGRAM, ["--sweep"]).read_json()
    yield Sheet("misses", "", [], sweep.pop("above_bound"))
    yield Sheet("sweep", "Every small fat cube", [
        Column("verified", "Schedules verified", COUNT),
        Column("meet_bound", "That meet the bound", COUNT), GAP], [sweep])


def reproduce(runner: Runner, renderer: Renderer, quick: bool) -> Iterator[Product]:
    eight = list_cubes(runner, 8, ["--ports=1,2", "--maxLinks=2"])
    eight = [row for row in eight if row["d"] == 2 or is_hypercube(row)]
    eight.sort(key=lambda row: (row["d"], row["f"], row["ports"]))
    yield Sheet("eight", "Eight processors, on a square and on a hypercube", COLUMNS, eight)
    processors = 16 if quick else 64
    cubes = list_cubes(runner, processors, ["--ports=1,2,all", "--maxLinks=4"])
    yield draw_costs(cubes, renderer)
    yield Sheet("costs", "", [], cubes)
    plain = [row for row in cubes if row["ports"] == row["f"] == 1]
    yield Sheet("one-port", f"{processors} processors with one port, on single links", COLUMNS,
                sorted(plain, key=lambda row: int(row["m"])))
    yield from tabulate_sweep(runner)
