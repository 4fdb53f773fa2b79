"""Pictures for the lesson on regularization."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg_lab import data, style

__all__ = ["costs_by_penalty", "ever_steeper", "penguin_fits"]


def penguin_fits(
    fits: dict[str, tuple[int, Any]], features: Callable[..., Any], bills: ArrayLike, y: ArrayLike
) -> None:
    """Some penguins under each model's boundary. `fits` maps a title to a degree and a theta."""
    birds = data.chinstraps()
    low, high = birds.X.min(axis=0) - 0.5, birds.X.max(axis=0) + 0.5
    across, up = np.meshgrid(*np.linspace(low, high, 90).T)
    figure, panels = style.figure(len(fits), size=(8, 3.2), sharey=True, squeeze=False)
    for axes, (heading, (degree, theta)) in zip(panels[0], fits.items(), strict=True):
        z = np.reshape(features(np.c_[across.ravel(), up.ravel()], degree) @ theta, across.shape)
        axes.pcolormesh(across, up, z, cmap=style.PROBABILITY, vmin=-4, vmax=4, shading="gouraud")
        if z.min() < 0 < z.max():
            axes.contour(across, up, z, [0], colors=style.INK, linewidths=1.4)
        style.scatter_classes(axes, bills, y, birds.class_names, birds.feature_names)
        axes.label_outer()
        style.title(axes, heading)
    entries = panels[0, 0].get_legend_handles_labels()
    figure.legend(*entries, loc="outside lower center", ncols=2, fontsize=8.5, frameon=False)
    style.show(figure, f"Penguins by bill size, with a boundary for each of: {', '.join(fits)}.")


def ever_steeper(predict_proba: Callable[..., Any]) -> None:
    figure, axes = style.figure(size=(7, 2.8))
    grid = np.linspace(-2.5, 2.5, 201)
    for weight, dashes in ((1, ":"), (3, "--"), (10, "-")):
        curve = predict_proba(np.array([0.0, weight]), np.c_[grid**0, grid])
        axes.plot(grid, curve, dashes, color=style.INK, linewidth=1.4, label=f"θ₁ = {weight}")
    style.scatter_classes(
        axes, [[-2, 0], [-1, 0], [1, 1], [2, 1]], [0, 0, 1, 1], ["y = 0", "y = 1"], size=50
    )
    axes.set(xlabel="x", ylabel="probability h", yticks=[0, 0.5, 1])
    style.legend(axes, loc="center right")
    style.show(figure, "As the weight grows, the sigmoid steepens towards a step between classes.")


def costs_by_penalty(
    thetas: dict[float, Any], cost: Callable[..., float], *sets: tuple[ArrayLike, ArrayLike]
) -> None:
    """Each model's cost on the training set and on the validation set, against its lam."""
    lambdas = list(thetas)
    figure, axes = style.figure(size=(7, 3))
    looks = [("training", "o--", style.GREY), ("validation", "s-", style.INK)]
    for examples, (name, marks, colour) in zip(sets, looks, strict=True):
        heights = [cost(theta, *examples) for theta in thetas.values()]
        axes.plot(lambdas, heights, marks, color=colour, label=name)
    axes.set(xscale="log", xlabel="penalty λ", ylabel="cost, without the penalty", ylim=(0, None))
    axes.set_xticks(lambdas, [f"{lam:g}" for lam in lambdas])
    axes.minorticks_off()
    style.legend(axes, loc="upper center")
    style.show(figure, "Training cost rises with the penalty. Validation cost falls, then rises.")
