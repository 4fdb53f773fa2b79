"""Pictures for the opening lesson: small arrays, drawn as tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from logreg_lab import style

__all__ = ["broadcasting", "matrix_product"]

_BILLS = [[39, 19], [46, 14], [50, 15]]


def _table(axes: Axes, left: float, rows: Any, caption: str, looks: Sequence[str]) -> None:
    """Each row's look is "plain", "marked", or "ghost" for one that NumPy only imagines."""
    height, width = np.shape(rows)
    for (row, column), value in np.ndenumerate(rows):
        ghost = looks[row] == "ghost"
        x, y = left + column, height / 2 - row - 1
        fill = style.PROBABILITY(0.9) if looks[row] == "marked" else "white"
        dashes = ":" if ghost else "-"
        axes.add_patch(Rectangle((x, y), 1, 1, facecolor=fill, edgecolor=style.GREY, ls=dashes))
        _write(axes, x + 0.5, y + 0.5, f"{value}", color=style.GREY if ghost else style.INK)
    _write(axes, left + width / 2, -1.95, caption, size=9)


def _write(axes: Axes, x: float, y: float, text: str, **options: Any) -> None:
    look: dict[str, Any] = {"color": style.INK, "size": 11, **options}
    axes.text(x, y, text.replace("-", "−"), ha="center", va="center", **look)


def _sheet() -> tuple[Any, Axes]:
    figure, axes = style.figure(size=(6, 2))
    axes.set(xlim=(-0.2, 12.2), ylim=(-2.3, 1.6), aspect="equal")
    axes.set_axis_off()
    return figure, axes


def broadcasting() -> None:
    figure, axes = _sheet()
    _table(axes, 0, _BILLS, "(3, 2)", ["plain"] * 3)
    _table(axes, 4, [[45, 16]] * 3, "(2,), repeated", ["marked", "ghost", "ghost"])
    _table(axes, 8, np.subtract(_BILLS, [45, 16]), "(3, 2)", ["plain"] * 3)
    _write(axes, 3, 0, "-", size=15)
    _write(axes, 7, 0, "=", size=15)
    style.show(
        figure, "A vector of two numbers is repeated, and subtracted from each of three rows."
    )


def matrix_product() -> None:
    figure, axes = _sheet()
    second = ["plain", "marked", "plain"]
    _table(axes, 0, _BILLS, "(3, 2)", second)
    _table(axes, 3.4, [[1, -2]], "(2,)", ["marked"])
    _table(axes, 6.8, [[1], [18], [20]], "(3,)", second)
    _write(axes, 2.7, 0, "@", size=13)
    _write(axes, 6.1, 0, "=", size=15)
    _write(axes, 10.1, 0, "46 · 1 + 14 · (-2)", size=10)
    style.show(figure, "Each row is multiplied by the weights and added up, to give one number.")
