# SPDX-License-Identifier: GPL-2.0-only
"""Measure the time and memory of one process."""

import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

GNU_TIME = "/usr/bin/time"


class Failure(Exception):
    """A run whose time would mean nothing."""


@dataclass
class Run:
    wall_s: float
    user_s: float
    system_s: float
    peak_bytes: float
    peak_is_upper_bound: bool = False
    packet_hops: int = 0
    messages: int = 0


def spawn(command: list[str], cwd: Path, env: Optional[dict[str, str]] = None) -> Run:
    """Run a command to its end, with its output in cwd/benchmark.log."""
    with open(cwd / "benchmark.log", "wb") as log:
        began = time.perf_counter()
        child = subprocess.Popen(
            command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - began
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise Failure(f"exit status {child.returncode}: {read_log(cwd).strip()[-300:]}")
    return Run(wall, usage.ru_utime, usage.ru_stime, usage.ru_maxrss * 1024)


def measure(command: list[str], cwd: Path, env: Optional[dict[str, str]] = None) -> Run:
    # Linux starts a child's peak at its parent's size, so a small parent gives a truer figure.
    if os.access(GNU_TIME, os.X_OK):
        run = spawn([GNU_TIME, "-f", "%M", "-o", "benchmark.peak", *command], cwd, env)
        run.peak_bytes = 1024 * int((cwd / "benchmark.peak").read_text())
    else:
        floor = spawn(["true"], cwd).peak_bytes
        run = spawn(command, cwd, env)
        run.peak_is_upper_bound = run.peak_bytes <= 1.02 * floor
    return run


def read_log(cwd: Path) -> str:
    return (cwd / "benchmark.log").read_text(errors="replace")


def require_all(finished: int, flows: int) -> None:
    if finished != flows:
        raise Failure(f"finished {finished} of {flows} flows")
