# SPDX-License-Identifier: GPL-2.0-only
"""Place the nodes of a fabric: in tiers, on a grid or on a circle. A place is x + iy."""

import cmath
import math
from dataclasses import dataclass
from typing import Optional

import networkx as nx

Places = dict[int, complex]


@dataclass
class Layout:
    places: Places
    curved: bool = False  # so that links in one row do not overlap
    aspect: float = 0.8  # height over width


def place_in_tiers(graph: nx.Graph, hosts: list[int]) -> Optional[Layout]:
    """For a Clos fabric, in which every link joins one tier to the next."""
    if not hosts:
        return None
    tiers = nx.multi_source_dijkstra_path_length(graph, hosts)
    if len(tiers) < len(graph) or any(tiers[a] == tiers[b] for a, b in graph.edges):
        return None
    places: Places = {}
    for tier in range(max(tiers.values()) + 1):
        # Each goes above its leftmost neighbour, and hosts go by their switch.
        order = sorted(
            (min(places[peer].real for peer in graph[node] if peer in places) if tier
             else min(graph[node], default=0), node)
            for node in graph if tiers[node] == tier
        )
        for place, (_, node) in enumerate(order):
            places[node] = complex((place + 0.5) / len(order), tier)
    return Layout(places, aspect=0.45)


def find_grid_width(graph: nx.Graph, routers: list[int]) -> int:
    """Return the squarest grid's width on which each link keeps to a row or a column, or 0."""
    count = len(routers)
    number = {router: place for place, router in enumerate(routers)}
    pairs = [(number[a], number[b]) for a, b in graph.subgraph(routers).edges]
    widths = [
        width for width in range(2, count)
        if count % width == 0
        and all(a // width == b // width or a % width == b % width for a, b in pairs)
    ]
    return min(reversed(widths), key=lambda width: width + count // width) if widths else 0


def place_nodes(graph: nx.Graph, hosts: list[int]) -> Layout:
    if tiered := place_in_tiers(graph, hosts):
        return tiered
    leaves = {host for host in hosts if len(graph[host]) == 1 and len(hosts) < len(graph)}
    leaves -= {peer for leaf in leaves for peer in graph[leaf]}
    routers = sorted(set(graph) - leaves)
    width = find_grid_width(graph, routers)
    layout = Layout({}, curved=width > 0)
    for place, router in enumerate(routers):
        if width:
            at = complex(place % width, place // width)
            outwards, spread = cmath.rect(0.4, math.pi / 4), 1.0
        else:
            at = cmath.rect(1, math.pi / 2 - math.tau * place / len(routers))
            outwards, spread = 0.2 * at, min(1.5, 30 / len(routers))
        own = sorted(leaves.intersection(graph[router]))
        layout.places[router] = at
        for turn, host in enumerate(own):
            angle = spread * ((turn + 0.5) / len(own) - 0.5)
            layout.places[host] = at + outwards * cmath.rect(1, angle)
    return layout
