# SPDX-License-Identifier: GPL-2.0-only
"""What the command lines of the tools share."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Callable

BAD_INPUT = 2
INTERRUPTED = 130


class BadInput(Exception):
    """Something that the user must put right. The message gives the place, cause and fix."""


def executable(name: str) -> Path:
    path = shutil.which(name)
    if not path:
        raise argparse.ArgumentTypeError(f"{name} is not an executable file")
    return Path(path).resolve()


def find_program(name: str) -> Path:
    """Return one of the module's programs, which is built first if need be."""
    command = [str(Path(__file__).resolve().with_name("run")), "--which", name]
    which = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if which.returncode:
        sys.exit(which.returncode)
    return Path(which.stdout.strip())


def run_tool(name: str, main: Callable[[], int]) -> int:
    """Return the exit status, with the same meanings as that of rdma-sim."""
    try:
        return main()
    except (BadInput, OSError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
