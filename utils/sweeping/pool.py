# SPDX-License-Identifier: GPL-2.0-only
"""Keep several programs running, until all are done or a signal comes."""

import contextlib
import fcntl
import os
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Iterator

from command_line import BadInput

LOCK = "sweep.lock"
LOG = "log.txt"


@dataclass
class Job:
    command: list[str]
    folder: Path
    output: str = LOG  # the file in it that gets standard output

    def describe_failure(self, status: int) -> str:
        last = (self.folder / LOG).read_text(errors="replace").strip().rpartition("\n")[2]
        return f"{self.folder} FAILED with status {status}: {last}"


def lock_folder(folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    lock = os.open(folder / LOCK, os.O_CREAT | os.O_WRONLY, 0o666)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise BadInput(f"a sweep is still running in {folder}; wait for it to end") from None
    return lock


class Pool:
    def __init__(self, size: int, lock: int) -> None:
        """The programs inherit lock, so it is held even if they outlive this process."""
        self.size = size
        self.lock = lock
        self.interrupted = False
        self.running: dict[int, tuple[subprocess.Popen[bytes], Job]] = {}
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.interrupt())

    def interrupt(self) -> None:
        self.interrupted = True
        for pid in self.running:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)

    def start(self, job: Job) -> None:
        job.folder.mkdir(parents=True, exist_ok=True)
        (job.folder / LOG).unlink(missing_ok=True)
        with open(job.folder / job.output, "ab") as output, open(job.folder / LOG, "ab") as log:
            child = subprocess.Popen(job.command, stdin=subprocess.DEVNULL, stdout=output,
                                     stderr=log, pass_fds=[self.lock])
        self.running[child.pid] = child, job
        if self.interrupted:
            self.interrupt()

    def run(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, int]]:
        """Yield each job with its exit status as it ends. A job is taken only when it can start."""
        waiting = iter(jobs)
        try:
            while True:
                has_room = len(self.running) < self.size and not self.interrupted
                if has_room and (job := next(waiting, None)):
                    self.start(job)
                elif self.running:
                    pid, status = os.wait()
                    child, job = self.running.pop(pid)
                    child.returncode = os.waitstatus_to_exitcode(status)
                    yield job, child.returncode
                else:
                    return
        finally:
            if self.running:
                self.interrupt()
