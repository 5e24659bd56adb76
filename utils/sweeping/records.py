# SPDX-License-Identifier: GPL-2.0-only
"""Note what each run was made from, so that only runs which are still valid are reused."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterable, Optional

from command_line import BadInput
from sweeping.grid import Point
from text_files import write_whole

RECORD = "sweep-run.json"

Stamps = dict[str, Optional[list[int]]]


@dataclass
class Run:
    point: Point
    seed: int
    folder: Path
    status: Optional[int] = None  # rdma-sim's, once it has come to its own end
    summary: Optional[dict[str, Any]] = None


def stamp(paths: Iterable[str]) -> Stamps:
    return {
        path: [os.stat(path).st_size, os.stat(path).st_mtime_ns] if os.path.isfile(path) else None
        for path in paths
    }


def stamp_simulator(program: Path) -> Stamps:
    """In an ns-3 build, the models are in a shared library and not in the executable."""
    listing = b""
    if shutil.which("ldd"):
        listing = subprocess.run(["ldd", str(program)], capture_output=True).stdout
    return stamp([str(program), *re.findall(r"libns3\S* => (.+) \(0x", os.fsdecode(listing))])


def find_named_files(settings: Iterable[str]) -> set[str]:
    """Return the files that settings such as poisson:cdf=PATH,load=0.5 name."""
    pieces = {
        text[start.end():end.start()]
        for text in settings
        for start in re.finditer("^|[=:]", text)
        for end in re.finditer("[,+]|$", text)
    }
    return set(filter(os.path.isfile, pieces))


def protect_inputs(outputs: list[Path], inputs: set[str]) -> None:
    """rdma-sim sees to the files in the folder of each run."""
    for output in filter(Path.exists, outputs):
        if any(map(output.samefile, inputs)):
            raise BadInput(f"{output} is an input, which a table would replace; use another --out")


def read_json(path: Path) -> dict[str, Any]:
    """A file that is missing or cut short counts as empty, and so its run is done again."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError):
        return {}


class Records:
    def __init__(self, folder: Path, program: Path, options: list[str], inputs: set[str]) -> None:
        self.options = sorted(options)
        self.simulator = stamp_simulator(program)
        self.first_seen = self.simulator | stamp(inputs)
        self.found = {path.parent: read_json(path) for path in folder.rglob(RECORD)}
        for record in self.found.values():
            if record.get("options", self.options) != self.options:
                raise BadInput(
                    f"{folder} holds runs with other options "
                    f"({' '.join(record['options']) or 'none'}); remove it, or give another --out"
                )

    def restore(self, run: Run) -> None:
        """Give the run its earlier result, unless the simulator or an input has changed."""
        record = self.found.get(run.folder, {})
        if (
            record.get("arguments") == run.point.arguments
            and record["simulator"] == self.simulator
            and record["inputs"] == stamp(record["inputs"])
        ):
            run.summary = read_json(run.folder / "summary.json") or None
            run.status = record["status"] if run.summary else None
            self.first_seen |= record["inputs"]

    def save(self, run: Run) -> None:
        assert run.summary
        # The summary also names the files that an HPCC config brought in.
        inputs = find_named_files([*run.point.arguments, *run.summary["config"].values()])
        for path, now in stamp([*self.simulator, *inputs]).items():
            if self.first_seen.setdefault(path, now) != now:
                raise BadInput(f"{path} has changed during the sweep, so its runs would not "
                               "compare; the same command does them again")
        record = {
            "options": self.options,
            "arguments": run.point.arguments,
            "status": run.status,
            "simulator": self.simulator,
            "inputs": stamp(sorted(inputs)),
        }
        write_whole(run.folder / RECORD, json.dumps(record, indent=2).encode())
