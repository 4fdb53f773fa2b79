"""Optimisers' progress: how far each is above the lowest cost, in powers of ten."""

import numpy as np
from matplotlib.axes import Axes

from logreg_lab import style
from logreg_lab.explore.parts import marks
from logreg_lab.explore.parts.marks import Array

METHODS = {"Descent": 1, "Conjugate gradient": 3, "L-BFGS": 2, "BFGS": 0, "Newton": 4}
"""Each method keeps its colour and marker from one explorer to the next."""
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _power(exponent: int) -> str:
    return f"10{str(exponent).translate(RAISED)}"


def written(gap: float) -> str:
    digits, exponent = f"{gap:.1e}".split("e")
    return f"{gap:.3f}" if gap >= 0.01 else f"{digits} × {_power(int(exponent))}"


def height(gaps: Array, goal: float) -> Array:
    return np.log10(np.maximum(gaps, goal))


def prepare(axes: Axes, counted: str, most: int, goal: float, first: float) -> None:
    """Axes for `height`. They are linear, since a log scale is slow to draw and to lay out."""
    bottom, top = round(np.log10(goal)), max(0, np.log10(first))
    exponents = range(bottom, int(top) + 1, 2)
    axes.set_yticks(exponents, [_power(exponent) if exponent else "1" for exponent in exponents])
    axes.set(xlim=(-0.02 * most, 1.03 * most), ylim=(bottom - 0.5, top + 0.4))
    axes.set(xlabel=counted, ylabel="cost above the lowest")
    axes.axhline(bottom, color=style.GREY, linewidth=0.8, linestyle=":")


class Trail:
    """A method's line, with its marker at the head."""

    def __init__(self, axes: Axes, method: str, dotted: bool = True) -> None:
        look = style.class_style(METHODS[method])
        self._line = marks.line(axes, look, linewidth=1.7, markersize=3.5 * dotted, zorder=4)
        self._head = marks.line(
            axes, marks.DOTS | look, markersize=9, markeredgewidth=0.9, zorder=5, label=method
        )

    def show(self, x: Array, y: Array) -> None:
        self._line.set_data(x, y)
        self._head.set_data(x[-1:], y[-1:])
