"""Newton's method with the exact Hessian: the fastest way on small problems, and the surest."""

import numpy as np

from logreg_ref.arrays import Matrix, Vector
from logreg_ref.fitting.descent import Descent, Ending

MAX_STEPS = 200
# In mean cost. The step that is worth this little is still taken, and leaves about its square.
LAST_GAIN = 1e-9
NO_GAIN = 1e-11
# Keeps the Hessian invertible when one column is a combination of others.
DAMPING = 1e-13


def typical_row(X: Matrix) -> Vector:
    """Each column's median over a few rows: unlike a mean, it ignores outliers."""
    few = np.sort(X[:: len(X) // 15 + 1], axis=0)
    return few[len(few) // 2].astype(float)


class Newton:
    def __init__(self, X: Matrix) -> None:
        # Far from 0, a column is hard to tell from the column of ones. Centring changes only
        # the intercept, which the penalty spares.
        self.centre = typical_row(X)
        self.columns = np.ones((X.shape[1] + 1, len(X)))
        np.subtract(X.T, self.centre[:, None], out=self.columns[1:])

    def solve(
        self, positive: Vector, lam: float, start: Vector | None = None
    ) -> tuple[Vector, Ending]:
        descent = Descent(positive, len(self.centre), lam)
        if start is not None:
            theta = np.r_[start[0] + self.centre @ start[1:], start[1:]]
            descent.jump(theta, theta @ self.columns)
        ending = self._descend(descent)
        descent.theta[0] -= self.centre @ descent.theta[1:]
        return descent.theta, ending

    def _descend(self, descent: Descent) -> Ending:
        size, m = self.columns.shape
        penalty = np.full(size, descent.lam)
        penalty[0] = 0
        for _ in range(MAX_STEPS):
            grad = self.columns @ descent.errors() + penalty * descent.theta
            direction = -_solve(self._hessian(descent.weights), penalty, grad)
            shifts = descent.signs * (direction @ self.columns)
            slope = float(grad @ direction)
            gain = -slope / (2 * m)
            if gain < LAST_GAIN:
                # The gain means what it says only if the step hardly moves any score.
                if shifts.min() > -0.5:
                    descent.theta += direction
                    return Ending.CONVERGED
                # Some examples would go on getting surer for ever, at no cost to the others.
                if gain < NO_GAIN and descent.lam == 0:
                    return Ending.SEPARABLE
            descent.advance(direction, shifts, slope, length=1)
            if descent.separates():
                return Ending.SEPARABLE
        return Ending.CONVERGED if gain < NO_GAIN else Ending.UNFINISHED

    def _hessian(self, weights: Vector) -> Matrix:
        if len(self.columns) < 12:
            return (self.columns * weights) @ self.columns.T
        scaled = self.columns * np.sqrt(weights)
        return scaled @ scaled.T  # NumPy sees the symmetry, and does half the work.


def _solve(hessian: Matrix, penalty: Vector, grad: Vector) -> Vector:
    """(hessian + penalty)⁻¹ grad, scaled so that the features' units do not matter."""
    scales = (hessian.diagonal() + penalty + 1e-300) ** -0.5
    scaled = hessian * scales * scales[:, None]
    scaled.flat[:: len(grad) + 1] = 1 + DAMPING
    return scales * np.linalg.solve(scaled, scales * grad)
