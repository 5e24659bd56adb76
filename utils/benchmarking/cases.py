# SPDX-License-Identifier: GPL-2.0-only
"""The named cases of utils/benchmark, and the files that some of them read."""

import random
from functools import cache
from typing import Callable

SMALL = "--topology=leafspine:leaves=4,hosts=8,spines=4"
LARGE = "--topology=fattree:k=16"
WEB = "--workload=poisson:cdf=websearch,load=0.5"
# It stops with the arrivals, or most of a short run would be the tail of a few long flows.
BUSY = "--workload=poisson:cdf=hadoop,load=0.5,time=500us --stop=500us"

# Each runs on 32 hosts under its name, and on 1,024 as NAME-1024. It begins where the topology's
# SPEC ends.
FEATURES = {
    **{
        name: f" --cc={name}"
        for name in "dcqcn dcqcn-paper hpcc timely dctcp swift powertcp aimd none".split()
    },
    "guided": " --guide=fair",
    "go-back-n": ",loss=0.00001",
    "selective": ",loss=0.001 --ns3::rdma::Nic::Recovery=Selective",
    **{name: f" --routing={name}" for name in ("spray", "flowlet", "least-loaded")},
    "watchdog": " --ns3::rdma::Switch::WatchdogDetection=10ms",
    "dupack": " --endpoint=dupack:queue=16MB,drain=60Gbps",
    **{f"slow-{kind}": f" --endpoint={kind}:drain=60Gbps" for kind in ("pfc", "rnr", "drop")},
    "series": " --series",
    "pcap": " --pcap=0",
}
POISSON = f"{SMALL} {WEB},time=20ms"
TORUS = "--topology=torus:k=16x8x8 --workload=permutation:size=2MB --cc=none"

# The arguments of rdma-sim, or another of the module's programs and its arguments.
CASES = {
    **{name: f"{SMALL}{rest} {WEB},time=20ms" for name, rest in FEATURES.items()},
    "failure": f"{POISSON} --fail=switch:node=36,at=5ms,until=10ms",
    "weights": f"{POISSON}+permutation:size=20MB,priority=4 --ns3::rdma::Fabric::Weight4=3",
    "adaptive": "--topology=torus:k=8x4 --workload=permutation:size=50MB --routing=adaptive",
    "allreduce": f"{SMALL} --workload=allreduce:size=1MiB,repeat=40",
    "alltoall": f"{SMALL} --workload=alltoall:size=1KiB,repeat=300",
    "mixed-delays": f"--topology=file:mixed-32.txt {WEB},time=20ms",
    "mixed-allreduce": "--topology=file:mixed-32.txt --workload=allreduce:size=8MiB,repeat=6",
    "mostly-idle": f"{SMALL} --workload=poisson:cdf=hadoop,load=0.002,time=4s",
    "hpcc-files": "--hpccConfig=hpcc-32.conf",
    "script": "rdma-writes --messages=500",
    "verbs": "rdma-verbs",
    "tcp": f"rdma-tcp {POISSON}",
    "eager": f"{POISSON} --eager",
    "trace-sinks": "rdma-writes --messages=50 --trace",
    **{f"{name}-1024": f"{LARGE}{rest} {BUSY}" for name, rest in FEATURES.items()},
    "permutation-128": "--topology=fattree:k=8 --workload=permutation:size=10MB --cc=none",
    "permutation-1024": f"{LARGE} --workload=permutation:size=2MB --cc=none",
    "torus-1024": TORUS,
    "bmg-1024": "--topology=bmg:n=1024 --workload=permutation:size=2MB --cc=none",
    "adaptive-1024": f"{TORUS} --routing=adaptive",
    "allreduce-1024": f"{LARGE} --workload=allreduce:size=1MiB --cc=none",
    "alltoall-1024": f"{LARGE} --workload=alltoall:size=1KiB --cc=none",
    "mixed-delays-1024": f"--topology=file:mixed-1024.txt {BUSY}",
    "mostly-idle-1024": f"{LARGE} --workload=poisson:cdf=hadoop,load=0.0002,time=1s",
    "hpcc-files-1024": "--hpccConfig=hpcc-1024.conf",
    "script-1024": f"rdma-writes {LARGE}",
    "verbs-1024": f"rdma-verbs {LARGE} --stop=1ms",
    "million-flows": f"{SMALL} --workload=uniform:size=1KB,flows=31250,interval=200ns",
    "million-flows-1024": f"{LARGE} --workload=uniform:size=1KB,flows=977,interval=200ns",
    "million-flows-file": f"{SMALL} --workload=file:million.txt",
    "10000-qps": "--topology=star:hosts=2 --workload=uniform:size=200KB,flows=10000",
    "10000-senders": "--topology=star:hosts=10001 --workload=incast:senders=10000,size=200KB",
    "4000-ports": "--topology=star:hosts=4000 --workload=permutation:size=1MB",
    "4000-ports-poisson": f"--topology=star:hosts=4000 {WEB},time=200us",
    "torus-8192": "--topology=torus:k=32x16x16 --workload=uniform:size=20KB,flows=5,interval=10us",
    "trivial": "--topology=star:hosts=2 --workload=permutation:size=1KB",
    "set-up-1024": f"{LARGE} --workload=permutation:size=1 --cc=none",
    "set-up-16000": "--topology=fattree:k=40 --workload=permutation:size=1 --cc=none",
    "growth-1024": f"{LARGE} --workload=permutation:size=500KB --cc=none",
    "growth-16000": "--topology=fattree:k=40 --workload=permutation:size=500KB --cc=none",
    "short": f"{SMALL} --workload=poisson:cdf=hadoop,load=0.3,time=15ms",
    "long": f"{SMALL} --workload=poisson:cdf=hadoop,load=0.3,time=150ms",
    "short-file": f"{SMALL} --workload=file:100000.txt",
}

