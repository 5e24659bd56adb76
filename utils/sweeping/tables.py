# SPDX-License-Identifier: GPL-2.0-only
"""Tabulate the summaries of a sweep's runs."""

import statistics
from typing import Any, Iterable, Optional

from sweeping.interval import get_half_width
from sweeping.records import Run
from text_files import Cell, format_csv

NOT_FIGURES = ("format_version", "min_bytes", "max_bytes")

Row = dict[str, Cell]
Figures = dict[str, Optional[float]]


def list_figures(summary: dict[str, Any]) -> Figures:
    parts = [("", summary), ("flows_", summary["flows_by_status"])]
    parts += [(f"size{part['min_bytes']}_", part) for part in summary["by_size"]]
    parts += [(f"job{number}_", part) for number, part in enumerate(summary["collectives"])]
    figures: Figures = {"flows_unfinished": summary["flows"] - summary["flows_completed"]}
    for prefix, part in parts:
        for key, value in part.items():
            if key not in NOT_FIGURES and (value is None or type(value) in (int, float)):
                figures[prefix + key] = value
    return figures


def describe_run(run: Run) -> Row:
    figures = list_figures(run.summary) if run.summary else {}
    return {"seed": run.seed, "exit_status": run.status, "folder": str(run.folder), **figures}


def describe_point(runs: list[Run]) -> Row:
    results = [list_figures(run.summary) for run in runs if run.summary]
    missing = sum(run.status is None for run in runs)
    row: Row = {
        "runs": len(results),
        "runs_failed": len(runs) - len(results) - missing,
        "runs_missing": missing,
    }
    for name in list_keys(results):
        samples = [value for figures in results if (value := figures.get(name)) is not None]
        # A mean of only the seeds that have a figure would favour the lucky ones.
        whole = len(samples) == len(results)
        row[name] = statistics.fmean(samples) if whole else None
        row[f"{name}_ci95"] = get_half_width(samples) if whole else None
    return row


def list_keys(rows: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(key for row in rows for key in row))


def format_table(rows: list[tuple[Run, Row]]) -> bytes:
    columns = list_keys(row for _, row in rows)
    names = [f"option_{name}" if name in columns else name for name in rows[0][0].point.values]
    body = [[*run.point.values.values(), *map(row.get, columns)] for run, row in rows]
    return format_csv([names + columns, *body])


def format_runs(points: list[list[Run]]) -> bytes:
    return format_table([(run, describe_run(run)) for runs in points for run in runs])


def format_means(points: list[list[Run]]) -> bytes:
    return format_table([(runs[0], describe_point(runs)) for runs in points])
