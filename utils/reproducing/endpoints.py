# SPDX-License-Identifier: GPL-2.0-only
"""Slow targets, and pacing by duplicate ACKs: doc/endpoints.rst."""

import itertools
from typing import Iterator

from reporting.drawing import Chart, Renderer, get_marked_style, set_logarithmic
from reproducing.runner import Row, Runner
from reproducing.tables import CODE, COUNT, PERCENT, Column, Product, Sheet

PROGRAM = "rdma-endpoint"
SCHEMES = {
    "drop": "``drop``, go-back-N",
    "drop+selective": "``drop``, selective repeat",
    "drop+aimd": "``drop``, ``--cc=aimd``",
    "rnr": "``rnr``",
    "pfc": "``pfc``",
    "dupack": "``dupack``",
}
QUEUE_BYTES = 128000  # in the table
ALGORITHMS = ("none", "dcqcn", "dcqcn-paper", "hpcc", "timely", "dctcp", "swift", "powertcp")
DRAINS_GBPS = (50, 25, 10)


def name_senders(count: int) -> str:
    return f"{count} sender{'s' * (count > 1)}"


def format_bytes(size: float) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size // 1000:.0f} KB"


def compare_schemes(runner: Runner, renderer: Renderer, quick: bool) -> Iterator[Product]:
    counts = (1,) if quick else (1, 8)
    result = runner.run_one("schemes", PROGRAM,
                            ["--senders=1", "--queues=32KB,128KB"] if quick else [])
    rows = {scheme: {"scheme": scheme, "loss_free_bytes": 0} for scheme in SCHEMES}
    for row in result.read_csv("loss-free.csv"):
        own: Row = rows[row["scheme"]]
        own["loss_free_bytes"] = max(row["queue_bytes"], own["loss_free_bytes"])
    chart = Chart(1, len(counts), 2.6, sharey=True)
    for axes, count in zip(chart.axes, counts):
        trials = result.read_csv(f"endpoint-{count}.csv")
        for number, scheme in enumerate(SCHEMES, 1):
            queues = {row["queue_bytes"]: row for row in trials if row["scheme"] == scheme}
            axes.plot(list(queues), [row["retransmissions"] for row in queues.values()],
                      **get_marked_style(number))
            rows[scheme] |= {f"{key}_{count}": queues[QUEUE_BYTES][key]
                             for key in ("retransmissions", "jain")}
        axes.set(title=name_senders(count), xlabel="Receive queue")
        set_logarithmic(axes, "x", "B")
    chart.axes[0].set_ylabel("Packets sent again")
    chart.add_legend(dict(enumerate(SCHEMES, 1)), get_marked_style)
    yield renderer.render(chart, "schemes")
    yield Sheet("schemes", f"The responses, with a queue of {format_bytes(QUEUE_BYTES)}", [
        Column("scheme", "Scheme", SCHEMES.__getitem__),
        *(Column(f"retransmissions_{count}", f"Resent, {name_senders(count)}", COUNT)
          for count in counts),
        Column(f"jain_{counts[-1]}", f"Jain, {name_senders(counts[-1])}", "{:.2f}"),
        Column("loss_free_bytes", "Smallest queue with no loss", format_bytes),
    ], list(rows.values()))


def watch_bystander(runner: Runner, quick: bool) -> Sheet:
    drains = [10] if quick else DRAINS_GBPS
    # Long enough for pfc to fill a queue of dupack's size in the first half.
    results = runner.run("bystander", PROGRAM, {
        drain: ["--study=bystander", "--cc=none", "--switches=2", f"--drain={drain}Gbps",
                f"--senders={'1' if quick else '1,8'}", f"--slowTime={4 if quick else 40}ms"]
        for drain in drains})
    rows: dict[tuple[str, int], Row] = {}
    for drain, result in results.items():
        for trial in result.read_csv("bystander.csv"):
            row = rows.setdefault((trial["scheme"], trial["senders"]),
                                  {key: trial[key] for key in ("scheme", "senders")})
            row |= {f"{key}_{drain}": trial[key] for key in
                    ("queue_bytes", "retransmissions", "goodput_share", "bystander_share")}
    return Sheet("bystander", "The bystander's share of what is left, and the target's goodput", [
        Column("scheme", "Scheme", CODE), Column("senders", "Senders"),
        *(Column(f"{key}_share_{drain}", f"{who}, {drain} Gb/s", PERCENT)
          for key, who in (("bystander", "Bystander"), ("goodput", "Target")) for drain in drains),
    ], [rows[case] for case in sorted(rows)])


def summarize_bound(cc: str, cases: list[Row]) -> Row:
    shares = [case["half_retransmissions"] / max(case["half_drop_retransmissions"], 1)
              for case in cases]
    return {
        "cc": cc,
        "cases": len(cases),
        "retransmissions": sum(case["retransmissions"] for case in cases),
        "least_goodput_share": min(case["goodput_share"] for case in cases),
        "least_jain": min(case["jain"] for case in cases),
        "most_recovery_rtts": max(case["recovery_rtts"] for case in cases),
        "half_over_a_tenth": sum(share > 0.1 for share in shares),
        "half_worst_share": max(shares),
    }


def try_bound(runner: Runner, quick: bool) -> Iterator[Product]:
    grid = [("hpcc", 3, 10)] if quick else itertools.product(ALGORITHMS, (1, 2, 3), DRAINS_GBPS)
    results = runner.run("bound", PROGRAM, {
        (cc, switches, drain): ["--study=bound", "--senders=1,2,8,64", f"--cc={cc}",
                                f"--switches={switches}", f"--drain={drain}Gbps"]
        for cc, switches, drain in grid})
    cases = [{"cc": cc, "switches": switches, "drain_gbps": drain, **row}
             for (cc, switches, drain), result in results.items()
             for row in result.read_csv("bound.csv")]
    yield Sheet("bound-cases", "", [], cases)
    yield Sheet("bound", "dupack with the queue that should lose nothing, and with half of it", [
        Column("cc", "Algorithm", CODE), Column("cases", "Cases"),
        Column("retransmissions", "Resent", COUNT),
        Column("least_goodput_share", "Least goodput", PERCENT),
        Column("least_jain", "Least Jain", "{:.2f}"),
        Column("most_recovery_rtts", "Most RTTs back"),
        Column("half_over_a_tenth", "Half: cases over 10%"),
        Column("half_worst_share", "Half: worst", PERCENT),
    ], [summarize_bound(cc, list(own))
        for cc, own in itertools.groupby(cases, lambda case: str(case["cc"]))])


def reproduce(runner: Runner, renderer: Renderer, quick: bool) -> Iterator[Product]:
    yield from compare_schemes(runner, renderer, quick)
    yield watch_bystander(runner, quick)
    yield from try_bound(runner, quick)
