# SPDX-License-Identifier: GPL-2.0-only
"""Run rdma-sim for each combination of values and each seed, and write DIR/table.csv: the mean
of every figure over the seeds, with its 95% confidence interval. The same command resumes."""

import argparse
import sys
from pathlib import Path

from command_line import (BAD_INPUT, INTERRUPTED, add_jobs, executable, find_program, parse_options,
                          run_tool)
from sweeping import grid, tables
from sweeping.pool import LOG, Job, Pool, lock_folder
from sweeping.records import RECORD, Records, Run, find_named_files, protect_inputs, read_json
from text_files import write_whole

NEVER_FINISHES = 3
TABLES = {"runs.csv": tables.format_runs, "table.csv": tables.format_means}
EXAMPLE = """example:
  utils/sweep --out=loads --seeds=5 --vary cc dcqcn hpcc --vary load 0.3 0.5 0.7 -- \\
      --topology=fattree:k=4 --workload=poisson:load={load},time=5ms

exit status: 0 for a normal end, 1 if a run crashed, 2 for bad input to the sweep or to a run,
3 if some flows can never finish, 130 if interrupted"""


def say(text: str) -> None:
    print(f"sweep: {text}", file=sys.stderr)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="utils/sweep",
        usage="%(prog)s --out=DIR [--vary NAME VALUE...]... [options] -- [options of rdma-sim]",
        description=__doc__,
        epilog=EXAMPLE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="for the tables and every run")
    add("--vary", nargs="+", action="append", default=[], metavar=("NAME", "VALUE"),
        help="put each VALUE in place of {NAME}, or if there is none, give --NAME=VALUE")
    add("--seeds", default="5", help="a count, or a range such as 11-20 (default: 5)")
    add_jobs(parser)
    add("--sim", type=executable, help="rdma-sim (default: utils/run --which rdma-sim)")
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    options = parse_options(parser, words[:split], "; those of rdma-sim go after --")
    options.fixed = words[split + 1:]
    return options


def resume(runs: list[Run], records: Records) -> list[Run]:
    """Return the runs that are still to do."""
    for run in runs:
        records.restore(run)
    left = [run for run in runs if not run.summary]
    say(f"{len(left)} of {len(runs)} runs to do")
    if stale := sum(run.folder in records.found for run in left):
        say(f"{stale} of them are done again, as the simulator, an input or a result has changed")
    if others := len(records.found.keys() - {run.folder for run in runs}):
        say(f"{others} earlier runs are outside this grid; they are kept, but not in the tables")
    return left


def prepare(run: Run, program: Path) -> Job:
    for name in (RECORD, "summary.json"):
        (run.folder / name).unlink(missing_ok=True)
    own = [f"--seed={run.seed}", f"--out={run.folder}"]
    return Job([str(program), *run.point.arguments, *own], run.folder)


def simulate(runs: list[Run], program: Path, pool: Pool, records: Records) -> None:
    by_folder = {run.folder: run for run in runs}
    for done, (job, status) in enumerate(pool.run(prepare(run, program) for run in runs), 1):
        run = by_folder[job.folder]
        if status in (0, NEVER_FINISHES):
            run.summary = read_json(run.folder / "summary.json") or None
        if run.summary:
            run.status = status
            records.save(run)
            say(f"{done}/{len(runs)} {run.folder}")
        elif not pool.interrupted:
            run.status = status
            say(f"{done}/{len(runs)} {job.describe_failure(status)}")


def conclude(runs: list[Run]) -> int:
    """Warn of all that the means leave out, and return the exit status."""
    summaries = [run.summary for run in runs if run.summary]
    missing = sum(run.status is None for run in runs)
    failed = len(runs) - len(summaries) - missing
    unfinished = sum(summary["flows_completed"] < summary["flows"] for summary in summaries)
    for count, what in (
        (unfinished, "left flows unfinished, which their times omit; see flows_unfinished"),
        (failed, f"failed, and are left out of the means; see runs_failed, and each one's {LOG}"),
        (missing, "are missing, so the tables are partial; the same command resumes"),
    ):
        if count:
            say(f"warning: {count} of {len(runs)} runs {what}")
    statuses = {run.status for run in runs}
    if missing:
        return INTERRUPTED
    if failed:
        return BAD_INPUT if BAD_INPUT in statuses else 1
    return NEVER_FINISHES if NEVER_FINISHES in statuses else 0


def main() -> int:
    options = read_options()
    seeds = grid.parse_seeds(options.seeds)
    folder = options.out / "runs"
    points = [
        [Run(point, seed, folder / point.get_folder(seed)) for seed in seeds]
        for point in grid.expand(grid.parse_axes(options.vary), options.fixed, seeds)
    ]
    # Seed by seed, so that a mistake shows early and a partial table has every point.
    runs = [run for same_seed in zip(*points) for run in same_seed]
    inputs = find_named_files({word for run in runs for word in run.point.arguments})
    protect_inputs([options.out / name for name in TABLES], inputs)
    program = find_program("rdma-sim", options.sim)
    lock = lock_folder(options.out)
    records = Records(folder, program, options.fixed, inputs)
    left = resume(runs, records)
    for name in TABLES:
        (options.out / name).unlink(missing_ok=True)
    simulate(left, program, Pool(options.jobs, lock), records)
    for name, format_table in TABLES.items():
        write_whole(options.out / name, format_table(points))
    print(options.out / "table.csv")
    return conclude(runs)


if __name__ == "__main__":
    sys.exit(run_tool("sweep", main))
