from collections.abc import Iterator

from logreg_ref.exercises import Case, Exercise, Mistake, Rng
from logreg_ref.exercises.sampling import numbers, problem
from logreg_ref.model import hessian


def cases(rng: Rng) -> Iterator[Case]:
    for n in (2, 3, 4):
        yield Case({"theta": numbers(rng, n + 1), "X": problem(rng, 6, n)["X"], "lam": 1.3})


EXERCISE = Exercise(
    hessian,
    points=3,
    hints=("Read the docstring.", "Follow the formula.", "Take one step to a line."),
    cases=cases,
    mistakes=(Mistake("no-penalty", "The penalty is missing.", {"lam": "0"}),),
)
