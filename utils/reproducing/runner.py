# SPDX-License-Identifier: GPL-2.0-only
"""Run the module's programs for a study, and keep each result until it is out of date."""

import csv
import functools
import json
import math
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, TypeVar

from command_line import BadInput
from sweeping.pool import Job, Pool, lock_folder
from sweeping.records import find_named_files, read_json, stamp, stamp_simulator
from text_files import write_whole

OUTPUT = "output.txt"
RECORD = "command.json"
ONLY_PRINT = ("rdma-overlay", "rdma-schedule", "rdma-topo")

Key = TypeVar("Key")
Row = dict[str, Any]


def read_cell(text: str) -> Any:
    try:
        return int(text) if text.isdigit() else float(text or math.nan)
    except ValueError:
        return text


@dataclass
class Result:
    folder: Path

    def read_json(self, name: str = OUTPUT) -> Row:
        return dict(json.loads((self.folder / name).read_bytes()))

    def read_csv(self, name: str) -> list[Row]:
        """An empty cell is NaN."""
        with open(self.folder / name, newline="", encoding="utf-8") as file:
            return [{key: read_cell(row[key]) for key in row} for row in csv.DictReader(file)]


class Runner:
    def __init__(self, folder: Path, jobs: int, find: Callable[[str], Path]) -> None:
        self.folder = folder
        self.find = find
        self.stamp = functools.cache(stamp_simulator)
        self.pool = Pool(jobs, lock_folder(folder))

    def describe(self, job: Job) -> Row:
        return {
            "command": job.command,
            "program": self.stamp(Path(job.command[0])),
            "inputs": stamp(find_named_files(job.command[1:])),
        }

    def run(self, name: str, program: str, cases: dict[Key, list[str]]) -> dict[Key, Result]:
        """Run program with the options of each case, in the folders name/1, name/2 and so on."""
        jobs = []
        for number, options in enumerate(cases.values(), 1):
            folder = self.folder / name / str(number)
            out = [] if program in ONLY_PRINT else [f"--out={folder}"]
            jobs.append(Job([str(self.find(program)), *options, *out], folder, OUTPUT))
        left = [job for job in jobs if read_json(job.folder / RECORD) != self.describe(job)]
        print(f"{name}: {len(left)} of {len(jobs)} runs of {program} to do", file=sys.stderr)
        for job in left:
            # Or rdma-train would go on from what an older program left.
            shutil.rmtree(job.folder, ignore_errors=True)
        for job, status in self.pool.run(left):
            if status == 0:
                write_whole(job.folder / RECORD, json.dumps(self.describe(job), indent=2).encode())
            elif not self.pool.interrupted:
                raise BadInput(job.describe_failure(status))
        if self.pool.interrupted:
            raise KeyboardInterrupt
        return {key: Result(job.folder) for key, job in zip(cases, jobs)}

    def run_one(self, name: str, program: str, options: list[str]) -> Result:
        return self.run(name, program, {name: options})[name]
