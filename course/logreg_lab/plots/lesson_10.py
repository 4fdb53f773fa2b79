"""Pictures for the capstone."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from logreg_lab import style

__all__ = ["winners_and_losers"]


def winners_and_losers(features: ArrayLike, won: ArrayLike, names: Sequence[str]) -> None:
    """A histogram of each feature, for the winners and for the losers."""
    figure, panels = style.figure(len(names), size=(8, 2.6))
    winners = np.asarray(won, dtype=bool)
    for axes, values, name in zip(panels, np.transpose(features), names, strict=True):
        low, high = np.quantile(values, [0.002, 0.998])
        is_count = high - low < 30 and not (values % 1).any()
        edges = np.arange(low - 0.5, high + 1) if is_count else np.linspace(low, high, 25)
        axes.hist(values[~winners], edges, color=style.BLUE, alpha=0.45, label="lost")
        axes.hist(values[winners], edges, color=style.ORANGE, histtype="step", lw=1.6, label="won")
        axes.set(xlabel=name)
    panels[0].set(ylabel="teams (simulated)")
    style.legend(panels[1], loc="upper right")
    style.show(figure, f"How winners and losers overlap in {', '.join(names)}.")
