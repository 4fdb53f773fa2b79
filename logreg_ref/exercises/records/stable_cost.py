from collections.abc import Iterator

from logreg_ref.exercises import Case, Exercise, Mistake, Rng
from logreg_ref.exercises.sampling import SHAPES, problem
from logreg_ref.model import stable_cost


def cases(rng: Rng) -> Iterator[Case]:
    for m, n in SHAPES:
        yield Case(problem(rng, m, n))


EXERCISE = Exercise(
    stable_cost,
    points=3,
    hints=("Work out one entry by hand.", "Write down every shape.", "Follow the formula above."),
    cases=cases,
    mistakes=(Mistake("not-averaged", "This is the sum.", {"mean": "sum"}),),
    rows=("X", "y"),
)
