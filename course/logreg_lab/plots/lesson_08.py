"""Pictures for the lesson on several classes."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from logreg_lab import data, style

__all__ = ["digit_as_numbers", "each_against_the_rest", "three_species", "who_says_yes"]

_NOBODY, _SEVERAL = style.FAINT, "#fbe7b2"


def _bills() -> data.Dataset:
    return data.penguins().select("bill length", "bill depth")


def three_species() -> None:
    birds = _bills()
    figure, axes = style.figure(size=(7, 3.4))
    style.scatter_classes(axes, birds.X, birds.y, feature_names=birds.feature_names)
    style.legend(axes, loc="lower left")
    style.show(figure, "Three species of penguin form three clouds, by bill length and depth.")


def each_against_the_rest(binary_labels: Callable[..., Any]) -> None:
    """The three binary problems that the learner's function makes."""
    birds = _bills()
    figure, panels = style.figure(3, size=(8, 2.8), sharex=True, sharey=True)
    for k, (axes, species) in enumerate(zip(panels, birds.class_names, strict=True)):
        positive = np.asarray(binary_labels(birds.y, species), dtype=bool)
        axes.scatter(*birds.X[~positive].T, s=9, color="#aab2ba", marker="x", lw=0.7, label="0")
        axes.scatter(*birds.X[positive].T, s=10, linewidths=0, label="1", **style.class_style(k))
        axes.set(xlabel=birds.feature_names[0])
        style.title(axes, f"{species} or not?")
        style.legend(axes, loc="lower left", handletextpad=0.1)
    panels[0].set(ylabel=birds.feature_names[1])
    style.show(figure, "The same penguins three times, each time with one species labelled 1.")


def who_says_yes(Theta: ArrayLike, design: Callable[..., Any]) -> None:
    """Each classifier's boundary. `design` turns bills into rows of X."""
    birds = _bills()
    mesh = np.meshgrid(np.linspace(31, 61, 240), np.linspace(12.5, 22, 160))
    rows = np.asarray(design(np.reshape(mesh, (2, -1)).T))
    fields = [np.dot(rows, theta).reshape(mesh[0].shape) for theta in np.asarray(Theta)]
    figure, axes = style.figure(size=(7.6, 3.6))
    votes = np.sum(np.greater_equal(fields, 0), axis=0)
    axes.contourf(*mesh, votes, [-0.5, 0.5, 1.5, 3.5], colors=[_NOBODY, "white", _SEVERAL])
    for field, colour in zip(fields, style.CLASS_COLOURS, strict=False):
        axes.contour(*mesh, field, [0], colors=[colour], linestyles="--")
    points = style.scatter_classes(axes, birds.X, birds.y, None, birds.feature_names, size=13)
    areas = [Patch(color=_NOBODY, label="none says yes"), Patch(color=_SEVERAL, label="two do")]
    style.legend(axes, handles=[*points, *areas], loc="upper left", bbox_to_anchor=(1, 1))
    style.show(
        figure,
        "Three boundaries leave a triangle where no classifier says yes, and wedges where two do.",
    )


def digit_as_numbers() -> None:
    """One image with its pixels' values, and the same pixels as a row."""
    image = data.digits().X[3].reshape(8, 8)
    figure, (square, row) = style.figure(2, size=(8, 2.6), width_ratios=[1, 2.2])
    square.imshow(image, cmap="Greys", vmin=-1, vmax=16)
    for (down, across), ink in np.ndenumerate(image):
        colour = "white" if ink > 8 else style.INK
        square.text(across, down, f"{ink:.0f}", ha="center", va="center", size=8, color=colour)
    square.set_axis_off()
    style.title(square, "A handwritten 3")
    row.imshow(image.reshape(1, 64), cmap="Greys", vmin=-1, vmax=16, aspect=4)
    row.set(xticks=range(0, 64, 8), yticks=[], xlabel="pixel")
    style.title(row, "Its eight rows, end to end: one example")
    style.show(figure, "A 3 as a grid of 64 numbers from 0 to 16, and the same numbers in one row.")
