"""What fminunc reports."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any

from logreg_ref.arrays import Vector

__all__ = ["Outcome", "Result"]


class Outcome(Enum):
    """Why the search ended: Octave's `info` code, and the reason in words."""

    CONVERGED = 1, "Converged: every entry of the gradient is within tol of 0."
    CONVERGED_TO_PRECISION = (
        2,
        "Converged as far as floating point allows, although the gradient is not within tol of 0.",
    )
    LIMIT_REACHED = (
        0,
        "Not converged after max_iter steps. Raise max_iter, or bring the parameters to one scale.",
    )
    STOPPED = -1, "Stopped by the callback."
    WRONG_GRADIENT = (
        -3,
        "The gradient is not the slope of the cost. Compare it with numerical_gradient.",
    )
    NON_FINITE = (
        -3,
        "The cost or its gradient is NaN or infinite at theta, or just downhill from it. "
        "Look for log(0), overflow and missing data.",
    )
    UNBOUNDED = -3, "The cost keeps falling as theta grows, so it seems to have no minimum."
    NO_PROGRESS = (
        -3,
        "No step lowers the cost, although the gradient is not within tol of 0. "
        "The cost may be noisy, have a corner here, or have parameters of very different scales.",
    )


@dataclass(frozen=True, eq=False)
class Result:
    """Where the search ended, and why. It unpacks as Octave's does: theta, cost, info."""

    theta: Vector
    cost: float
    outcome: Outcome
    iterations: int
    evaluations: int

    @property
    def info(self) -> int:
        """Positive: converged. 0: limit reached. -1: stopped by the callback. -3: no progress."""
        return self.outcome.value[0]

    @property
    def message(self) -> str:
        return self.outcome.value[1]

    def __iter__(self) -> Iterator[Any]:
        return iter((self.theta, self.cost, self.info))
