"""Lesson 03."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from logreg_lab import style
from logreg_lab.explore.parts import cost_map, marks, samples
from logreg_lab.explore.parts.curve import Curve
from logreg_lab.explore.parts.fitting import best_theta
from logreg_lab.explore.parts.marks import Array
from logreg_lab.explore.scene import WIDE, Choice, Readout, Scene, Slider, Stage, number, tally

LIMIT = 10


class _Surface:
    """One cost's map, with a dot at θ and a stroke that points downhill."""

    def __init__(self, axes: Axes, title: str, cost: Callable[[Array], float]) -> None:
        self._cost = cost
        ticks = np.linspace(-LIMIT, LIMIT, 45)
        heights = self._over(ticks, ticks)
        levels = heights.min() + np.ptp(heights) * np.linspace(0, 1.001, 17) ** 1.5
        cost_map.draw_map(axes, ticks, ticks, heights, levels)
        axes.set(xticks=[-LIMIT, 0, LIMIT], yticks=[-LIMIT, 0, LIMIT])
        axes.yaxis.labelpad = -4
        style.title(axes, title)
        self._stroke = marks.line(
            axes, marks.BOUNDARY, clip_on=False, label="downhill (longer is steeper)"
        )
        self._dot = marks.line(axes, marks.SPOT, markersize=8, clip_on=False, label="your θ")

    def _over(self, theta0: Array, theta1: Array) -> Array:
        return np.array([[self._cost(np.array([a, b])) for a in theta0] for b in theta1])

    def show(self, theta: Array) -> tuple[float, float]:
        """Returns the cost at theta, and its steepness there."""
        near = np.array([-0.001, 0, 0.001])
        patch = self._over(theta[0] + near, theta[1] + near)
        uphill = np.array(np.gradient(patch, near, near))[::-1, 1, 1]
        self._dot.set_data(theta[:, None])
        self._stroke.set_data(np.c_[theta, theta - 8 * uphill])
        return patch[1, 1], float(np.hypot(*uphill))


class CostSurfaces(Scene):
    title = "Two ways to score the same fit"
    alt = "Maps of squared error and of log loss over two parameters, beside the fitted curve."
    controls = {
        "theta0": Slider("θ₀", 4, -LIMIT, LIMIT, 0.05),
        "theta1": Slider("θ₁", -6, -LIMIT, LIMIT, 0.05),
        "data": Choice("Data", list(samples.ONE_FEATURE)),
    }

    def stage(self, data: str) -> Stage:
        your, dataset = self.your, samples.ONE_FEATURE[data]()
        X, y = samples.design(dataset), dataset.y
        best = best_theta(X, y)
        figure, (left, middle, right) = style.figure(3, size=WIDE)
        squared = _Surface(
            left, "Squared error", lambda theta: np.mean((your.predict_proba(theta, X) - y) ** 2)
        )
        log_loss = _Surface(middle, "Log loss", lambda theta: your.stable_cost(theta, X, y))
        cost_map.mark_lowest(middle, best)
        curve = Curve(right, dataset)
        grid = samples.design(dataset, curve.grid)
        style.title(right, "The fit at θ")
        marks.key(figure)

        def draw(theta0: float, theta1: float) -> Readout:
            theta = np.array([theta0, theta1], dtype=float)
            error, error_slope = squared.show(theta)
            loss, loss_slope = log_loss.show(theta)
            _, wrong = curve.show(your.predict_proba(theta, grid), your.predict_proba(theta, X))
            if loss_slope < 0.01:
                note = "The log loss is almost level here. It is convex, so level means low."
            elif wrong.mean() > 0.3 and loss_slope > 10 * error_slope:
                note = (
                    "This fit is confidently wrong, yet squared error is almost level: a plateau, "
                    "with little hint of the way down. The log loss still slopes towards the star."
                )
            else:
                note = "Both costs can be lowered from here: follow the stroke from the dot."
            return Readout(
                {
                    "Squared error": number(error, 3),
                    "Slope of squared error": number(error_slope, 4),
                    "Log loss": number(loss, 3),
                    "Slope of log loss": number(loss_slope, 4),
                    "Accuracy": tally(wrong)["Accuracy"],
                },
                f"{note} On the maps, paler is lower.",
            )

        return Stage(figure, draw, lambda: self.nearest(best))
