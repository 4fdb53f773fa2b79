"""Pictures for the lesson on gradient descent."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg_lab import style
from logreg_lab.explore.parts import cost_map
from logreg_lab.explore.parts.fitting import best_theta

__all__ = ["central_difference", "cost_by_step", "path_on_cost_map", "steps_on_a_bowl"]


def steps_on_a_bowl(*rates: float) -> None:
    """Four steps on J = θ² from θ = 4, with one panel for each learning rate."""
    figure, panels = style.figure(len(rates), size=(2.6 + 1.8 * len(rates), 2.7), squeeze=False)
    grid = np.linspace(-6.3, 6.3, 100)
    for axes, rate in zip(panels[0], rates, strict=True):
        visited = 4 * (1 - 2 * rate) ** np.arange(5)
        axes.plot(grid, grid**2, color=style.GREY, linewidth=1.2)
        axes.plot(visited, visited**2, "o-", color=style.ORANGE, markersize=4.5, linewidth=1.2)
        axes.annotate("start", (4, 16), (7, -6), textcoords="offset points", size=8.5)
        axes.set(xlabel="θ", ylabel="cost J" if rate == rates[0] else "")
        style.title(axes, f"α = {rate:g}")
    style.show(
        figure,
        "Steps on a bowl-shaped cost. They shorten as it flattens, unless the learning rate is so "
        "high that they jump across the bowl and climb.",
    )


def central_difference() -> None:
    figure, axes = style.figure(size=(5.4, 2.8))
    grid, points = np.linspace(0.7, 3.2, 100), np.array([1.3, 2, 2.7])
    axes.plot(grid, grid**3, color=style.INK, label="J")
    axes.plot(grid[25:], 8 + 12 * (grid[25:] - 2), "--", color=style.BLUE, label="true slope at θ")
    axes.plot(points[::2], points[::2] ** 3, "o-", color=style.ORANGE, label="estimate")
    axes.plot(2, 8, "o", color=style.BLUE)
    axes.set_xticks(points, ["θ − ε", "θ", "θ + ε"])
    axes.set(ylabel="cost J", yticks=[])
    style.legend(axes)
    style.show(
        figure,
        "The line through two points on either side of theta is almost parallel to the tangent.",
    )


def cost_by_step(
    paths: dict[float, Any], cost: Callable[..., float], X: ArrayLike, y: ArrayLike
) -> None:
    """The cost along each path. `paths` has one for each learning rate."""
    figure, panels = style.figure(len(paths), size=(8, 2.6), sharey=True, squeeze=False)
    for axes, (rate, path) in zip(panels[0], paths.items(), strict=True):
        axes.plot([cost(theta, X, y) for theta in np.asarray(path)], color=style.INK, linewidth=1.1)
        axes.set(xlabel="step")
        style.title(axes, f"α = {rate:g}")
    panels[0, 0].set(ylabel="cost J")
    style.show(figure, "The cost at each step of gradient descent, for each learning rate.")


def path_on_cost_map(path: ArrayLike, X: ArrayLike, y: ArrayLike) -> None:
    """A path of two parameters, over the map of the cost."""
    path, X, y = np.asarray(path), np.asarray(X), np.asarray(y)
    best = best_theta(X, y)
    figure, axes = style.figure(size=(6.4, 3.3))
    cost_map.draw_log_loss(axes, X, y, best, cost_map.around(path[0], best, margin=0.4))
    axes.plot(*path.T, color=style.ORANGE, label=f"{len(path) - 1:,} steps", **cost_map.PATH)
    axes.plot(*path[0], "s", color=style.INK, markersize=5, zorder=5, label="start")
    style.legend(axes, loc="upper right")
    style.show(figure, "The path of gradient descent on a contour map of the cost.")
