# SPDX-License-Identifier: GPL-2.0-only
"""Learned receiver guidance: doc/guidance.rst and doc/training.rst."""

from typing import Iterator

from reporting.content import Item, Picture
from reporting.drawing import Chart, Renderer, get_point_style
from reporting.flows import draw_slowdown
from reporting.learning import describe_learning
from reporting.results import Run, Training
from reproducing.guidance_suite import (CLOS, SUITE, get_mean, mix, name_scenario, run_suite,
                                        tabulate_suite)
from reproducing.runner import Result, Row, Runner
from reproducing.tables import CODE, Column, Product, Sheet, round_readably

PROGRAM = "rdma-eval"
GUIDES = ("base", "fair", "rdi")
TAILS = {"fct_mean_us": "Mean FCT", "fct_p99_short_us": "p99 under 100 KB",
         "fct_p99_us": "p99 of all"}
# DCQCN's further runs, which part the window's gain from the guide's: options and guide.
WINDOW_RUNS = {
    "``rdi``, ``WindowGain=0``": ("--ns3::rdma::Guidance::WindowGain=0", "rdi"),
    "none, ``Window=Fixed``": ("--ns3::rdma::Nic::Window=Fixed", "base"),
}
SMALL_MIX = "poisson:cdf=hadoop,load=0.3,time=100us+incast:senders=20,size=350KB"
LEAD_CASES = {
    "32-to-1 incast": SUITE["incast-32"],
    "Web search": SUITE["websearch"],
    "24-host all-to-all of 300 KB": ("dcqcn", "star:hosts=24", "alltoall:size=300KB"),
}


def get_picture(items: Iterator[Item]) -> Picture:
    return next(item for item in items if isinstance(item, Picture))


def describe_run(result: Result, guide: str, base: Result) -> Row:
    row = {figure: get_mean(result, guide, figure)
           for figure in (*TAILS, "pause_time_us", "victim_goodput_gbps")}
    if (result, guide) != (base, "base"):
        row |= {f"{figure}_change": row[figure] / get_mean(base, "base", figure) - 1
                for figure in TAILS}
    return row


def compare_on_mix(runner: Runner, renderer: Renderer, quick: bool) -> Iterator[Product]:
    def name(cc: str) -> list[str]:
        return [*name_scenario(cc, CLOS, SMALL_MIX if quick else mix(10000)),
                "--ns3::rdma::Switch::BufferSize=4MiB", f"--seeds={1 if quick else 3}"]

    algorithms = ["dcqcn"] if quick else ["dcqcn", "timely", "hpcc"]
    results = runner.run("mix", PROGRAM, {cc: name(cc) for cc in algorithms})
    windows = runner.run("windows", PROGRAM, {
        label: [*name("dcqcn"), option, f"--only={guide}"]
        for label, (option, guide) in WINDOW_RUNS.items() if not quick})
    rows: list[Row] = [
        {"cc": cc, "guide": "none" if guide == "base" else CODE.format(guide),
         **describe_run(result, guide, result)}
        for cc, result in results.items() for guide in GUIDES]
    # Each evaluation picks its own victims, so those of these runs are not the same flows.
    rows[len(GUIDES):len(GUIDES)] = [
        {"cc": "dcqcn", "guide": label,
         **describe_run(result, WINDOW_RUNS[label][1], results["dcqcn"]),
         "victim_goodput_gbps": None} for label, result in windows.items()]
    columns = [Column("cc", "CC"), Column("guide", "Guide")]
    for figure, heading in TAILS.items():
        columns += [Column(figure, heading, round_readably),
                    Column(f"{figure}_change", "Change", "{:+.1%}")]
    columns += [Column("pause_time_us", "Pause time", round_readably),
                Column("victim_goodput_gbps", "Victims", round_readably)]
    yield Sheet("mix", "Hadoop traffic with incasts, in us and Gb/s", columns, rows)
    labels = ("DCQCN", "with fair", "with rdi")
    runs = [Run(results["dcqcn"].folder / guide, label, number)
            for number, (guide, label) in enumerate(zip(GUIDES, labels), 1)]
    yield get_picture(draw_slowdown(runs, renderer))


def draw_suite(suite: Sheet, renderer: Renderer) -> Picture:
    chart = Chart(1, 1, 2.9)
    axes = chart.axes[0]
    names = [row["scenario"] for row in suite.rows]
    for number, guide in enumerate(GUIDES[1:], 2):
        axes.plot([row[f"fct_mean_us_{guide}_over_base"] for row in suite.rows],
                  **get_point_style(number))
    axes.axhline(1, color="0.3", linewidth=0.8)
    axes.set_xticks(range(len(names)), names, rotation=40, ha="right", rotation_mode="anchor")
    axes.set(ylabel="Mean FCT over base's", ylim=(0, None))
    chart.add_legend({2: "fair", 3: "rdi"}, get_point_style)
    return renderer.render(chart, "suite")


