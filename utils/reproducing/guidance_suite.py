# SPDX-License-Identifier: GPL-2.0-only
"""The scenarios that judge a guidance policy, and their table."""

import math
from statistics import fmean, geometric_mean
from typing import Iterable

from reproducing.runner import Result, Row, Runner
from reproducing.tables import Column, Sheet

CLOS = "leafspine:leaves=4,hosts=8,spines=2,uplink=400Gbps"
THIN = "leafspine:leaves=4,hosts=8,spines=2,uplink=100Gbps"
SLOW = "leafspine:leaves=4,hosts=8,spines=2,rate=25Gbps,uplink=100Gbps"
FAST = "leafspine:leaves=4,hosts=8,spines=8,rate=400Gbps"


def poisson(cdf: str, load: float, time: str) -> str:
    return f"poisson:cdf={cdf},load={load},time={time}"


def mix(microseconds: int) -> str:
    """Hadoop traffic, and eight incasts spread over its time."""
    return (
        poisson("hadoop", 0.3, f"{microseconds}us")
        + f"+incast:senders=20,size=350KB,repeat=8,interval={microseconds // 8}us"
    )


# Congestion control, topology and workload. None of these fabrics occurs in training.
SUITE = {
    "incast-32": ("dcqcn", "star:hosts=33", "incast:size=1MB"),
    "incast-timely": ("timely", CLOS, "incast:senders=24,size=2MB"),
    "incast-hpcc": ("hpcc", "fattree:k=6", "incast:senders=40,size=800KB"),
    "join-leave": (
        "dcqcn",
        "star:hosts=20",
        "incast:senders=2,size=80MB+incast:senders=8,size=4MB,start=2ms,repeat=2,interval=7ms",
    ),
    "mix": ("dcqcn", CLOS, mix(10000)),
    "mix-timely": ("timely", CLOS, mix(10000)),
    "mix-hpcc": ("hpcc", CLOS, mix(10000)),
    "mix-25g": ("dcqcn", SLOW, mix(40000)),
    "mix-400g": ("dcqcn", FAST, mix(2500)),
    "websearch": ("dcqcn", CLOS, poisson("websearch", 0.6, "20ms")),
    "websearch-swift": ("swift", "fattree:k=6", poisson("websearch", 0.4, "10ms")),
    "storage-dctcp": ("dctcp", "star:hosts=24", poisson("storage", 0.6, "5ms")),
    "light": ("dcqcn", CLOS, poisson("websearch", 0.1, "40ms")),
    "light-hpcc": ("hpcc", CLOS, poisson("hadoop", 0.1, "20ms")),
    "core": ("dcqcn", THIN, poisson("websearch", 0.2, "20ms")),
    "core-hpcc": ("hpcc", THIN, poisson("hadoop", 0.2, "20ms")),
    "core-permutation": ("timely", THIN, "permutation:size=4MB"),
    "alltoall": ("dcqcn", CLOS, "alltoall:size=1MB"),
}

# The heading of each ratio: its figure, its guide, and the guide that it is divided by.
RATIOS = {
    "FCT f/b": ("fct_mean_us", "fair", "base"),
    "FCT r/b": ("fct_mean_us", "rdi", "base"),
    "FCT r/f": ("fct_mean_us", "rdi", "fair"),
    "short r/b": ("fct_p99_short_us", "rdi", "base"),
    "long r/f": ("fct_p99_long_us", "rdi", "fair"),
    "thru f/b": ("throughput_gbps", "fair", "base"),
    "thru r/b": ("throughput_gbps", "rdi", "base"),
    "CPU r/b": ("cpu_s", "rdi", "base"),
}


def name_scenario(cc: str, topology: str, workload: str) -> list[str]:
    """Return its options, with seeds that training never had."""
    return [f"--cc={cc}", f"--topology={topology}", f"--workload={workload}", "--seed=11"]


def get_mean(result: Result, guide: str, figure: str) -> float:
    """Over the seeds that have the figure."""
    values = [run[figure] for run in result.read_csv("evaluation.csv")
              if run["guide"] == guide and not math.isnan(run[figure])]
    return fmean(values) if values else math.nan


def run_suite(runner: Runner, names: Iterable[str], options: list[str]) -> dict[str, Result]:
    return runner.run("suite", "rdma-eval", {
        name: [*name_scenario(*SUITE[name]), "--seeds=5", *options] for name in names})


def tabulate_suite(results: dict[str, Result]) -> Sheet:
    rows: list[Row] = [{"scenario": name, "cc": SUITE[name][0],
                        "fct_mean_us_base": get_mean(result, "base", "fct_mean_us")}
                       for name, result in results.items()]
    columns = [Column("scenario", "Scenario"), Column("cc", "CC"),
               Column("fct_mean_us_base", "Base us", "{:,.1f}")]
    means: Row = {"scenario": "geometric mean"}
    for heading, (figure, guide, other) in RATIOS.items():
        key = f"{figure}_{guide}_over_{other}"
        columns.append(Column(key, heading, "{:.3f}"))
        for row, result in zip(rows, results.values()):
            row[key] = get_mean(result, guide, figure) / get_mean(result, other, figure)
        known = [row[key] for row in rows if row[key] > 0]
        means[key] = geometric_mean(known) if known else None
    return Sheet("suite", "Ratios among base (b), fair (f) and rdi (r)", columns, [*rows, means])
