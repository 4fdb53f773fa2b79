from collections.abc import Iterator

import numpy as np

from logreg_ref.exercises import Case, Exercise, Mistake, Rng, given
from logreg_ref.exercises.sampling import numbers
from logreg_ref.optimize.basic import line_search


def bowl(theta: np.ndarray, widths: np.ndarray) -> tuple[float, np.ndarray]:
    return widths @ theta**2 / 2, widths * theta


def cases(rng: Rng) -> Iterator[Case]:
    for n in (2, 3, 4):
        yield Case(
            {
                "f": given(bowl, widths=numbers(rng, n, 3, 9) ** 2),
                "theta": np.ones(n),
                "direction": -n * np.ones(n) * 5,
            }
        )


EXERCISE = Exercise(
    line_search,
    points=3,
    hints=("Read the docstring.", "Follow the formula.", "Take one step to a line."),
    cases=cases,
    mistakes=(Mistake("thirds", "The length is not halved.", {"/= 2": "/= 3"}),),
)
