"""Pictures for the lesson on conjugate gradient, L-BFGS and Newton's method."""

import numpy as np
from numpy.typing import ArrayLike

from logreg_lab import data, style
from logreg_lab.explore.parts import cost_map
from logreg_lab.plots.lesson_06 import draw_toy_valley

__all__ = ["nested_pairs", "newton_near_and_far", "who_curves_the_cost", "zigzag"]


def zigzag() -> None:
    figure, panels = style.figure(2, size=(7.4, 3.3), sharey=True)
    stairs = np.vstack([np.array([[-2, 2], [-1, 2]]) / 2**turn for turn in range(5)])
    routes = [
        ("Gradient descent", stairs, style.ORANGE),
        ("Conjugate gradient", np.array([[-2, 2], [-1, 2], [0, 0]]), style.BLUE),
    ]
    for axes, (name, path, colour) in zip(panels, routes, strict=True):
        draw_toy_valley(axes)
        axes.plot(*path.T, color=colour, **(cost_map.PATH | {"linewidth": 2, "markersize": 5}))
        axes.label_outer()
        style.title(axes, name)
    style.show(
        figure,
        "Gradient descent goes down the toy valley in ever smaller stairs. Conjugate gradient "
        "reaches the bottom in two steps.",
    )


def nested_pairs() -> None:
    figure, axes = style.figure(size=(7.4, 2.3))
    axes.set(xlim=(-4.5, 4.5), ylim=(-0.9, 2.3))
    axes.set_axis_off()

    def box(at: float, words: str, colour: str) -> None:
        frame = {"boxstyle": "round,pad=0.4", "facecolor": "white", "edgecolor": colour}
        axes.text(at, 0, words, ha="center", va="center", size=9, color=style.INK, bbox=frame)

    axes.annotate("", (4.2, 0), (-4.2, 0), arrowprops={"arrowstyle": "->", "color": style.GREY})
    axes.text(-4.25, 0, "∇J", ha="right", va="center", size=10)
    axes.text(4.25, 0, "H∇J", ha="left", va="center", size=10)
    box(0, "scale", style.INK)
    for pair in (1, 2, 3):
        at, top = 1.1 * pair, 0.25 + 0.55 * pair
        box(-at, f"pair {pair}", style.BLUE)
        box(at, f"pair {pair}", style.ORANGE)
        axes.plot([-at, -at, at, at], [0.3, top, top, 0.3], color=style.GREY, linewidth=0.9)
        axes.text(0, top + 0.06, f"a of pair {pair}", ha="center", size=8.5, color=style.INK)
    axes.text(-2.2, -0.7, "first loop: going in", ha="center", size=9, color=style.INK)
    axes.text(2.2, -0.7, "second loop: coming out", ha="center", size=9, color=style.INK)
    style.show(
        figure,
        "The gradient goes in through pairs 3, 2 and 1, is scaled, and comes out through pairs 1, "
        "2 and 3. Each pair's amount is carried from the first loop to the second.",
    )


def who_curves_the_cost() -> None:
    tumours = data.tumours().select("radius")
    radius = tumours.X[:, 0]
    figure, axes = style.figure(size=(7, 2.8))
    bends = 1 / (2 + 2 * np.cosh(-15.25 + 1.034 * radius))
    names = [tumours.feature_names[0], "w = h (1 − h)"]
    style.scatter_classes(axes, np.c_[radius, bends], tumours.y, tumours.class_names, names)
    style.title(axes, "Each tumour's share in the curvature, at the best fit")
    style.legend(axes)
    style.show(
        figure,
        "w peaks at one quarter for tumours on the boundary, near a radius of 15, and is almost 0 "
        "for very small and very large ones.",
    )


def newton_near_and_far() -> None:
    """One step on the cost of two examples, one of each class, that have only an intercept."""
    figure, panels = style.figure(2, size=(8, 2.9), sharey=True)
    grid = np.linspace(-9, 5, 200)

    def height(theta: ArrayLike) -> np.ndarray:
        return np.log(2 * np.cosh(np.divide(theta, 2)))

    for axes, start, name in zip(panels, (1.2, 3), ("Near the bottom", "Far from it"), strict=True):
        slope, bend = np.tanh(start / 2) / 2, 1 / (2 + 2 * np.cosh(start))
        end = start - np.sinh(start)
        parabola = np.poly1d([bend / 2, slope, float(height(start))])
        axes.plot(grid, height(grid), color=style.INK, label="cost")
        axes.plot(grid, parabola(grid - start), "--", color=style.BLUE, label="Newton's parabola")
        axes.plot([end, end], [parabola(end - start), height(end)], ":", color=style.ORANGE)
        axes.plot(start, height(start), "o", color=style.BLUE, label="start")
        axes.plot(end, height(end), "s", color=style.ORANGE, label="after one step")
        axes.set(xlabel="θ", ylim=(-1, 4.6))
        style.title(axes, name)
    panels[0].set(ylabel="cost J")
    style.legend(panels[0], loc="lower left")
    style.show(
        figure,
        "Near the bottom, Newton's parabola hugs the cost and the step lands well. Far from it, "
        "the parabola is too flat, and the step lands high on the other side.",
    )
