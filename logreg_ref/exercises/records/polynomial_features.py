from collections.abc import Iterator

from logreg_ref.exercises import Case, Exercise, Mistake, Rng
from logreg_ref.exercises.sampling import SHAPES, numbers
from logreg_ref.features import polynomial_features


def cases(rng: Rng) -> Iterator[Case]:
    for m, n in SHAPES:
        yield Case({"x1": numbers(rng, m), "x2": numbers(rng, m), "degree": n})


EXERCISE = Exercise(
    polynomial_features,
    points=3,
    hints=("Work out one entry by hand.", "Write down every shape.", "Follow the formula above."),
    cases=cases,
    mistakes=(
        Mistake("ones-missing", "The ones are missing.", {"range(degree": "range(1, degree"}),
    ),
    rows=("x1", "x2"),
)
