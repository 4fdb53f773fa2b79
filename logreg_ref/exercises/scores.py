"""For exercises that start from the scores: inputs with chosen scores, and ways to miss them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg_ref.exercises.record import Mistake
from logreg_ref.exercises.sampling import Rng, design, numbers


def scoring(rng: Rng, scores: ArrayLike, n: int) -> dict[str, Any]:
    """theta and X, with n features, whose scores are within 0.01 of those given."""
    wanted = np.asarray(scores, float)
    theta, X = numbers(rng, n + 1, 0.6, 1.4), design(rng, len(wanted), n)
    X[:, -1] = np.round((wanted - X[:, :-1] @ theta[:-1]) / theta[-1], 2)
    return {"theta": theta, "X": X}


WEIGHTS_MISPLACED = Mistake(
    "weights-misplaced",
    "Entries of `theta` meet the wrong columns of `X`. theta[0] is the intercept, and goes with "
    "the first column, the ones; theta[j] goes with column j. Check your slices and indices.",
    {"X @ theta": "X[:, 1:] @ theta[:-1] + theta[-1]"},
    {"X @ theta": "theta[0] + X[:, :-1] @ theta[1:]"},
)

SCORE_MISTAKES = (
    Mistake(
        "product-order",
        "The product runs down the columns of `X`, so it fits only a square `X`. Each row should "
        "meet `theta`. Check the order of the product, or of the arguments that you pass on.",
        {"X @ theta": "theta @ X"},
    ),
    Mistake(
        "elementwise-product",
        "The scores are made with `*`, which works entry by entry and adds nothing up. One score "
        "for each row takes the matrix product, `@`.",
        {"X @ theta": "X * theta"},
    ),
    Mistake(
        "ones-added-again",
        "`X` is treated as if it had no column of ones, so it ends up one column too wide for "
        "`theta`. The caller has added that column already.",
        {"X @ theta": "add_intercept(X) @ theta"},
    ),
    Mistake(
        "intercept-left-out",
        "theta[0] plays no part in the scores. Python counts from 0, and the column of ones is "
        "there so that theta[0] is treated like every other entry.",
        {"X @ theta": "X[:, 1:] @ theta[1:]"},
    ),
    Mistake(
        "intercept-counted-twice",
        "theta[0] is added to the scores twice. The column of ones already brings it in.",
        {"X @ theta": "theta[0] + X @ theta"},
    ),
    WEIGHTS_MISPLACED,
)