def judge_on_suite(runner: Runner, renderer: Renderer, quick: bool) -> Iterator[Product]:
    results = run_suite(runner, ["join-leave"] if quick else SUITE, ["--seeds=1"] * quick)
    suite = tabulate_suite(results)
    yield suite
    yield draw_suite(suite, renderer)
    columns = [Column("guide", "Run", CODE),
               Column("convergence_us", "Settling time", "{:,.0f} us"),
               Column("fairness", "Jain's index", "{:.2f}")]
    yield Sheet("convergence", "Convergence in join-leave", columns, [
        {"guide": guide, **{column.key: get_mean(results["join-leave"], guide, column.key)
                            for column in columns[1:]}} for guide in GUIDES])


def compare_with_fixed_lead(runner: Runner, quick: bool) -> Sheet:
    cases = {"Incast": ("dcqcn", "star:hosts=5", "incast:size=1MB")} if quick else LEAD_CASES
    options = {"lead": ["--only=fair", "--ns3::rdma::Guidance::Lead=2"],
               "rdi": ["--only=fair,rdi"]}
    results = runner.run("lead", PROGRAM, {
        (case, rule): [*name_scenario(*scenario), *options[rule], f"--seeds={1 if quick else 3}"]
        for case, scenario in cases.items() for rule in options})
    rows: list[Row] = [{"traffic": case} for case in cases]
    columns = [Column("traffic", "Traffic")]
    for figure, heading in (("fct_mean_us", "Mean FCT"), ("throughput_gbps", "Throughput")):
        for rule, guide, label in (("lead", "fair", "``Lead=2``"), ("rdi", "rdi", "policy")):
            columns.append(Column(f"{figure}_{rule}", f"{heading}, {label}", "{:+.1%}"))
            for case, row in zip(cases, rows):
                row[f"{figure}_{rule}"] = (get_mean(results[case, rule], guide, figure)
                                           / get_mean(results[case, "rdi"], "fair", figure) - 1)
    return Sheet("lead", "A fixed lead and the policy, each against fair", columns, rows)


def learn_online(runner: Runner, quick: bool) -> Sheet:
    star, exchange = "star:hosts=12", f"alltoall:size={'100KB' if quick else '1MB'}"
    trained = runner.run_one("exchange", "rdma-train", [
        f"--topology={star}", f"--workload={exchange}", f"--iterations={1 if quick else 10}",
        "--episodes=4", "--heldOut=0", "--jobs=1"])
    shift = f"{exchange}+incast:size=1MB,start=2ms,repeat={1 if quick else 400},interval=1200us"
    policies = {"Trained on all-to-alls": [f"--policy={trained.folder / 'policy.json'}"]}
    if not quick:
        policies["Shipped"] = []
    results = runner.run("online", PROGRAM, {
        name: [*name_scenario("dcqcn", star, shift), "--only=rdi,online", *options]
        for name, options in policies.items()})
    return Sheet("online", "Mean FCT after a shift to incasts", [
        Column("policy", "Policy"), Column("rdi", "Frozen", "{:,.0f} us"),
        Column("online", "Online", "{:,.0f} us"),
    ], [{"policy": name, **{run: get_mean(result, run, "fct_mean_us") for run in ("rdi", "online")}}
        for name, result in results.items()])


def train(runner: Runner, renderer: Renderer, quick: bool) -> Iterator[Product]:
    small = ["--iterations=2", "--episodes=1", "--heldOut=0"] * quick
    result = runner.run_one("training", "rdma-train", ["--seed=1", "--jobs=1", *small])
    yield get_picture(describe_learning([Training(result.folder, "rdma-train --seed=1", 1)],
                                        renderer))
    yield Sheet("learning", "Training", [
        Column("iteration", "Iteration"), Column("transitions", "Transitions", "{:,}"),
        Column("fct_over_fair", "Held-out mean FCT over ``fair``'s", "{:.3f}"),
    ], [row for row in result.read_csv("curve.csv") if quick or row["fct_over_fair"] > 0])


def reproduce(runner: Runner, renderer: Renderer, quick: bool) -> Iterator[Product]:
    yield from compare_on_mix(runner, renderer, quick)
    yield from judge_on_suite(runner, renderer, quick)
    yield compare_with_fixed_lead(runner, quick)
    yield learn_online(runner, quick)
    yield from train(runner, renderer, quick)
