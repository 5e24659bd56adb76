#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Draw columns of a CSV file against one of them. Empty and infinite cells are left out."""

import argparse
import csv
import importlib
import math
import sys
from typing import Any, Dict, List

Row = Dict[str, str]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", help="a CSV file with a header")
    parser.add_argument("figure", help="the file to write: .png, .pdf or .svg")
    parser.add_argument("--x", required=True, metavar="COLUMN", help="the horizontal axis")
    for name, what in (("--line", "joined by a line"), ("--points", "as points")):
        parser.add_argument(name, action="append", default=[], metavar="COLUMN[,ERROR][:LABEL]",
                            help=f"a series {what}, with error bars from a second column")
    parser.add_argument("--group", metavar="COLUMN", help="draw each series for each of its values")
    parser.add_argument("--mark", action="append", default=[], metavar="X:LABEL",
                        help="a vertical line")
    parser.add_argument("--log", choices=("x", "y", "xy"), default="", help="logarithmic axes")
    parser.add_argument("--quiet-if-missing", action="store_true",
                        help="without matplotlib, only exit with status 3")
    for name in ("--title", "--xlabel", "--ylabel"):
        parser.add_argument(name, default="")
    return parser.parse_args()


def literal(text: str) -> str:
    """Keep matplotlib from reading text as a formula."""
    return text.replace("$", r"\$")


def number(cell: str) -> float:
    return float(cell) if cell else math.nan


def draw_series(axes: Any, rows: List[Row], x: str, series: str, group: str, style: str) -> None:
    columns, _, label = series.partition(":")
    column, _, error = columns.partition(",")
    rows = [row for row in rows if math.isfinite(number(row[column]))]
    if rows:
        axes.errorbar([number(row[x]) for row in rows], [number(row[column]) for row in rows],
                      yerr=[number(row[error]) for row in rows] if error else None,
                      fmt=style, markersize=4, capsize=3, zorder=3 if style == "o" else 2,
                      label=literal(" ".join(filter(None, (group, label))) or column))


def draw(arguments: argparse.Namespace) -> None:
    groups: Dict[str, List[Row]] = {}
    with open(arguments.table, newline="", encoding="utf-8") as table:
        for row in csv.DictReader(table):
            groups.setdefault(row[arguments.group] if arguments.group else "", []).append(row)

    # Imported here, so that its absence can be reported.
    library = importlib.import_module("matplotlib.figure")
    figure = library.Figure(figsize=(7, 4.5), constrained_layout=True)
    axes = figure.subplots()
    for style, all_series in (("o", arguments.points), ("-", arguments.line)):
        for series in all_series:
            for group, rows in groups.items():
                draw_series(axes, rows, arguments.x, series, group, style)
    for mark in arguments.mark:
        x, _, label = mark.partition(":")
        axes.axvline(float(x), color="grey", linestyle=":", label=literal(label))

    axes.set(title=literal(arguments.title), xlabel=literal(arguments.xlabel or arguments.x),
             ylabel=literal(arguments.ylabel))
    for axis, (low, high) in (("x", axes.dataLim.intervalx), ("y", axes.dataLim.intervaly)):
        if axis in arguments.log:
            axes.set(**{f"{axis}scale": "log"})
        elif low >= 0:
            # A little below zero, so that the frame does not hide a line that lies there.
            axes.set(**{f"{axis}lim": (-0.02 * high, None)})
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(arguments.figure, dpi=150)


def main() -> int:
    arguments = parse_arguments()
    try:
        draw(arguments)
    except ImportError as error:
        if not arguments.quiet_if_missing:
            print(f"{error}: install matplotlib", file=sys.stderr)
        return 3
    except KeyError as error:
        print(f"{arguments.table}: there is no column {error}", file=sys.stderr)
        return 2
    except (OSError, ValueError) as error:
        unwritten = isinstance(error, OSError) and error.filename != arguments.table
        print(f"{arguments.figure if unwritten else arguments.table}: {error}", file=sys.stderr)
        return 4 if unwritten else 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
