"""Labels for cases: the names of several classes, and predictions of two."""

import numpy as np

from logreg_ref.arrays import Vector
from logreg_ref.exercises.sampling import Rng

# Some share a first letter or lie inside another, which shows up a loose comparison.
WORDS = ("rain", "rainbow", "snow", "sun", "fog")


def out_of_order(rng: Rng, values: object) -> Vector:
    """The values, in an order that is neither rising nor falling. Needs at least three."""
    ordered = np.sort(np.asarray(values))
    while True:
        shuffled = rng.permutation(ordered)
        if (shuffled != ordered).any() and (shuffled != ordered[::-1]).any():
            return shuffled


def examples_of(rng: Rng, classes: object, counts: object) -> Vector:
    """Labels in a random order, with so many of each class."""
    return rng.permutation(np.repeat(np.asarray(classes), np.asarray(counts)))


def outcomes(rng: Rng, tn: int, fp: int, fn: int, tp: int) -> dict[str, Vector]:
    """y and predictions, with these counts of the four outcomes."""
    y, predictions = np.divmod(examples_of(rng, range(4), [tn, fp, fn, tp]), 2)
    return {"y": y, "predictions": predictions}
