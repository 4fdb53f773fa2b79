"""Lesson 00."""

from dataclasses import replace

import numpy as np

from logreg_lab import data, style
from logreg_lab.explore.parts import marks, samples
from logreg_lab.explore.parts.plane import Plane
from logreg_lab.explore.parts.strip import Strip
from logreg_lab.explore.scene import WIDE, Readout, Scene, Slider, Stage, number, tally


class Weights(Scene):
    title = "Two measurements, one number"
    alt = "Penguins by bill length and depth, shaded by their weighted sum, and each one's sum."
    controls = {
        "length": Slider("Length weight", 1, -2, 2, 0.05),
        "depth": Slider("Depth weight", 0, -2, 2, 0.05),
    }

    def stage(self) -> Stage:
        birds = samples.gentoos("bill length", "bill depth")
        birds = samples.rows(birds, data.penguins().y != "Chinstrap")
        birds = replace(
            birds,
            X=birds.X - birds.X.mean(axis=0),
            feature_names=["bill length (mm above average)", "bill depth (mm above average)"],
            class_names=["Adelie", "Gentoo"],
        )
        figure, (left, right) = style.figure(2, size=WIDE, width_ratios=[2.4, 1])
        edges = np.arange(-20, 21, 4)
        plane = Plane(left, birds, edges=edges)
        plane.boundary.set_label("sum = 0")
        strip = Strip(right, birds, edges, (-24, 24), "weighted sum")
        chosen = int(np.argmax(birds.y))
        marks.line(left, marks.SPOT, label="worked example").set_data(birds.X[[chosen]].T)
        spot = marks.line(right, marks.SPOT)
        marks.key(figure)

        def draw(length: float, depth: float) -> Readout:
            weights = np.array([length, depth], dtype=float)
            sums = self.your.weighted_sums(birds.X, weights)
            plane.shade(self.your.weighted_sums(plane.grid, weights))
            plane.trace()
            strip.show(sums, cut=0)
            spot.set_data([1], [sums[chosen]])
            terms = (
                f"({number(w)} × {number(x)})"
                for w, x in zip(weights, birds.X[chosen], strict=True)
            )
            return Readout(
                {"Weights": f"{number(length)}, {number(depth)}", **tally(plane.mark(sums > 0))},
                f"The yellow penguin is a Gentoo. Its sum is {' + '.join(terms)} ≈ "
                f"{number(sums[chosen], 1)}.\nA sum above 0 is called Gentoo, so this one is "
                f"sorted {'correctly' if sums[chosen] > 0 else 'wrongly'}.",
            )

        return Stage(figure, draw)
