"""Small steps that test whether a gradient can be believed."""

import numpy as np

from logreg_ref.arrays import Vector
from logreg_ref.optimize.objective import Evaluator, Point

LENGTHS = 10.0 ** -np.arange(5, 14)


def _oblique(theta: Vector) -> Vector:
    """A direction with no pattern in it, so that errors in a gradient do not cancel along it."""
    waves = np.sin(np.arange(1, len(theta) + 1) ** 2)
    return (waves + np.sign(waves)) / 2 * np.maximum(np.abs(theta), 1)


def gradient_is_wrong(evaluate: Evaluator, point: Point, tol: float) -> bool:
    """Whether the cost changes at another rate than the gradient says.

    A right gradient usually takes one evaluation. As the step shrinks, a gap that comes from
    curvature shrinks and one from rounding grows, so only a gap that stays the same counts.
    """
    if evaluate.estimates_gradient:
        return False
    direction = _oblique(point.theta)
    allowed = 1e-3 * np.linalg.norm(point.grad * direction) + 10 * tol * np.abs(direction).max()
    gaps = []
    for length in LENGTHS:
        near = evaluate(point.theta + length * direction)
        here, there = point.grad @ direction, near.grad @ direction
        measured = (near.cost - point.cost) / length
        gap = measured - (here + there) / 2
        if abs(gap) <= allowed or measured == 0:
            return False
        gaps.append(gap)
        steady = len(gaps) >= 3 and np.ptp(gaps[-3:]) < 0.05 * abs(gap)
        # At a corner the slope jumps, and any rate between its two values is fair.
        if steady and abs(gap) > abs(there - here):
            return True
    return False


def gradient_is_rounding(evaluate: Evaluator, point: Point, tol: float) -> bool:
    """Whether what is left of the gradient is no more than theta's twelfth digit is worth."""
    near = evaluate(point.theta + 1e-6 * _oblique(point.theta))
    worth = 1e-6 * np.abs(near.grad - point.grad)
    return near.finite and bool(np.all(np.abs(point.grad) <= np.maximum(worth, tol)))
