from collections.abc import Iterator

from logreg_ref.exercises import Case, Exercise, Mistake, Rng
from logreg_ref.exercises.sampling import numbers
from logreg_ref.optimize import cg_direction


def cases(rng: Rng) -> Iterator[Case]:
    for n in (2, 3, 4):
        yield Case({key: numbers(rng, n) for key in ("grad", "old_grad", "old_direction")})


EXERCISE = Exercise(
    cg_direction,
    points=3,
    hints=("Read the docstring.", "Follow the formula.", "Take one step to a line."),
    cases=cases,
    mistakes=(Mistake("uphill", "It goes uphill.", {"-grad": "grad"}),),
)
