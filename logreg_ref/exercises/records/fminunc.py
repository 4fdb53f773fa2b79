from collections.abc import Iterator

import numpy as np

from logreg_ref.exercises import Case, Exercise, Mistake, Rng, given
from logreg_ref.exercises.sampling import numbers
from logreg_ref.optimize.basic import fminunc


def bowl(theta: np.ndarray, widths: np.ndarray) -> tuple[float, np.ndarray]:
    return widths @ theta**2 / 2, widths * theta


def cases(rng: Rng) -> Iterator[Case]:
    for n in (2, 3, 4):
        yield Case({"f": given(bowl, widths=numbers(rng, n) ** 2), "theta0": numbers(rng, n)})


EXERCISE = Exercise(
    fminunc,
    points=3,
    hints=("Read the docstring.", "Follow the formula.", "Take one step to a line."),
    cases=cases,
    mistakes=(Mistake("uphill", "It goes uphill.", {"range(max_iter)": "range(1)"}),),
    parts=("theta", "cost", "info"),
)
