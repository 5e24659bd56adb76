# SPDX-License-Identifier: GPL-2.0-only
"""Run the study of one paper, and write the manual's tables (CSV and reStructuredText) and
figures for it. The same command resumes."""

import argparse
import importlib
import sys
from pathlib import Path

from command_line import add_jobs, executable, find_program, parse_options, run_tool, suggest
from reproducing.runner import Runner
from reproducing.tables import Sheet
from text_files import replace_report

MANUAL = Path(__file__).resolve().parent.parent / "doc" / "generated"
STUDIES = {
    "endpoints": "slow targets and duplicate-ACK pacing (Chong and Krishnan)",
    "guidance": "learned receiver guidance (Wang, Zhang, Zhou and Wang)",
    "wormhole": "adaptive routing in k-ary n-cubes (Sarbazi-Azad, Mackenzie and Ould-Khaoua)",
    "binomial-graph": "its properties, and broadcasts under failures (Angskun, Bosilca, Dongarra)",
    "fat-cube": "the steps and cost of collectives (Kutalek and Dvorak)",
}


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="utils/reproduce", description=__doc__,
        epilog="studies:\n" + "\n".join(f"  {name:16}{about}" for name, about in STUDIES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("study", metavar="STUDY", help="one of those below")
    add("--out", type=Path, metavar="DIR", help="for the files and every run (default: STUDY)")
    add("--format", choices=("pdf", "png"), default="pdf",
        help="of the figures, besides SVG (default: pdf)")
    add("--quick", action="store_true", help="run only a few small cases, in seconds")
    add("--manual", action="store_true", help="also replace the files in doc/generated/STUDY")
    add_jobs(parser)
    add("--sim", type=executable,
        help="rdma-sim, with the other programs beside it (default: those of utils/run)")
    options = parse_options(parser)
    if options.study not in STUDIES:
        parser.error(f"unknown study '{options.study}'"
                     + (suggest(options.study, STUDIES) or f"; choose from {', '.join(STUDIES)}"))
    if options.manual and (options.quick or options.format != "pdf"):
        parser.error("the manual needs the whole study in PDF; leave out --quick and --format")
    options.out = options.out or Path(options.study)
    return options


def main() -> int:
    options = read_options()
    runner = Runner(options.out / "runs", options.jobs,
                    lambda name: find_program(name, options.sim))
    # Loaded late, as matplotlib and pandas are slow to load, and few studies need the second.
    study = importlib.import_module("reproducing." + options.study.replace("-", "_"))
    renderer = importlib.import_module("reporting.drawing").Renderer(options.format)
    files = {}
    for item in study.reproduce(runner, renderer, options.quick):
        if isinstance(item, Sheet):
            files[f"{item.name}.csv"] = item.format_csv()
            if item.columns:
                print(f"{item.caption}\n\n{item.format_text()}", flush=True)
                files[f"{item.name}.txt"] = item.format_text().encode()
        else:
            files.update({f"{item.name}.{kind}": data for kind, data in item.formats.items()})
    replace_report(options.out, files)
    if options.manual:
        replace_report(MANUAL / options.study, files)
    print(*(options.out / name for name in files), sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(run_tool("reproduce", main))
