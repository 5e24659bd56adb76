# SPDX-License-Identifier: GPL-2.0-only
"""What the command lines of the tools share."""

import argparse
import difflib
import functools
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import Callable, Iterable, Optional

BAD_INPUT = 2
INTERRUPTED = 130


class BadInput(Exception):
    """Something that the user must put right. The message gives the place, cause and fix."""


def executable(name: str) -> Path:
    path = shutil.which(name)
    if not path:
        raise argparse.ArgumentTypeError(f"{name} is not an executable file")
    return Path(path).resolve()


def suggest(name: str, known: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(name, known, 1, 0.7)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


def parse_options(parser: argparse.ArgumentParser, words: Optional[list[str]] = None,
                  hint: str = "") -> argparse.Namespace:
    """Refuse an unknown option with the nearest known one, or else with the hint."""
    options, unknown = parser.parse_known_intermixed_args(words)
    if unknown:
        known = re.findall(r"^  (?:-h, )?(--[\w-]+)", parser.format_help(), re.MULTILINE)
        nearest = suggest(unknown[0].partition("=")[0], known)
        parser.error(f"unknown option {unknown[0]}{nearest or hint}")
    return options


def add_jobs(parser: argparse.ArgumentParser) -> None:
    def count(text: str) -> int:
        if int(text) < 1:
            raise argparse.ArgumentTypeError("must be 1 or more")
        return int(text)

    cores = len(os.sched_getaffinity(0))
    parser.add_argument("--jobs", type=count, default=cores,
                        help=f"runs at once (default: {cores}, one a core)")


@functools.cache
def find_program(name: str, sim: Optional[Path] = None) -> Path:
    """Return one of the module's programs: that beside sim, or else the one utils/run builds."""
    if sim:
        path = sim.with_name(sim.name.replace("rdma-sim", name))
        if name != "rdma-sim" and (path == sim or not path.is_file()):
            raise BadInput(f"there is no {name} beside {sim}; build it, or leave out --sim")
        return path
    command = [str(Path(__file__).resolve().with_name("run")), "--which", name]
    which = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if which.returncode:
        sys.exit(which.returncode)
    return Path(which.stdout.strip())


def run_tool(name: str, main: Callable[[], int]) -> int:
    """Return the exit status, with the same meanings as that of rdma-sim."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return main()
    except (BadInput, OSError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
