# SPDX-License-Identifier: GPL-2.0-only
"""Read a folder that rdma-sim or rdma-train wrote."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from command_line import BadInput
from sweeping.pool import LOCK

Array = NDArray[Any]

FORMAT_VERSION = 1
SUMMARY_KEYS = ("partial", "flows", "flows_completed", "flows_by_status", "simulated_us",
                "diagnostics", "config")
MAY_BE_EMPTY = ["start_ns", "fct_ns", "slowdown", "fct_over_fair"]


def read_object(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise BadInput(f"{path} is damaged: {error}") from error


class Folder:
    """Its number counts from 1, and picks its colour."""

    def __init__(self, path: Path, name: str, number: int) -> None:
        self.path = path
        self.name = name
        self.number = number
        self.label = name
        self.config: dict[str, str] = {}

    def has(self, table: str) -> bool:
        return (self.path / f"{table}.csv").is_file()

    def read(self, table: str, *columns: str) -> pd.DataFrame:
        path = self.path / f"{table}.csv"
        try:
            rows = pd.read_csv(path, usecols=columns, dtype=float)
        except ValueError as error:
            raise BadInput(f"{path} is damaged: {error}") from error
        if any(rows[column].hasnans for column in columns if column not in MAY_BE_EMPTY):
            raise BadInput(f"{path} is damaged: a row is cut short")
        return rows


class Training(Folder):
    def __init__(self, path: Path, name: str, number: int) -> None:
        super().__init__(path, name, number)
        if (path / "policy.json").is_file():
            policy = read_object(path / "policy.json")
            self.config = policy.get("settings", {})
            if policy.get("partial"):
                self.label += " (partial training)"


class Run(Folder):
    def __init__(self, path: Path, name: str, number: int) -> None:
        super().__init__(path, name, number)
        self.summary = read_object(path / "summary.json")
        if self.summary.get("format_version") != FORMAT_VERSION or not all(
            key in self.summary for key in SUMMARY_KEYS
        ):
            raise BadInput(f"{path}/summary.json is not rdma-sim's, in format {FORMAT_VERSION}")
        self.config = self.summary["config"]
        self.unfinished: int = self.summary["flows"] - self.summary["flows_completed"]
        # In the label, so that a figure still shows them when it has left the page.
        caveats = ["partial run"] * self.summary["partial"]
        if self.unfinished:
            caveats.append(f"{self.unfinished:,} of {self.summary['flows']:,} flows unfinished")
        if caveats:
            self.label += f" ({', '.join(caveats)})"

    @cached_property
    def flows(self) -> pd.DataFrame:
        flows = self.read("flows", "src", "dst", "bytes", "start_ns", "fct_ns", "slowdown")
        found = len(flows), flows.slowdown.count()
        wanted = self.summary["flows"], self.summary["flows_completed"]
        if found != wanted:
            raise BadInput(
                f"{self.path}/flows.csv has {found[0]} flows with {found[1]} completed, but "
                f"summary.json has {wanted[0]} with {wanted[1]}; run the simulation again"
            )
        return flows

    @cached_property
    def span_ns(self) -> tuple[float, float]:
        """From the start of the first flow to the end of the run."""
        end = self.summary["simulated_us"] * 1000
        return float(np.nanmin(self.flows.start_ns.to_numpy(), initial=end)), end


def open_folder(path: Path, name: str, number: int) -> Folder:
    if (path / "summary.json").is_file():
        return Run(path, name, number)
    if (path / "curve.csv").is_file():
        return Training(path, name, number)
    if (path / "flows.csv").is_file():
        raise BadInput(f"{path} has no summary.json: its run is still going, or was killed")
    if (path / "evaluation.csv").is_file():
        raise BadInput(f"{path} is rdma-eval's; name the folders in it, as in {path}/*/")
    if (path / LOCK).is_file():
        raise BadInput(f"{path} is a sweep; name some of the seed=N folders under {path}/runs")
    raise BadInput(f"{path} is not a folder that rdma-sim or rdma-train wrote with --out")


def name_folders(paths: list[Path]) -> list[str]:
    """Name each by the parts of its path that are not the same in all."""
    parts = [path.resolve().parts for path in paths]
    for keep, end in ((slice(1, None), 0), (slice(-1), -1)):
        while all(len(own) > 1 and own[end] == parts[0][end] for own in parts):
            parts = [own[keep] for own in parts]
    return ["/".join(own) for own in parts]
