# SPDX-License-Identifier: GPL-2.0-only
"""Run htsim on the scenario of an HPCC config, if it can match it."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from benchmarking.hpcc import Config
from benchmarking.timing import Failure, Run, measure, read_log, require_all


class Unlike(Exception):
    """htsim cannot run the same scenario."""


def records(words: list[str], count: int, width: int) -> list[list[str]]:
    if len(words) < count * width:
        raise Failure(f"a file holds fewer than the {count} records that it declares")
    return [words[at:at + width] for at in range(0, count * width, width)]


def is_quantity(text: str, units: dict[str, float], wanted: float) -> bool:
    match = re.fullmatch(r"([\d.]+)(\D*)", text)
    return bool(match and abs(float(match[1]) * units.get(match[2], 0) / wanted - 1) < 1e-9)


def read_graph(config: Config) -> tuple[list[int], dict[int, list[int]]]:
    """Return the hosts and each node's neighbours, if the links are those that htsim is given."""
    words = config.read("TOPOLOGY_FILE")
    nodes, switches, links = map(int, words[:3])
    peers = defaultdict(list)
    for a, b, rate, delay, loss in records(words[3 + switches:], links, 5):
        if float(loss) or not (
            is_quantity(rate, {"": 1, "Mbps": 1e6, "Gbps": 1e9, "Gb/s": 1e9}, 100e9)
            and is_quantity(delay, {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1}, 1e-6)
        ):
            raise Unlike("a link is not a lossless one of 100 Gb/s and 1 us")
        peers[int(a)].append(int(b))
        peers[int(b)].append(int(a))
    return sorted(set(range(nodes)) - set(map(int, words[3:3 + switches]))), peers


def number_fat_tree(hosts: list[int], peers: dict[int, list[int]]) -> dict[int, int]:
    """Map the hosts of a three-tier fat tree to htsim's numbers, which go by pod and then rack."""
    half = round((len(hosts) / 2) ** (1 / 3))
    tiers = [set(hosts)]
    for _ in range(3):
        tiers.append({peer for node in tiers[-1] for peer in peers[node]}.difference(*tiers))
    _, edges, aggregates, cores = tiers
    up = {n: sorted(set(peers[n]) & high) for low, high in zip(tiers, tiers[1:]) for n in low}
    pod = {aggregate: tuple(up[edge]) for edge in edges for aggregate in up[edge]}
    if not (
        [len(tier) for tier in tiers] == [2 * half**3, 2 * half**2, 2 * half**2, half**2]
        and all(len(peers[host]) == 1 for host in hosts)
        and all(len(peers[switch]) == 2 * half for switch in edges | aggregates | cores)
        and all(len(up[switch]) == half for switch in edges | aggregates)
        and list(Counter(tuple(up[edge]) for edge in edges).values()) == [half] * 2 * half
        and all(len({pod.get(below) for below in peers[core]}) == 2 * half for core in cores)
    ):
        raise Unlike("the topology is not a standard fat tree")
    order = sorted(hosts, key=lambda host: (up[up[host][0]], up[host]))
    return {host: number for number, host in enumerate(order)}


def convert_for_htsim(config: Config) -> tuple[int, list[tuple[int, int, int]]]:
    """Return the number of hosts, and each flow's source, destination and bytes."""
    for key, default, wanted in (
        ("CC_MODE", 1, 0),
        ("HAS_WIN", 1, 0),
        ("PACKET_PAYLOAD_SIZE", 1000, 1000),
        ("ERROR_RATE_PER_LINK", 0, 0),
        ("LINK_DOWN", 0, 0),
    ):
        if float(config.keys.get(key, default)) != wanted:
            raise Unlike(f"{key} is not {wanted}")
    numbers = number_fat_tree(*read_graph(config))
    words = config.read("FLOW_FILE")
    flows = records(words[1:], int(words[0]), 6)
    if len({float(flow[5]) for flow in flows}) != 1:
        raise Unlike("htsim_roce starts all flows at once, and this config does not")
    if not all(0 < int(flow[4]) < 2**31 for flow in flows):
        raise Unlike("htsim takes flows of 1 to 2^31 - 1 bytes")
    return len(numbers), [(numbers[int(f[0])], numbers[int(f[1])], int(f[4])) for f in flows]


def run_htsim(program: Path, config: Config, work: Path) -> Run:
    hosts, flows = convert_for_htsim(config)
    (work / "flows.cm").write_text(
        f"Nodes {hosts}\nConnections {len(flows)}\n"
        + "".join(f"{source}->{target} start 0 size {size}\n" for source, target, size in flows)
    )
    # It skips idle time but for two timers: its clock ticks 40 times in these 2 s, and the
    # sampling period of its log is set beyond them.
    options = (
        f"-tm flows.cm -nodes {hosts} -strat ecmp_host -paths 1 -mtu 1000 -linkspeed 100000"
        " -hop_latency 1 -end 2000000 -logtime 3000"
    )
    run = measure([str(program), *options.split()], work)
    require_all(len(set(re.findall(r"Flow (\S+ \d+) finished at", read_log(work)))), len(flows))
    return run
