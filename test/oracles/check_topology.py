# SPDX-License-Identifier: GPL-2.0-only
"""Check what rdma-topo prints against networkx, on the graph that it exports.

Usage: check_topology.py PROGRAM SPEC...
Prints each disagreement, and exits with status 1 if there is one.
"""

import itertools
import json
import math
import subprocess
import sys

import networkx as nx

MAX_ROUTERS_TO_ENUMERATE = 12


def link_connectivity(routers):
    capacities = nx.DiGraph()
    capacities.add_nodes_from(routers)
    for a in routers:
        for b in routers[a]:
            capacities.add_edge(a, b, capacity=len(routers[a][b]))
    first, *others = routers
    pairs = [(first, other) for other in others]
    if routers.is_directed():
        pairs += [(other, first) for other in others]
    return min(nx.maximum_flow_value(capacities, a, b) for a, b in pairs)


def bisection(routers, with_hosts):
    links = list(routers.edges())
    return min(
        sum((a in side) != (b in side) for a, b in links)
        for size in range(len(routers))
        for side in map(set, itertools.combinations(routers, size))
        if len(side & with_hosts) == len(with_hosts) // 2
    )


def fault_diameter(simple, failures):
    return max(
        nx.diameter(simple.subgraph(live).copy())
        for live in itertools.combinations(simple, len(simple) - failures)
    )


def measure(graph):
    hosts = {node for node, kind in graph.nodes(data="kind") if kind == "host"}
    routers = graph.subgraph(set(graph) - hosts or hosts).copy()
    directed = graph.is_directed()
    simple = nx.DiGraph(routers) if directed else nx.Graph(routers)
    degrees = [degree for _, degree in (routers.out_degree if directed else routers.degree)]
    figures = {
        "hosts": len(hosts),
        "routers": len(routers),
        "links": routers.number_of_edges(),
        "degree": max(degrees),
        "min_degree": min(degrees),
        "diameter": nx.diameter(simple),
        "mean_distance": nx.average_shortest_path_length(simple),
        "link_connectivity": link_connectivity(routers),
        # networkx adds the degrees in and out of a complete directed graph.
        "node_connectivity": min(nx.node_connectivity(simple), len(simple) - 1),
    }
    figures["cost_factor"] = figures["degree"] * figures["diameter"]
    figures["traffic_density"] = figures["mean_distance"] * len(routers) / figures["links"]
    if len(routers) <= MAX_ROUTERS_TO_ENUMERATE:
        with_hosts = {node for node in routers if node in hosts or hosts & set(graph[node])}
        figures["bisection"] = bisection(routers, with_hosts)
        figures["fault_diameter"] = fault_diameter(simple, figures["node_connectivity"] - 1)
    return figures


def find_disagreements(program, spec):
    report = json.loads(
        subprocess.check_output([program, f"--topology={spec}", "--graphml=exported.graphml"])
    )
    graph = nx.read_graphml("exported.graphml", force_multigraph=True)
    for name, value in measure(graph).items():
        mark = report["exactness"][name]
        if mark != "exact" or not math.isclose(report[name], value):
            yield f"{spec}: {name} is {report[name]} ({mark}), and networkx gives {value}"


def main(program, *specs):
    disagreements = [line for spec in specs for line in find_disagreements(program, spec)]
    print("\n".join(disagreements + [f"checked {len(specs)}"]))
    return 1 if disagreements else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
