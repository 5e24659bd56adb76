# SPDX-License-Identifier: GPL-2.0-only
"""Run the HPCC simulator on a copy of its files."""

import os
import shutil
from pathlib import Path

from benchmarking.timing import Failure, Run, measure, require_all


class Config:
    """An HPCC config. Its paths start at its folder or, as in mix/config.txt, at the one above."""

    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.abspath(path))
        words = path.read_text(errors="replace").split()
        self.keys = dict(zip(words, words[1:]))
        folder = self.path.parent
        self.base = folder if (folder / self.get("FLOW_FILE")).exists() else folder.parent
        self.name = str(self.path.relative_to(self.base))

    def get(self, key: str) -> str:
        if key not in self.keys:
            raise Failure(f"{self.path} has no {key}")
        return self.keys[key]

    def read(self, key: str) -> list[str]:
        return (self.base / self.get(key)).read_text(errors="replace").split()

    def copy(self, work: Path) -> Path:
        """Copy the config's folder into work, and return the directory to run in."""
        for key, name in self.keys.items():
            escapes = os.path.isabs(name) or ".." in Path(name).parts
            if key.endswith(("_OUTPUT_FILE", "_MON_FILE")) and escapes and name != os.devnull:
                raise Failure(f"{key} {name} would be written outside the temporary copy")
        for folder, _, names in os.walk(self.path.parent):
            target = work / Path(folder).relative_to(self.base)
            target.mkdir(exist_ok=True)
            for name in names:
                shutil.copyfile(Path(folder, name), target / name)
        if "FCT_OUTPUT_FILE" in self.keys and self.get("FCT_OUTPUT_FILE") != os.devnull:
            (work / self.get("FCT_OUTPUT_FILE")).unlink(missing_ok=True)
        return work


def run_hpcc(program: Path, config: Config, work: Path) -> Run:
    # Its build leaves the program in build/scratch and the libraries in build.
    libraries = filter(None, [str(program.parent.parent), os.environ.get("LD_LIBRARY_PATH")])
    env = {**os.environ, "LD_LIBRARY_PATH": ":".join(libraries)}
    flows = int(config.read("FLOW_FILE")[0])
    run = measure([str(program), config.name], config.copy(work), env)
    require_all((work / config.get("FCT_OUTPUT_FILE")).read_bytes().count(b"\n"), flows)
    return run
