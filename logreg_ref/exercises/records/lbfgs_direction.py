from collections.abc import Iterator

import numpy as np

from logreg_ref.exercises import Case, Exercise, Mistake, Rng
from logreg_ref.exercises.sampling import numbers
from logreg_ref.optimize import lbfgs_direction


def cases(rng: Rng) -> Iterator[Case]:
    for n in (2, 3, 4):
        yield Case(
            {"grad": numbers(rng, n), "steps": [np.ones(n)], "changes": [abs(numbers(rng, n))]}
        )


EXERCISE = Exercise(
    lbfgs_direction,
    points=3,
    hints=("Read the docstring.", "Follow the formula.", "Take one step to a line."),
    cases=cases,
    mistakes=(Mistake("uphill", "It goes uphill.", {"-q": "q"}),),
)
