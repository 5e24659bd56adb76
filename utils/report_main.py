# SPDX-License-Identifier: GPL-2.0-only
"""Turn result folders of rdma-sim and rdma-train into one HTML page, and figures for a paper.
For every figure, run rdma-sim with --series=all."""

import argparse
import sys
from pathlib import Path

from command_line import BadInput, executable, parse_options, run_tool
from reporting.content import Note, Picture, Sections, Table, arrange
from reporting.drawing import Renderer
from reporting.flows import describe_flows
from reporting.learning import describe_learning
from reporting.links import describe_links
from reporting.overview import describe_results, describe_settings
from reporting.page import format_page
from reporting.pauses import describe_pauses
from reporting.results import Folder, Run, Training, name_folders, open_folder
from reporting.series import describe_queues, describe_rates
from text_files import format_csv, replace_report

PAGE = "report.html"


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="utils/report", description=__doc__)
    add = parser.add_argument
    add("folders", nargs="+", type=Path, metavar="DIR", help="a folder that --out named")
    add("--out", type=Path, default="report", help=f"for {PAGE} and the rest (default: report)")
    add("--format", choices=("pdf", "svg", "png"), default="pdf", help="of figures (default: pdf)")
    add("--label", action="append", help="a name for the legends; give one for each DIR, in order")
    add("--title", default="RDMA simulation report", help="of the page")
    add("--details", type=int, default=4, metavar="N",
        help="the first N runs also get figures of their own (default: 4)")
    add("--topo", type=executable, help="rdma-topo (default: utils/run --which rdma-topo)")
    options = parse_options(parser)
    if options.label and len(options.label) != len(options.folders):
        parser.error(f"give --label {len(options.folders)} times, once for each folder")
    if options.details < 0:
        parser.error("--details must be 0 or more")
    return options


def compose(folders: list[Folder], options: argparse.Namespace) -> Sections:
    runs = [folder for folder in folders if isinstance(folder, Run)]
    trainings = [folder for folder in folders if isinstance(folder, Training)]
    renderer = Renderer(options.format)
    details = options.details
    sections: Sections = {}
    if runs:
        sections = {
            "Results": list(describe_results(runs)),
            "Flows": list(describe_flows(runs, renderer)),
            "Queues": list(describe_queues(runs, renderer, details)),
            "Rates": list(describe_rates(runs, renderer, details)),
            "Pauses": list(describe_pauses(runs, renderer, details)),
            "Link load": list(describe_links(runs, renderer, details, options.topo)),
        }
    if len(runs) > details:
        sections["Results"].append(Note(
            f"Only {details} of the {len(runs)} runs have their own figures of queues, rates, "
            f"pauses and topology. Add --details={len(runs)} for all."))
    sections["Learning"] = list(describe_learning(trainings, renderer))
    sections["Configuration"] = list(describe_settings(folders))
    return {heading: arrange(items) for heading, items in sections.items() if items}


def main() -> int:
    options = read_options()
    if options.out.exists() and not options.out.is_dir():
        raise BadInput(f"--out={options.out} must be a folder")
    names = options.label or name_folders(options.folders)
    folders = [open_folder(path, name, number)
               for number, (path, name) in enumerate(zip(options.folders, names), 1)]
    sections = compose(folders, options)
    files = {}
    for heading, items in sections.items():
        for item in items:
            if isinstance(item, Picture):
                files[f"{item.name}.{options.format}"] = item.formats[options.format]
            elif isinstance(item, Table):
                # The prefix keeps them apart from the inputs, should --out be a result folder.
                files[f"table-{item.name}.csv"] = format_csv(item.rows)
            else:
                print(f"{'warning' if item.warns else heading}: {item}", file=sys.stderr)
    files[PAGE] = format_page(options.title, sections)
    replace_report(options.out, files)
    print(options.out / PAGE)
    return 0


if __name__ == "__main__":
    sys.exit(run_tool("report", main))
