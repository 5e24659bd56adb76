# SPDX-License-Identifier: GPL-2.0-only
"""The tables of results and settings, and the warnings that go with them."""

from typing import Iterator

from reporting.content import Item, Note, Table
from reporting.results import Folder, Run
from text_files import Cell

FIGURES = (
    "flows", "flows_completed", "fct_mean_us", "fct_p50_us", "fct_p99_us", "fct_p999_us",
    "slowdown_mean", "slowdown_p50", "slowdown_p99", "slowdown_p999", "drops", "retransmissions",
    "timeouts", "ecn_marks", "pause_frames", "pause_time_us", "simulated_us", "wall_s",
)
JOB_FIGURES = ("operation", "algorithm", "ranks", "bytes", "repetitions", "repetitions_completed",
               "time_us", "algbw_GBps", "busbw_GBps")
SCENARIO = ("topology", "workload", "cc", "routing", "endpoint", "guide", "fail", "stop", "seed")
MAX_UNFOLDED_JOBS = 16


def warn(run: Run) -> Iterator[Item]:
    if run.summary["partial"]:
        yield Note("the run was interrupted, and its results are partial.", [run.name], True)
    if run.unfinished:
        statuses = ", ".join(
            f"{count:,} {status}" for status, count in run.summary["flows_by_status"].items()
            if count and status != "completed"
        )
        yield Note(f"{run.unfinished:,} of {run.summary['flows']:,} flows did not finish "
                   f"({statuses}). Times and slowdowns are of the rest, and may look better than "
                   "they are.", [run.name], True)
    for message in run.summary["diagnostics"]:
        yield Note(f"rdma-sim warned: {message}", [run.name])


def describe_results(runs: list[Run]) -> Iterator[Item]:
    for run in runs:
        yield from warn(run)
    rows: list[list[Cell]] = [["figure", *(run.label for run in runs)]]
    rows += [[key, *(run.summary.get(key) for run in runs)] for key in FIGURES]
    yield Table("results", "From summary.json", rows)
    jobs = [
        [run.label, number, *map(job.get, JOB_FIGURES)]
        for run in runs for number, job in enumerate(run.summary.get("collectives", []))
    ]
    if jobs:
        yield Table("collectives", "Collectives", [["run", "job", *JOB_FIGURES], *jobs],
                    folded=len(jobs) > MAX_UNFOLDED_JOBS)


def describe_settings(folders: list[Folder]) -> Iterator[Item]:
    def tabulate(keys: list[str]) -> list[list[Cell]]:
        rows: list[list[Cell]] = [["setting", *(folder.name for folder in folders)]]
        return rows + [[key, *(folder.config.get(key) for folder in folders)] for key in keys]

    values: dict[str, set[str]] = {}
    for folder in folders:
        for key, value in folder.config.items():
            values.setdefault(key, set()).add(value)
    chosen = [key for key in SCENARIO if any(values.get(key, ()))]
    chosen += sorted(key for key in values if len(values[key]) > 1 and key not in SCENARIO)
    yield Table("scenario", "The scenario, and the settings that differ", tabulate(chosen))
    yield Table("settings", "Every setting in force", tabulate(sorted(values)), folded=True)
