"""Pictures for the lesson on the decision boundary."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from logreg_lab import data, style

__all__ = [
    "chinstrap_boundaries",
    "scaled_parameters",
    "small_boundary",
    "tumour_boundary",
    "unit_circle",
]

Function = Callable[..., Any]
Span = tuple[float, float]


def _shade(axes: Axes, score: Function, across: Span, up: Span, outline: bool = True) -> None:
    """Colour the plane by `score(x1, x2)`, and trace where it is 0."""
    x1, x2 = np.meshgrid(np.linspace(*across, 120), np.linspace(*up, 120))
    z = np.reshape(score(x1.ravel(), x2.ravel()), x1.shape)
    look: dict[str, Any] = {"cmap": style.PROBABILITY, "vmin": -1, "vmax": 1, "aspect": "auto"}
    axes.imshow(np.tanh(z / 2), extent=(*across, *up), origin="lower", **look)
    if outline:
        axes.contour(x1, x2, z, [0], colors=style.INK, linewidths=1.6)
    axes.set(xlim=across, ylim=up, xlabel="x₁", ylabel="x₂")


def _small_example(axes: Axes, times: float = 1) -> None:
    _shade(axes, lambda x1, x2: times * (-6 + x1 + 2 * x2), (-0.5, 7), (-0.5, 4.5))
    axes.set_aspect("equal")
    for (x1, x2), label in (((0, 0), times < 0), ((4.4, 3.8), times > 0)):
        axes.text(x1, x2, f"predict {label:d}", color=style.INK, size=9, weight="bold")


def small_boundary() -> None:
    figure, axes = style.figure(size=(5.4, 3.6))
    _small_example(axes)
    for x1, x2 in [(1, 1), (5, 2), (0, 3), (2, 2), (4, 1)]:
        axes.plot(x1, x2, "o", color=style.INK, markersize=5)
        label = f"z = {-6 + x1 + 2 * x2}".replace("-", "−")
        axes.annotate(label, (x1, x2), (5, 4), textcoords="offset points", size=8.5)
    axes.annotate("", (4, 3.5), (3, 1.5), arrowprops={"arrowstyle": "-|>", "color": style.INK})
    axes.text(3.65, 3, "weights (1, 2)", size=8.5, ha="right")
    style.show(figure, "A line through (0, 3), (2, 2) and (4, 1), with class 1 above it.")


def tumour_boundary(theta: Any, boundary_line: Function) -> None:
    """The learner's own line, over shading that does not depend on it."""
    tumours = data.tumours().select("radius", "texture")
    figure, axes = style.figure(size=(7, 3.6))
    ends = np.array([6.0, 29.0])
    _shade(axes, lambda x1, x2: theta[0] + theta[1] * x1 + theta[2] * x2, (6, 29), (8, 41), False)
    style.scatter_classes(axes, tumours.X, tumours.y, tumours.class_names, tumours.feature_names)
    axes.plot(ends, boundary_line(theta, ends), color=style.INK, label="your line", zorder=4)
    style.legend(axes, loc="upper right")
    style.show(
        figure, "A steep line, leaning left, has most of the malignant tumours to its right."
    )


def scaled_parameters() -> None:
    figure, panels = style.figure(3, size=(8, 2.3))
    titles = {1: "θ = (−6, 1, 2)", 4: "θ = (−24, 4, 8)", -1: "θ = (6, −1, −2)"}
    for axes, (times, title) in zip(panels, titles.items(), strict=True):
        _small_example(axes, times)
        style.title(axes, title)
    style.show(figure, "The same line three times: as it was, sharper, and with its sides swapped.")


def unit_circle() -> None:
    points = np.random.default_rng(2).uniform(-1.4, 1.4, (70, 2))
    outside = np.hypot(*points.T) >= 1
    figure, (left, right) = style.figure(2, size=(7.4, 3.3))
    _shade(left, lambda x1, x2: -1 + x1**2 + x2**2, (-1.5, 1.5), (-1.5, 1.5))
    _shade(right, lambda u, v: -1 + u + v, (-0.08, 2.1), (-0.08, 2.1))
    style.scatter_classes(left, points, outside)
    style.scatter_classes(right, points**2, outside, ["predict 0", "predict 1"], ["x₁²", "x₂²"])
    for axes, title in ((left, "Made-up points"), (right, "The same points, squared")):
        axes.set_aspect("equal")
        style.title(axes, title)
    style.legend(right, loc="upper left", bbox_to_anchor=(1, 1))
    style.show(figure, "A circle over the two features is a straight line over their squares.")


def chinstrap_boundaries(features: Function, straight: Any, curved: Any, bird: Any) -> None:
    """`features(bills, degree)` makes the columns that each set of parameters belongs to."""
    penguins = data.chinstraps()
    figure, panels = style.figure(2, size=(8, 3.6), sharey=True)

    def draw(axes: Axes, theta: Any, degree: int) -> None:
        _shade(
            axes, lambda *bill: features(np.transpose(bill), degree) @ theta, (31, 61), (12.5, 22)
        )
        style.scatter_classes(
            axes, penguins.X, penguins.y, penguins.class_names, penguins.feature_names, size=15
        )
        axes.plot(*bird[0], "*", color=style.INK, mec="white", ms=14, label="our bird", zorder=5)
        style.title(axes, f"Degree {degree}")
        axes.label_outer()

    draw(panels[0], straight, 1)
    draw(panels[1], curved, 2)
    style.legend(panels[0], loc="lower left")
    style.show(figure, "A line cuts through the Chinstraps, while a curve wraps round them.")
