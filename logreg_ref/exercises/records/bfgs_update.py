from collections.abc import Iterator

import numpy as np

from logreg_ref.exercises import Case, Exercise, Mistake, Rng
from logreg_ref.exercises.sampling import numbers
from logreg_ref.optimize import bfgs_update


def cases(rng: Rng) -> Iterator[Case]:
    for n in (2, 3, 4):
        yield Case({"H": np.eye(n), "step": abs(numbers(rng, n)), "change": abs(numbers(rng, n))})


EXERCISE = Exercise(
    bfgs_update,
    points=3,
    hints=("Read the docstring.", "Follow the formula.", "Take one step to a line."),
    cases=cases,
    mistakes=(Mistake("no-transpose", "A transpose is missing.", {"V.T": "V"}),),
)
