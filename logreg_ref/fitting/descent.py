"""One class against the rest, on its way downhill. Costs here are sums: m times J(theta)."""

import math
from enum import Enum, auto

import numpy as np

from logreg_ref.arrays import Vector
from logreg_ref.model import sigmoid
from logreg_ref.validation import unchecked

_sigmoid = unchecked(sigmoid)

MAX_TRIALS = 40
# A line search ends when it would change the length by less than this share.
CLOSE_ENOUGH = 0.05
MAX_GROWTH = 4
# A score that moves by less than this keeps its weight, to within a factor of 1.7.
SHORT_MOVE = 0.5
# Beyond this, an example has no say.
CERTAIN = -50


class Ending(Enum):
    CONVERGED = auto()
    SEPARABLE = auto()
    UNFINISHED = auto()


class Descent:
    """theta, and how it treats each example.

    against    each example's score, with its sign turned so that positive means wrong
    doubts     the probability given to the wrong label: sigmoid(against)
    weights    each example's part in the Hessian: h (1 − h)
    grad       the gradient at theta, which the solver fills in
    """

    def __init__(self, positive: Vector, n: int, lam: float, dtype: type = np.float64) -> None:
        """Start from the best model that ignores the features."""
        self.lam = lam
        self.ending = Ending.UNFINISHED
        self.signs: Vector = 1 - 2 * positive.astype(dtype)
        count = np.count_nonzero(positive)
        self.theta, self.grad = np.zeros(n + 1), np.zeros(n + 1)
        self.theta[0] = log_odds = math.log(count / (len(positive) - count))
        self._settle(self.signs * log_odds)
        self._before = self.against

    def jump(self, theta: Vector, scores: Vector) -> None:
        """Go to `theta`, whose scores are X @ theta."""
        self.theta = theta
        self._settle(self.signs * scores)

    def _settle(self, against: Vector) -> None:
        self.against = against
        self.doubts = _sigmoid(against)
        self.weights = self.doubts * (1 - self.doubts)

    def separates(self) -> bool:
        """Whether theta gets every example right and may grow for free: proof of no optimum."""
        return self.lam == 0 and self.against.max() < -0.1

    def has_settled(self) -> bool:
        """Whether the last step hardly changed any weight, so that a Hessian can be believed."""
        moves = np.maximum(self.against, CERTAIN) - np.maximum(self._before, CERTAIN)
        return np.abs(moves).max() < SHORT_MOVE

    def advance(self, direction: Vector, shifts: Vector, length: float = 0) -> float:
        """Move to near the lowest cost along `direction`, by Newton's method on the length.

        `shifts` is signs · (X @ direction), so no trial needs X. `length` is the first length
        to try, if one is known. Returns the length taken.
        """
        pull = self.lam * float(self.theta[1:] @ direction[1:])
        stiffness = self.lam * float(direction[1:] @ direction[1:])
        self._before, squares = self.against, shifts * shifts

        def curvature() -> float:
            return float(self.weights @ squares) + stiffness + 1e-300

        length = length or -float(self.grad @ direction) / curvature()
        # With few examples for each feature, a long step makes most of them surer than the
        # optimum does, and that is slow to undo.
        growths_left = 3 if len(shifts) > 4 * len(direction) else 1
        low, high = 0.0, math.inf
        for _ in range(MAX_TRIALS):
            self._settle(self._before + length * shifts)
            taken = length
            slope = float(self.doubts @ shifts) + pull + length * stiffness
            change = -slope / curvature()
            low, high = (length, high) if slope < 0 else (low, length)
            if abs(change) <= CLOSE_ENOUGH * length or (high == math.inf and not growths_left):
                break
            growths_left -= 1
            length = min(length + change, MAX_GROWTH * length)
            if not low < length < high:
                length = (low + high) / 2 if low else high / MAX_GROWTH
        self.theta = self.theta + taken * direction
        return taken
