"""Lesson 02."""

from typing import cast

import numpy as np
from matplotlib.gridspec import GridSpec

from logreg_lab import data as datasets
from logreg_lab import style
from logreg_lab.data.dataset import short_name
from logreg_lab.explore.parts import marks, samples
from logreg_lab.explore.parts.fitting import best_theta, shown_loss, sides
from logreg_lab.explore.parts.marks import Array
from logreg_lab.explore.parts.plane import Plane, log_odds
from logreg_lab.explore.parts.strip import Strip
from logreg_lab.explore.scene import (
    WIDE,
    Choice,
    Readout,
    Scene,
    Slider,
    Stage,
    formula,
    number,
    tally,
)

LIMIT = 10
TERMS = ("", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²")


def _thetas(labels: list[str], values: list[int]) -> dict[str, Slider]:
    return {
        f"theta{j}": Slider(label, value, -LIMIT, LIMIT, 0.1)
        for j, (label, value) in enumerate(zip(labels, values, strict=True))
    }


class _HandFit(Scene):
    """A model whose every parameter is a slider."""

    sets: samples.Sets

    def features(self, linear: Array) -> Array:
        return linear

    def outline(self, plane: Plane, theta: Array) -> None:
        plane.trace()

    def arrange(self, plane: Plane) -> None:
        """Change the plane's shape, if the scene needs to."""

    def stage(self, data: str) -> Stage:
        dataset = self.sets[data]()
        figure, (left, right) = style.figure(2, size=WIDE, width_ratios=[2.4, 1])
        plane, strip = Plane(left, dataset), Strip(right, dataset)
        self.arrange(plane)
        marks.key(figure)
        X, grid = (self.features(samples.design(dataset, at)) for at in (dataset.X, plane.grid))
        first, second = map(short_name, dataset.feature_names)

        def draw(**sliders: float) -> Readout:
            theta = np.array([sliders[f"theta{j}"] for j in range(len(sliders))], dtype=float)
            plane.shade(log_odds(self.your.predict_proba(theta, grid)))
            self.outline(plane, theta)
            strip.show(self.your.predict_proba(theta, X))
            wrong = plane.mark(self.your.predict(theta, X))
            cost = shown_loss(X @ theta * sides(dataset.y))
            return Readout(
                {**tally(wrong), "Cost (lower is better)": number(cost, 3)},
                f"Predict {dataset.class_names[1]} where {formula(theta, TERMS[: len(theta)])} ≥ 0."
                f"\nx₁ is {first} and x₂ is {second}, in standard deviations from the mean.",
            )

        def best_fit() -> dict[str, float]:
            theta = best_theta(X, dataset.y, lam=0.001)
            # Shrinking all of theta brings it within the sliders, and leaves the boundary alone.
            return self.nearest(theta * min(1, LIMIT / np.abs(theta).max()))

        return Stage(figure, draw, best_fit)


class Line(_HandFit):
    title = "Three numbers make a line"
    alt = "A straight boundary over two classes, with shading for probability and mistakes ringed."
    sets = {
        "Tumours": samples.tumours,
        "Gentoo penguins": lambda: samples.gentoos("bill length", "bill depth"),
        "Chinstrap penguins": datasets.chinstraps,
    }
    controls = {**_thetas(["θ₀", "θ₁", "θ₂"], [0, 1, 2]), "data": Choice("Data", list(sets))}

    def outline(self, plane: Plane, theta: Array) -> None:
        if abs(theta[2]) < 1e-6:  # An upright line has no x₂ for each x₁.
            plane.trace()
            return
        x1 = samples.design(plane.dataset, plane.grid[[0, -1]])[:, 1]
        ends = np.c_[x1, self.your.boundary_line(theta, x1)]
        in_units = ends * samples.spreads(plane.dataset) + plane.dataset.X.mean(axis=0)
        plane.boundary.set_data(in_units.T)


class Curve(_HandFit):
    title = "Six numbers bend it"
    alt = "A curved boundary over two classes, with shading for probability and mistakes ringed."
    sets = samples.CURVED
    controls = {
        **_thetas(
            ["θ₀", "θ₁ · x₁", "θ₂ · x₂", "θ₃ · x₁²", "θ₄ · x₁x₂", "θ₅ · x₂²"], [-1, 0, 0, 1, 0, 1]
        ),
        "data": Choice("Data", list(sets)),
    }

    def features(self, linear: Array) -> Array:
        return self.your.polynomial_features(linear[:, 1], linear[:, 2], 2)

    def arrange(self, plane: Plane) -> None:
        # A standard deviation is as long across as it is up, so that a circle looks like one.
        across, up = samples.spreads(plane.dataset)
        plane.axes.set_aspect(across / up)
        cast(GridSpec, plane.axes.get_gridspec()).set_width_ratios([1.3, 1])
