"""Pictures for the lesson on the sigmoid."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from logreg_lab import data, style

__all__ = ["malignant_shares", "sigmoid_curve", "straight_line_fit", "tumour_sizes"]


def _tumours() -> tuple[Figure, Axes, Any, Any]:
    tumours = data.tumours().select("radius")
    radius, y = tumours.X[:, 0], tumours.y
    figure, axes = style.figure(size=(7, 3.1))
    # A little vertical scatter keeps equal radii from hiding each other.
    heights = y + np.random.default_rng(0).uniform(-0.035, 0.035, len(y))
    points = np.column_stack([radius, heights])
    style.scatter_classes(axes, points, y, ["benign (y = 0)", "malignant (y = 1)"], size=16)
    axes.set(xlabel=tumours.feature_names[0], yticks=[0, 0.5, 1])
    return figure, axes, radius, y


def tumour_sizes() -> None:
    figure, axes, _, _ = _tumours()
    axes.set(ylabel="label y", yticks=[0, 1])
    style.legend(axes, loc="center right")
    style.show(figure, "Benign tumours are small and malignant ones large, with an overlap.")


def straight_line_fit() -> None:
    figure, axes, radius, y = _tumours()
    ends = np.array([radius.min(), radius.max()])
    axes.plot(ends, np.polyval(np.polyfit(radius, y, 1), ends), color=style.INK, label="best line")
    for low, high in ((-0.5, 0), (1, 1.9)):
        axes.axhspan(low, high, color=style.FAINT, alpha=0.45, linewidth=0, zorder=0)
    axes.text(7, 1.65, "grey: not a probability", color=style.GREY, fontsize=9)
    axes.set(ylabel="prediction", ylim=(-0.5, 1.9), yticks=[-0.5, 0, 0.5, 1, 1.5])
    style.legend(axes, loc="lower right", bbox_to_anchor=(1, 0.24))
    style.show(figure, "The best straight line runs from below 0 to well above 1.")


def malignant_shares() -> None:
    figure, axes, radius, y = _tumours()
    middles = np.arange(7, 29, 2)
    shares = [y[abs(radius // 2 * 2 + 1 - middle) < 1].mean() for middle in middles]
    axes.plot(middles, shares, "s-", color=style.INK, ms=5, zorder=4, label="share malignant")
    axes.set(ylabel="share malignant")
    style.legend(axes, loc="center right")
    style.show(figure, "The share of malignant tumours rises from 0 to 1 along an S-shaped curve.")


def sigmoid_curve(sigmoid: Callable[..., Any]) -> None:
    """The learner's own sigmoid, with a few of its values marked."""
    z, marked = np.linspace(-8, 8, 161), np.array([-4.0, -2, 0, 2, 4])
    curve, values = sigmoid(z), sigmoid(marked)
    figure, axes = style.figure(size=(7, 2.9))
    for level in (0, 0.5, 1):
        axes.axhline(level, color=style.FAINT, linewidth=1)
    axes.plot(z, curve, color=style.INK)
    axes.plot(marked, values, "o", color=style.ORANGE)
    for score, value in zip(marked, values, strict=True):
        label = f"g({score:g}) = {value:.2f}".replace("-", "−")
        shift, side = ((-6, 5), "right") if score < 0 else ((6, -12), "left")
        axes.annotate(label, (score, value), shift, textcoords="offset points", ha=side, size=8.5)
    axes.set(xlabel="score z", ylabel="g(z)", yticks=[0, 0.5, 1])
    style.show(figure, "The sigmoid rises from 0 to 1, and passes through one half at z = 0.")
