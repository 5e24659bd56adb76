"""Run the commands of the manual's pages, each page in a folder of its own.

usage: check_commands.py RDMA_SIM PAGE...

A line of a literal block is run if it starts one of the module's programs or tools. In a block
with "$ " prompts, the lines after a command must be what it prints. A comment before a block,

    .. check: TEMPLATE

runs TEMPLATE instead, with each of the block's lines in place of {}. Without {} it runs once, and
finds the block in the file "sample". "options COMMAND" only looks up each option in --help, for
a command that takes long. The TEMPLATE "OLD => NEW" runs the commands with that change made.
C++ must come by literalinclude, from a file that the tests run.
"""

import re
import shlex
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

UTILS = Path(__file__).resolve().parents[2] / "utils"
BLOCK = re.compile(
    r"(?:^ *\.\. check: (?P<template>.*)\n\n(?:\S.*\n)*?)?"
    r"^(?P<indent> *)(?:\.\. code-block:: (?P<language>\S+)|(?!\.\. )(?:\S.*)?::)\n\n"
    r"(?P<text>(?:(?P=indent) +.*\n|\n)+)", re.MULTILINE)
OURS = re.compile(r'(for .*)?(utils/(run (--mpi=\d+ )?rdma|report|sweep|reproduce|benchmark'
                  r'|guidance-suite)|rdma-\w[\w-]* |\./ns3 run "?rdma)')
LEARNS = re.compile("rdma-(train|eval|own-reward)")
# These take long and have tests of their own, so only their options are checked.
LONG = re.compile("utils/(report|reproduce|benchmark|guidance-suite)")

# Shell functions stand in for what would build a tree. MPI has tests of its own.
PRELUDE = r"""
set -eo pipefail
program() { echo "${SIM%rdma-sim*}$1${SIM##*rdma-sim}"; }
utils/run() { [[ $1 != --mpi=* ]] || shift; "$(program "$1")" "${@:2}"; }
./ns3() { eval utils/run "$2"; }
command_not_found_handle() { utils/run "$@"; }
utils/sweep() { "$UTILS/sweep" --sim="$SIM" "$@"; }
options() {
    case $1 in
    utils/run) help=$(utils/run "$2" --help) ;;
    ./ns3) eval options utils/run "$3"; return ;;
    utils/*) [[ -e ${1##*/}.help ]] || "$UTILS/${1##*/}" --help >"${1##*/}.help"
        help=$(<"${1##*/}.help") ;;
    *) help=$("$1" --help) ;;
    esac
    for word; do
        case $word in
        --ns3::*) utils/run rdma-sim "$word" --stop=1us >/dev/null ;;
        --?*) grep -qE -- "${word%%=*}\b" <<<"$help" || { echo "no option $word"; return 1; } ;;
        esac
    done
}
"""


def split_commands(text):
    """Yield each command of a block, with the output that the block shows for it."""
    text = re.sub(r"\\\n>? *", "", text)
    text = re.sub(r"\n> *", "; ", re.sub(r"do\n> *", "do ", text))
    if re.search(r"^\$ ", text, re.MULTILINE):
        for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            command, _, output = part.partition("\n")
            yield command, output.strip()
    else:
        yield from ((line, "") for line in text.splitlines() if line)


def list_scripts(block, text):
    template = block["template"]
    if template and " => " in template:
        text, template = text.replace(*template.split(" => ")), None
    if template and "{}" not in template:
        yield template, ""
    elif block["language"] in ("cpp", "c++", "python") and not template:
        yield "echo 'nothing runs this code'; false", ""
    else:
        for command, output in split_commands(text):
            command = re.sub(r" +# .*", "", command)
            if template:
                yield template.replace("{}", command), "" if "options " in template else output
            elif OURS.match(command):
                yield ("options " + command, "") if LONG.match(command) else (command, output)


def check_page(page, sim, folder):
    """Yield whether each command did what the page says."""
    source = page.read_text(encoding="utf-8")
    names = f"SIM={shlex.quote(sim)} UTILS={shlex.quote(str(UTILS))}"
    can_learn = Path("rdma-eval".join(sim.rsplit("rdma-sim", 1))).exists()
    for block in BLOCK.finditer(source):
        text = textwrap.dedent(block["text"])
        Path(folder, "sample").write_text(text, encoding="utf-8")
        line = source.count("\n", 0, block.start("text")) + 1
        for script, shown in list_scripts(block, text):
            if LEARNS.search(script) and not can_learn:
                continue
            run = subprocess.run(["bash", "-c", names + PRELUDE + script], cwd=folder, text=True,
                                 capture_output=True, stdin=subprocess.DEVNULL)
            passed = run.returncode == 0 and shown in ("", run.stdout.strip())
            print(f"{page.name}:{line} {'ran' if passed else 'FAILED'}: {script}", flush=True)
            if not passed:
                print(textwrap.indent(run.stdout[-2000:] + run.stderr[-2000:], "    "))
            yield passed


def main(sim, *pages):
    results = []
    for page in pages:
        with tempfile.TemporaryDirectory(prefix="rdma-manual-") as folder:
            results += check_page(Path(page), sim, folder)
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
