"""A cost as a contour map over (θ₀, θ₁): the paler, the lower."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from logreg_lab.explore.parts import marks
from logreg_lab.explore.parts.fitting import shown_loss, sides
from logreg_lab.explore.parts.marks import Array

HEIGHT = LinearSegmentedColormap.from_list("height", ["#ffffff", "#d9d8ec", "#9793c4"])
PATH = {"linewidth": 1.3, "marker": "o", "markersize": 3, "markeredgewidth": 0, "zorder": 4}


def draw_map(axes: Axes, theta0: Array, theta1: Array, heights: Array, levels: Array) -> None:
    colours = HEIGHT(np.linspace(0, 1, len(levels) - 1))
    axes.contourf(theta0, theta1, heights, levels, colors=colours)
    axes.contour(theta0, theta1, heights, levels, colors="#5f5a96", linewidths=0.3, alpha=0.5)
    axes.set(xlabel="intercept θ₀", ylabel="weight θ₁")


def mark_lowest(axes: Axes, theta: Array) -> None:
    (star,) = axes.plot(*theta, label="lowest cost", **marks.STAR)
    star.set_zorder(3)


def draw_log_loss(axes: Axes, X: Array, y: Array, best: Array, corners: Array) -> None:
    """The map between two `corners`, with its lowest point, `best`, marked."""
    (left, bottom), (right, top) = corners
    # A raw feature makes a thin, slanting valley, so the mesh slants too and is finest there.
    theta1 = np.linspace(bottom, top, 70)[:, None]
    floor = best[0] - (theta1 - best[1]) * np.mean(X[:, 1])
    reach = np.arcsinh(max(right - floor.min(), floor.max() - left))
    theta0, theta1 = np.broadcast_arrays(floor + np.sinh(np.linspace(-reach, reach, 91)), theta1)
    side = sides(y)
    heights = shown_loss((theta0[..., None] + theta1[..., None] * X[:, 1]) * side)
    lowest = shown_loss(X @ best * side)
    highest = max(shown_loss(X @ (a, b) * side) for a in (left, right) for b in (bottom, top))
    levels = np.r_[0, lowest + np.geomspace(0.01, 1.05 * highest, 14)]
    draw_map(axes, theta0, theta1, heights, levels)
    axes.set(xlim=(left, right), ylim=(bottom, top))
    mark_lowest(axes, best)


def around(*thetas: Array, margin: float = 0.3) -> Array:
    """The corners of a map that holds these points, with room to spare."""
    points = np.vstack(thetas)
    room = margin * np.ptp(points, axis=0)
    room[0] = max(room)  # An intercept that hardly moves would otherwise get a sliver.
    return np.array([points.min(axis=0) - room, points.max(axis=0) + room])
