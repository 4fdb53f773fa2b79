"""Calling somebody else's objective: counted, checked, and kept away from our arrays."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from logreg_ref.arrays import Vector
from logreg_ref.optimize.descent import numerical_gradient
from logreg_ref.validation import unchecked

# The cube root of the float spacing balances a central difference's two errors.
NUDGE = 6e-6


class Point(NamedTuple):
    theta: Vector
    cost: float
    grad: Vector

    @property
    def finite(self) -> bool:
        return bool(np.isfinite(self.cost) and np.isfinite(self.grad).all())

    @property
    def steepness(self) -> float:
        return np.abs(self.grad).max()


class Evaluator:
    """Turns theta into a Point, whether f returns (cost, gradient) or only a cost."""

    def __init__(self, f: Callable[[Vector], Any]) -> None:
        self.f = f
        self.calls = 0
        self._scales: Vector | None = None

    @property
    def estimates_gradient(self) -> bool:
        return self._scales is not None

    def __call__(self, theta: Vector) -> Point:
        if not np.isfinite(theta).all():
            return Point(theta, np.nan, theta)
        answer = self._call(theta)
        if not isinstance(answer, tuple | list):
            cost = _as_cost(answer)
            return Point(theta, cost, self._estimate_gradient(theta, cost))
        if len(answer) != 2:
            raise ValueError(f"f must return a cost or (cost, gradient), not {len(answer)} values.")
        cost = _as_cost(answer[0])
        grad = np.array(answer[1], dtype=float)  # A copy, because f may reuse its array.
        if grad.shape != theta.shape:
            raise ValueError(
                f"f returned a gradient of shape {grad.shape}, but theta has shape {theta.shape}. "
                "Return one slope for each entry of theta, in a flat array."
            )
        return Point(theta, cost, grad)

    def _call(self, theta: Vector) -> Any:
        self.calls += 1
        return self.f(theta.copy())

    def _estimate_gradient(self, theta: Vector, cost: float) -> Vector:
        if not np.isfinite(cost):
            return np.full(len(theta), np.nan)
        if self._scales is None:
            self._scales = self._measure_scales(theta, cost)
        scales = np.maximum(np.abs(theta), self._scales)
        slopes = unchecked(numerical_gradient)(
            lambda move: _as_cost(self._call(theta + move * scales)), np.zeros(len(theta)), NUDGE
        )
        return slopes / scales

    def _measure_scales(self, theta: Vector, cost: float) -> Vector:
        """How far each parameter can move before the cost bends, or 1 if that is less."""
        bends = np.empty(len(theta))
        for j in range(len(theta)):
            nudge = NUDGE * (np.arange(len(theta)) == j)
            up, down = _as_cost(self._call(theta + nudge)), _as_cost(self._call(theta - nudge))
            bends[j] = abs(up + down - 2 * cost) / NUDGE**2
        return np.clip(np.nan_to_num(np.sqrt(max(abs(cost), 1) / bends)), NUDGE**2, 1)


def _as_cost(value: Any) -> float:
    array = np.asarray(value)
    if array.size != 1 or array.dtype.kind not in "iuf":
        seen = f"an array of shape {array.shape}" if array.ndim else repr(value)
        raise ValueError(
            f"f must return its cost as one real number, not {seen}. "
            "Return either the cost, or the pair (cost, gradient)."
        )
    return float(array.item())
