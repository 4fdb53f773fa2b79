from collections.abc import Iterator

from logreg_ref.exercises import Case, Exercise, Mistake, Rng
from logreg_ref.exercises.sampling import SHAPES, numbers, zeros_and_ones
from logreg_ref.model import example_cost


def cases(rng: Rng) -> Iterator[Case]:
    for m, n in SHAPES:
        yield Case({"h": abs(numbers(rng, m + n, 0.1, 0.9)), "y": zeros_and_ones(rng, m + n)})


EXERCISE = Exercise(
    example_cost,
    points=2,
    hints=("Work out one entry by hand.", "Write down every shape.", "Follow the formula above."),
    cases=cases,
    mistakes=(Mistake("first-minus-lost", "The first term has the wrong sign.", {"-y *": "y *"}),),
    rows=("h", "y"),
)
