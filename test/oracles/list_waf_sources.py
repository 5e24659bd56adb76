# SPDX-License-Identifier: GPL-2.0-only
"""Prints the library's sources as wscript-compat, in the folder given, would hand them to waf."""

import runpy
import sys
from pathlib import Path
from unittest.mock import MagicMock

top = Path(sys.argv[1])


class Node:
    def __init__(self, path):
        self.path = path

    def read(self):
        return self.path.read_text()

    def path_from(self, _):
        return str(self.path.relative_to(top))


bld = MagicMock()
bld.path.find_node = lambda name: Node(top / name)
bld.path.ant_glob = lambda patterns: [Node(path) for each in patterns for path in top.glob(each)]
runpy.run_path(str(top / "wscript-compat"))["build"](bld)
print("\n".join(sorted(bld.create_ns3_module.return_value.source)))
