from collections.abc import Iterator

from logreg_ref.exercises import Case, Exercise, Mistake, Rng
from logreg_ref.exercises.sampling import SHAPES, design, numbers, positive
from logreg_ref.model import predict


def cases(rng: Rng) -> Iterator[Case]:
    for m, n in SHAPES:
        yield Case(
            {
                "theta": numbers(rng, n + 1),
                "X": design(rng, m, n),
                "threshold": positive(rng, 0.2, 0.8),
            }
        )


EXERCISE = Exercise(
    predict,
    points=2,
    hints=("Work out one entry by hand.", "Write down every shape.", "Follow the formula above."),
    cases=cases,
    mistakes=(Mistake("classes-swapped", "The comparison is the wrong way round.", {">=": "<"}),),
    rows=("X",),
)
