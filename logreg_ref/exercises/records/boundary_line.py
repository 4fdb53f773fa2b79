from collections.abc import Iterator

from logreg_ref.exercises import Case, Exercise, Mistake, Rng
from logreg_ref.exercises.sampling import SHAPES, numbers
from logreg_ref.model import boundary_line


def cases(rng: Rng) -> Iterator[Case]:
    for m, n in SHAPES:
        yield Case({"theta": numbers(rng, 3), "x1": numbers(rng, m + n)})


EXERCISE = Exercise(
    boundary_line,
    points=2,
    hints=("Work out one entry by hand.", "Write down every shape.", "Follow the formula above."),
    cases=cases,
    mistakes=(Mistake("minus-lost", "The sign is wrong.", {"-(": "("}),),
    rows=("x1",),
)
