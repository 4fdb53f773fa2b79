"""Each example's probability, in a column for its true class. It is also the shading's key."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from logreg_lab import style
from logreg_lab.data import Dataset
from logreg_lab.explore.parts import marks
from logreg_lab.explore.parts.marks import Array
from logreg_lab.explore.parts.plane import TENTHS, span


def jitter(count: int, reach: float) -> Array:
    return np.random.RandomState(0).uniform(-reach, reach, count)


class Strip:
    def __init__(
        self,
        axes: Axes,
        dataset: Dataset,
        edges: Array = TENTHS,
        ends: tuple[float, float] = (0, 1),
        label: str = "",
    ) -> None:
        self._range, limits = ends, span(np.array(ends), margin=0.03)
        axes.set(xlim=(-0.5, 1.5), ylim=limits, xlabel="true class")
        axes.set_ylabel(label or f"P({dataset.class_names[1]})")
        axes.set_xticks([0, 1], dataset.class_names)
        bands = pairwise([limits[0], *edges, limits[1]])
        for band, colour in zip(bands, marks.band_colours(len(edges) + 1), strict=True):
            axes.axhspan(*band, color=colour, linewidth=0, zorder=0)
        self._y = dataset.y
        self._across = dataset.y + jitter(len(dataset.y), 0.38)
        self._dots = [
            marks.line(axes, marks.DOTS | style.class_style(k), markersize=4 + k) for k in (0, 1)
        ]
        self._cut = marks.line(axes, marks.BOUNDARY)

    def show(self, values: Array, cut: float = 0.5) -> None:
        values = np.clip(values, *self._range)
        for k, dots in enumerate(self._dots):
            dots.set_data(self._across[self._y == k], values[self._y == k])
        self._cut.set_data([-0.5, 1.5], [cut, cut])
