from collections.abc import Iterator

from logreg_ref.exercises import Case, Exercise, Mistake, Rng
from logreg_ref.exercises.sampling import SHAPES, numbers
from logreg_ref.model import weighted_sums


def cases(rng: Rng) -> Iterator[Case]:
    for m, n in SHAPES:
        yield Case({"X": numbers(rng, (m, n)), "weights": numbers(rng, n)})


EXERCISE = Exercise(
    weighted_sums,
    points=0,
    hints=("Work out one entry by hand.", "Write down every shape.", "Follow the formula above."),
    cases=cases,
    mistakes=(Mistake("elementwise-product", "The products are never added up.", {"@": "*"}),),
    rows=("X",),
)
