# SPDX-License-Identifier: GPL-2.0-only
"""The rows that utils/benchmark prints, and the figures that compare them."""

from dataclasses import dataclass, field
from typing import Iterator, Optional

from benchmarking.cases import LONGER, WIDER
from benchmarking.timing import Run

# A case's budget: so many times the plain case's time for each packet-hop, and this for a message.
HOP_ALLOWANCE = 2
MESSAGE_ALLOWANCE_S = 2e-6


@dataclass
class Row:
    """One simulator on one case. The ratios are its figures over rdma-sim's."""

    case: str
    simulator: str
    runs: list[Run] = field(default_factory=list)
    time_s: Optional[float] = None
    ns_per_packet_hop: Optional[float] = None
    budget_share: Optional[float] = None
    peak_bytes: Optional[float] = None
    time_ratio: Optional[float] = None
    memory_ratio: Optional[float] = None
    failure: Optional[str] = None
    skipped: Optional[str] = None


def charge(row: Row, plain: Row) -> None:
    """Work out the share of its budget that a row has taken."""
    if row.time_s and row.ns_per_packet_hop and plain.ns_per_packet_hop:
        run = row.runs[0]
        row.budget_share = row.time_s / (
            HOP_ALLOWANCE * 1e-9 * plain.ns_per_packet_hop * run.packet_hops
            + MESSAGE_ALLOWANCE_S * run.messages
        )


def describe_growth(rows: list[Row]) -> Iterator[str]:
    """Compare the cases that differ only in size or in length, if they have run."""
    time = {row.case: row.time_s for row in rows if row.time_s}
    peak = {row.case: row.peak_bytes for row in rows if row.peak_bytes}
    run = {row.case: row.runs[0] for row in rows if row.time_s}
    if all(case in time for pair in WIDER for case in pair):
        small, large = (
            1e9 * (time[case] - time[bare]) / (run[case].packet_hops - run[bare].packet_hops)
            for case, bare in WIDER
        )
        yield (
            f"{WIDER[1][0]} over {WIDER[0][0]}, set-up apart: {large:.1f} over {small:.1f} ns"
            f" a hop, {large / small:.2f}x"
        )
    for short, long in LONGER:
        if short in time and long in time:
            kept = (peak[long] - peak[short]) / (run[long].messages - run[short].messages)
            yield (
                f"{long} over {short}: {run[long].packet_hops / run[short].packet_hops:.1f}x the"
                f" hops, {time[long] / time[short]:.1f}x the time, {kept:.0f} more bytes a flow"
            )


def format_row(row: Row, width: int) -> str:
    def cell(value: Optional[float], form: str) -> str:
        return "" if value is None else form.format(value)

    start = f"{row.case:{width}}  {row.simulator:9}"
    if row.peak_bytes is None:
        return start + (f"  FAILED: {row.failure}" if row.failure else f"  skipped: {row.skipped}")
    bound = "<" * any(run.peak_is_upper_bound for run in row.runs)
    return start + format_cells(
        cell(row.time_s, "{:.3f}"),
        cell(row.ns_per_packet_hop, "{:.1f}"),
        cell(row.runs[0].messages or None, "{}"),
        cell(row.budget_share, "{:.0%}"),
        cell(row.peak_bytes / 1e6, bound + "{:.1f}"),
        cell(row.time_ratio, "{:.2f}x"),
        cell(row.memory_ratio, "{:.2f}x"),
    )


def format_cells(*cells: str) -> str:
    return "".join(f"{cell:>10}" for cell in cells).rstrip()
