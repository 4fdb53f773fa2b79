"""Inputs whose scores are chosen, for cases that depend on where the scores fall."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg_ref.exercises.sampling import Rng, design, numbers


def scoring(rng: Rng, scores: ArrayLike, n: int) -> dict[str, Any]:
    """theta and X, with n features, whose scores are within 0.01 of those given."""
    wanted = np.asarray(scores, float)
    theta, X = numbers(rng, n + 1, 0.6, 1.4), design(rng, len(wanted), n)
    X[:, -1] = np.round((wanted - X[:, :-1] @ theta[:-1]) / theta[-1], 2)
    return {"theta": theta, "X": X}
