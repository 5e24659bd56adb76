# SPDX-License-Identifier: GPL-2.0-only
"""Keep several simulations running, until all are done or a signal comes."""

import contextlib
import os
import signal
import subprocess
from collections import deque
from pathlib import Path
from typing import Iterator

from sweeping.records import RECORD, Run

LOG = "log.txt"


class Pool:
    def __init__(self, program: Path, jobs: int, lock: int) -> None:
        """The simulations inherit lock, so it is held even if they outlive the sweep."""
        self.program = program
        self.jobs = jobs
        self.lock = lock
        self.interrupted = False
        self.running: dict[int, tuple[subprocess.Popen[bytes], Run]] = {}
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.interrupt())

    def interrupt(self) -> None:
        self.interrupted = True
        for pid in self.running:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)

    def start(self, run: Run) -> None:
        run.folder.mkdir(parents=True, exist_ok=True)
        for name in (RECORD, "summary.json"):
            (run.folder / name).unlink(missing_ok=True)
        with open(run.folder / LOG, "wb") as log:
            child = subprocess.Popen(
                [self.program, *run.point.arguments, f"--seed={run.seed}", f"--out={run.folder}"],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[self.lock],
            )
        self.running[child.pid] = child, run
        if self.interrupted:
            self.interrupt()

    def run(self, runs: list[Run]) -> Iterator[tuple[Run, int]]:
        """Yield each run with its exit status as it ends."""
        waiting = deque(runs)
        try:
            while self.running or (waiting and not self.interrupted):
                if waiting and not self.interrupted and len(self.running) < self.jobs:
                    self.start(waiting.popleft())
                    continue
                pid, status = os.wait()
                child, run = self.running.pop(pid)
                child.returncode = os.waitstatus_to_exitcode(status)
                yield run, child.returncode
        finally:
            if self.running:
                self.interrupt()
