"""Lesson 04."""

import functools
from dataclasses import replace

import numpy as np

from logreg_lab import style
from logreg_lab.explore.parts import cost_map, marks, samples
from logreg_lab.explore.parts.curve import Curve
from logreg_lab.explore.parts.fitting import best_theta
from logreg_lab.explore.parts.marks import Array
from logreg_lab.explore.scene import (
    WIDE,
    Choice,
    Player,
    Readout,
    Scene,
    Slider,
    Stage,
    number,
    tally,
)

STEPS = 100


def _verdict(costs: Array, lowest: float, raw: bool) -> tuple[str, bool]:
    """What a whole run did, and whether that is a warning."""
    rises = np.count_nonzero(~(np.diff(costs) <= 1e-9))
    gap = costs[-1] - lowest
    if rises:
        outcome = "it recovers in the end" if gap < 0.001 else "it has not settled by the end"
        return (
            f"The cost rises on {rises} of the {STEPS} steps, and peaks at {number(costs.max())}; "
            f"{outcome}. A step this long jumps across the valley and lands higher up the other "
            "side. Lower the learning rate.",
            True,
        )
    if gap < 0.001:
        arrival = np.argmax(costs - lowest < 0.001)
        return f"The cost never rises, and is within 0.001 of the lowest by step {arrival}.", False
    advice = (
        "The raw feature makes a narrow valley: a rate that is safe across it crawls along it."
        if raw
        else "A higher learning rate would get further."
    )
    return f"After {STEPS} steps the cost is still {gap:.3f} above the lowest. {advice}", False


class Descent(Scene):
    title = "Gradient descent, step by step"
    alt = "The path of gradient descent on a map of the cost, the cost at each step, and the fit."
    controls = {
        "step": Player("Step", STEPS, 0, STEPS),
        "alpha": Slider("Learning rate α", 1, 0.0001, 100, 0.05, log=True),
        "data": Choice("Data", list(samples.ONE_FEATURE)),
        "feature": Choice("Feature", ["Standardised", "Raw"]),
    }

    def stage(self, data: str, feature: str) -> Stage:
        your, dataset, raw = self.your, samples.ONE_FEATURE[data](), feature == "Raw"
        figure, (left, middle, right) = style.figure(3, size=WIDE, width_ratios=[1.2, 1, 1])

        def inputs(points: Array) -> Array:
            column = points if raw else your.standardize(dataset.X, points)
            return samples.design(replace(dataset, X=column), scaled=False)

        X, y = inputs(dataset.X), dataset.y
        best = best_theta(X, y)
        lowest = your.stable_cost(best, X, y)
        corners = cost_map.around(np.zeros(2), best, margin=0.3 if raw else 0.4)
        corners[1, 1] += best[1] / 2  # room to overshoot
        cost_map.draw_log_loss(left, X, y, best, corners)
        # Linear up to 1, where a good run stays; logarithmic above, where a bad one goes.
        middle.set_yscale("symlog", linthresh=1, linscale=5 if raw else 3)
        ticks = [0, 0.5, 1, 10, 1000, 100_000] if raw else [0, 0.25, 0.5, 0.75, 1, 10]
        middle.set_yticks(ticks, [f"{tick:g}".replace("100000", "10⁵") for tick in ticks])
        middle.set(xlim=(-3, STEPS + 3), ylim=(0, 2e6 if raw else 10), xlabel="step", ylabel="cost")
        middle.axhline(lowest, color=style.GREY, linewidth=0.8, linestyle=":")
        curve = Curve(right, dataset)
        grid = inputs(curve.grid)
        for axes, heading in ((left, "Path"), (middle, "Cost"), (right, "Fit")):
            style.title(axes, heading)
        ahead = [marks.line(a, color=style.GREY, linewidth=0.5, alpha=0.6) for a in (left, middle)]
        behind = [
            marks.line(a, cost_map.PATH, color=style.INK, linewidth=0.6) for a in (left, middle)
        ]
        spots = [
            marks.line(a, marks.SPOT, markersize=7, clip_on=False, label="now")
            for a in (left, middle)
        ]
        marks.key(figure)

        @functools.lru_cache(maxsize=1)
        def run(alpha: float) -> tuple[Array, Array]:
            path = your.gradient_descent(np.zeros(2), X, y, alpha, STEPS)
            return path, np.array([your.stable_cost(theta, X, y) for theta in path])

        def draw(step: int, alpha: float) -> Readout:
            path, costs = run(alpha)
            for at, points in enumerate((path, np.c_[np.arange(STEPS + 1), costs])):
                ahead[at].set_data(points[step:].T)
                behind[at].set_data(points[: step + 1].T)
                spots[at].set_data(marks.inside(figure.axes[at], points[step]))
            theta = path[step]
            _, wrong = curve.show(your.predict_proba(theta, grid), your.predict_proba(theta, X))
            off_map = np.any((theta < corners[0]) | (theta > corners[1]))
            figures = {
                "θ (off the map)" if off_map else "θ": ", ".join(map(number, theta)),
                "Cost": number(costs[step], 4),
                "Lowest possible": number(lowest, 4),
                "Accuracy": tally(wrong)["Accuracy"],
            }
            return Readout(figures, *_verdict(costs, lowest, raw))

        return Stage(figure, draw)
