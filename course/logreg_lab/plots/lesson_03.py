"""Pictures for the lesson on the cost."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from logreg_lab import data, style

__all__ = [
    "log_loss_curve",
    "loss_branches",
    "loss_by_score",
    "squared_error_curve",
    "three_models",
]

Function = Callable[..., Any]


def _with_ones(radius: Any) -> Any:
    return np.vander(radius, 2, increasing=True)


def _tumours() -> tuple[Any, Any]:
    tumours = data.tumours().select("radius")
    return _with_ones(tumours.X[:, 0]), tumours.y


def three_models(models: dict[str, Any], predict_proba: Function) -> None:
    X, y = _tumours()
    figure, axes = style.figure(size=(7, 3.1))
    style.scatter_classes(axes, np.c_[X[:, 1], y], y, ["benign", "malignant"], size=16)
    radius = np.linspace(6, 29, 200)
    for (name, theta), dashes in zip(models.items(), (":", "-", "--"), strict=False):
        axes.plot(radius, predict_proba(theta, _with_ones(radius)), dashes, c=style.INK, label=name)
    axes.set(xlabel="radius", ylabel="probability of malignant", yticks=[0, 0.5, 1])
    style.legend(axes, loc="lower right")
    style.show(figure, "Three curves of different steepness cross one half at the same radius.")


def _over_multiples(theta: Any, height: Function, name: str) -> Figure:
    multiples = np.linspace(-2, 2, 81)
    heights = np.array([height(multiple * theta) for multiple in multiples])
    figure, axes = style.figure(size=(7, 3))
    axes.plot(multiples, heights, color=style.INK, label=name)
    ends, lowest = [0, 40], heights.argmin()
    axes.plot(multiples[ends], heights[ends], "o--", c=style.PINK, ms=4, label="a straight line")
    axes.plot(multiples[lowest], heights[lowest], "*", c=style.GREEN, ms=12, label="lowest point")
    axes.set(xlabel="multiple of the fitted θ", ylabel=name, ylim=(0, None))
    style.legend(axes, loc="upper right")
    return figure


def squared_error_curve(theta: Any, predict_proba: Function) -> None:
    X, y = _tumours()
    figure = _over_multiples(
        theta, lambda tried: np.mean((predict_proba(tried, X) - y) ** 2), "mean squared error"
    )
    style.show(
        figure, "The squared error levels off on the left, and bulges above a straight line."
    )


def log_loss_curve(theta: Any, cost: Function) -> None:
    X, y = _tumours()
    figure = _over_multiples(theta, lambda tried: cost(tried, X, y), "your cost")
    style.show(figure, "The log loss keeps rising on the left, and stays below a straight line.")


def loss_branches() -> None:
    figure, panels = style.figure(2, size=(7.4, 2.9), sharey=True)
    p = np.geomspace(0.005, 1, 200)
    branches = ((1, p, "y = 1: −log h"), (0, 1 - p, "y = 0: −log(1 − h)"))
    for axes, (label, h, title) in zip(panels, branches, strict=True):
        axes.plot(h, -np.log(p), color=style.CLASS_COLOURS[label])
        axes.set(xlabel="prediction h", ylabel="loss", ylim=(0, 5))
        axes.grid(color=style.FAINT, linewidth=0.6)
        axes.label_outer()
        style.title(axes, title)
    style.show(figure, "Each loss is 0 where h equals the label, and soars at the other end.")


def loss_by_score() -> None:
    figure, axes = style.figure(size=(7, 2.9))
    z = np.linspace(-8, 8, 161)
    losses = np.log1p(np.exp(z))
    axes.plot(z, losses[::-1], color=style.ORANGE, label="y = 1")
    axes.plot(z, losses, "--", color=style.BLUE, label="y = 0")
    axes.set(xlabel="score z", ylabel="loss", ylim=(-0.1, 8))
    axes.grid(color=style.FAINT, linewidth=0.6)
    style.legend(axes, loc="upper center")
    style.show(figure, "Each loss is near 0 on its own side, and a straight ramp on the other.")
