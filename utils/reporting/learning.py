# SPDX-License-Identifier: GPL-2.0-only
"""The learning curves of rdma-train."""

from typing import Iterator

from matplotlib.ticker import MaxNLocator

from reporting.content import Item, Note
from reporting.drawing import Chart, Renderer, get_style
from reporting.results import Training


def describe_learning(trainings: list[Training], renderer: Renderer) -> Iterator[Item]:
    if not trainings:
        return
    curves = {one: one.read("curve", "iteration", "reward", "fct_over_fair") for one in trainings}
    judged = any(curve.fct_over_fair.count() for curve in curves.values())
    chart = Chart(1, 1 + judged, 2.5, sharex=True)
    for training, curve in curves.items():
        style = get_style(training.number)
        chart.axes[0].plot(curve.iteration, curve.reward, marker="o", markersize=1.5, **style)
        points = curve.dropna()
        if len(points):
            chart.axes[1].plot(points.iteration, points.fct_over_fair, marker="o", **style)
        else:
            yield Note("there is no held-out result. That takes simulated episodes, --heldOut=1 "
                       "or more and --iterations=10 or more.", [training.name])
    if judged:
        chart.axes[1].axhline(1, color="0.5", linewidth=0.8)
    for axes, quantity in zip(chart.axes, ("Mean reward", "Held-out mean FCT over fair's")):
        axes.set(xlabel="Iteration", ylabel=quantity)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=(1, 2, 5, 10)))
    chart.add_legend({training.number: training.label for training in trainings})
    caption = "The reward in training."
    if judged:
        caption += " On the held-out episodes, below 1 is better than --guide=fair."
    yield renderer.render(chart, "learning", caption)
