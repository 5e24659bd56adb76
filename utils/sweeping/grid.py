# SPDX-License-Identifier: GPL-2.0-only
"""Expand options and the values to vary into the runs of a sweep."""

import hashlib
import itertools
import math
import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from command_line import BadInput

MAX_RUNS = 100_000
MAX_FOLDER_NAME = 120
PLACEHOLDER = re.compile(r"\{([\w:]+)\}")
OWN_OPTIONS = {"seed": "--seeds", "out": "--out"}


@dataclass
class Point:
    """One value for each name that varies."""

    values: dict[str, str]
    arguments: list[str]

    def get_folder(self, seed: int) -> Path:
        return Path(*(name_folder(*pair) for pair in self.values.items()), f"seed={seed}")


def name_folder(name: str, value: str) -> str:
    text = quote(os.fsencode(f"{name}={value}"), safe="=,:+@")
    if len(text) <= MAX_FOLDER_NAME:
        return text
    return f"{text[:MAX_FOLDER_NAME]}-{hashlib.sha256(text.encode()).hexdigest()[:12]}"


def parse_seeds(text: str) -> range:
    match = re.fullmatch(r"(?:(\d{1,15})-)?(\d{1,15})", text)
    seeds = range(int(match[1] or 1), int(match[2]) + 1) if match else range(0)
    if not seeds:
        raise BadInput(f"--seeds={text}: give a count such as 5, or a range such as 11-20")
    return seeds


def parse_axes(lists: list[list[str]]) -> dict[str, list[str]]:
    axes: dict[str, list[str]] = {}
    for name, *values in lists:
        if not (values and PLACEHOLDER.fullmatch(f"{{{name}}}")):
            raise BadInput(f"--vary {name}: give a name and values, as in --vary cc dcqcn hpcc")
        if name in axes or len(set(values)) < len(values):
            raise BadInput(f"--vary {name}: give each name, and each of its values, once")
        axes[name] = values
    return axes


def check_options(options: list[str], varied: list[str]) -> None:
    for option in options:
        if not option.startswith("--"):
            raise BadInput(f"{option}: an option of rdma-sim has the form --NAME=VALUE")
    names = [option[2:].partition("=")[0] for option in options] + varied
    for name in names:
        if name in OWN_OPTIONS:
            raise BadInput(f"the sweep sets each run's --{name}; give it {OWN_OPTIONS[name]}")
        if names.count(name) > 1:
            raise BadInput(f"--{name} is given twice; give it once, or only as --vary {name} ...")


def make_point(values: dict[str, str], templates: list[str]) -> Point:
    def fill(text: str, outer: tuple[str, ...]) -> str:
        def look_up(match: re.Match[str]) -> str:
            if match[1] not in values:
                raise BadInput(f"{match[0]} has no values; add --vary {match[1]} VALUE...")
            if match[1] in outer:
                raise BadInput(f"{match[0]} is part of its own value")
            return fill(values[match[1]], (*outer, match[1]))

        return PLACEHOLDER.sub(look_up, text)

    return Point(values, [fill(template, ()) for template in templates])


def expand(axes: dict[str, list[str]], options: list[str], seeds: range) -> list[Point]:
    """Return every combination. A name that no {NAME} mentions is an option of rdma-sim."""
    runs = math.prod(map(len, axes.values())) * len(seeds)
    if runs > MAX_RUNS:
        raise BadInput(f"that is {runs:,} runs, and a sweep has at most {MAX_RUNS:,}")
    mentioned = PLACEHOLDER.findall(" ".join(itertools.chain(options, *axes.values())))
    varied = [name for name in axes if name not in mentioned]
    check_options(options, varied)
    templates = options + [f"--{name}={{{name}}}" for name in varied]
    return [
        make_point(dict(zip(axes, values)), templates)
        for values in itertools.product(*axes.values())
    ]
