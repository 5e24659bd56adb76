# SPDX-License-Identifier: GPL-2.0-only
"""Check files that rdma-schedule printed against the rules of the step model.

Shares nothing with the module. Prints each file's steps and transfers, and exits with status 1 at
the first broken rule.
"""
import json
import sys
from collections import Counter

import networkx as nx


def require(condition, rule):
    if not condition:
        sys.exit(rule)


def build_network(spec):
    """Return the graph of routers, the processors on each, and the links of an edge."""
    kind, keys = spec.split(":")
    value = {key: int(number) for key, number in (pair.split("=") for pair in keys.split(","))}
    if kind == "bmg":
        n = value["n"]
        return nx.circulant_graph(n, [2**j for j in range(n.bit_length()) if 2**j < n]), 1, 1
    d = value["n" if kind == "hypercube" else "d"]
    graph = nx.empty_graph(2**d)
    graph.add_edges_from((r, r ^ 2**i) for r in range(2**d) for i in range(d))
    return graph, value.get("m", 1), value.get("f", 1)


def check_step(step, held, network, ports):
    graph, m, f = network
    links = Counter()
    for transfer in step:
        path = transfer["routers"]
        require(path[0] == transfer["from"] // m and path[-1] == transfer["to"] // m, "path ends")
        require(nx.is_simple_path(graph, path), "path")
        require((transfer["origin"], transfer["target"]) in held[transfer["from"]], "possession")
        links.update(zip(path, path[1:]))
    require(all(uses <= f for uses in links.values()), "links")
    for end in ("from", "to"):
        require(all(uses <= ports for uses in Counter(t[end] for t in step).values()), "ports")
    for transfer in step:
        held[transfer["to"]].add((transfer["origin"], transfer["target"]))


def check(result):
    network = build_network(result["topology"])
    processors = range(len(network[0]) * network[1])
    origins = [result["root"]] if result["collective"] in ("oab", "oas") else processors
    scatter = result["collective"] in ("oas", "aas")
    owed = [(p, (o, p if scatter else None)) for o in origins for p in processors if p != o]
    held = {p: set() for p in processors}
    for _, block in owed:
        held[block[0]].add(block)
    for step in result["schedule"]:
        check_step(step, held, network, result["ports"])
    require(all(block in held[p] for p, block in owed), "completeness")
    steps = len(result["schedule"])
    require(result["lower_bound"] <= steps == result["steps"], "steps")
    require(result["gap"] == steps - result["lower_bound"], "gap")
    print(steps, sum(len(step) for step in result["schedule"]))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with open(name, encoding="utf-8") as file:
            check(json.load(file))