PLAIN = "dcqcn"
# Their cost is reported, or is not one of packets, so they have no budget.
UNBUDGETED = ("pcap", "eager", "trace-sinks", "trivial", "set-up", "growth")
# A small and a large fabric, each with a case that does nothing but set it up.
WIDER = (("growth-1024", "set-up-1024"), ("growth-16000", "set-up-16000"))
# The second of each pair simulates ten times as long as the first.
LONGER = (("short", "long"), ("short-file", "million-flows-file"))


def split_command(case: str) -> list[str]:
    """Return the name of a case's program, and then its arguments."""
    words = CASES[case].split()
    return ["rdma-sim", *words] if words[0].startswith("--") else words


def make_leaf_spine(leaves: int, hosts: int, spines: int, down: str, up: str) -> str:
    """Return an HPCC topology file, with `hosts` on each leaf and the two delays."""
    first = leaves * hosts
    links = [f"{host} {first + host // hosts} 100Gbps {down} 0" for host in range(first)] + [
        f"{first + leaf} {first + leaves + spine} 100Gbps {up} 0"
        for leaf in range(leaves)
        for spine in range(spines)
    ]
    switches = range(first, first + leaves + spines)
    header = [f"{switches.stop} {len(switches)} {len(links)}", " ".join(map(str, switches))]
    return "\n".join(header + links) + "\n"


def make_flows(count: int, hosts: int, sizes: tuple[int, ...], load: float) -> str:
    """Return an HPCC flow file of Poisson arrivals between random hosts of 100 Gb/s."""
    draw = random.Random(1)
    per_second = load * hosts * 100e9 / 8 / (sum(sizes) / len(sizes))
    lines, start = [str(count)], 2.0
    for _ in range(count):
        start += draw.expovariate(per_second)
        source = draw.randrange(hosts)
        target = (source + draw.randrange(1, hosts)) % hosts
        lines.append(f"{source} {target} 3 100 {draw.choice(sizes)} {start:.9f}")
    return "\n".join(lines) + "\n"


def make_config(hosts: int) -> str:
    """Return an HPCC config with all its outputs on."""
    return (
        f"TOPOLOGY_FILE even-{hosts}.txt\nFLOW_FILE flows-{hosts}.txt\nCC_MODE 3\nVAR_WIN 1\n"
        "MI_THRESH 0\nRATE_AI 40Mb/s\nBUFFER_SIZE 32\nFCT_OUTPUT_FILE fct.txt\n"
        "PFC_OUTPUT_FILE pfc.txt\nQLEN_MON_FILE qlen.txt\nKMIN_MAP 1 100000000000 400\n"
        "KMAX_MAP 1 100000000000 1600\nPMAX_MAP 1 100000000000 0.2\n"
    )


MIX = (500, 500, 2000, 2000, 10000, 10000, 50000, 200000, 1000000)
FILES: dict[str, Callable[[], str]] = {
    "mixed-32.txt": lambda: make_leaf_spine(4, 8, 4, "25ns", "10us"),
    "mixed-1024.txt": lambda: make_leaf_spine(32, 32, 32, "25ns", "10us"),
    "even-32.txt": lambda: make_leaf_spine(4, 8, 8, "1us", "1us"),
    "even-1024.txt": lambda: make_leaf_spine(32, 32, 32, "1us", "1us"),
    "flows-32.txt": lambda: make_flows(15000, 32, MIX, 0.5),
    "flows-1024.txt": lambda: make_flows(15000, 1024, MIX, 0.5),
    "hpcc-32.conf": lambda: make_config(32),
    "hpcc-1024.conf": lambda: make_config(1024),
    "100000.txt": lambda: make_flows(100000, 32, (1000,), 0.3),
    "million.txt": lambda: make_flows(1000000, 32, (1000,), 0.3),
}


@cache
def make_inputs(text: str) -> dict[str, str]:
    """Return, by name, the files that a case names in `text`, and those that they name."""
    inputs = {name: make() for name, make in FILES.items() if name in text}
    for name in [name for name in inputs if name.endswith(".conf")]:
        inputs.update(make_inputs(inputs[name]))
    return inputs
