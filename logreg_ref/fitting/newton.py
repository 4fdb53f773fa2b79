"""Newton's method with the exact Hessian: the fastest way on small problems, and the surest."""

import math

import numpy as np

from logreg_ref.arrays import Matrix, Vector
from logreg_ref.fitting.descent import SHORT_MOVE, Descent, Ending

MAX_STEPS = 200
# In mean cost. The step that is worth this little is still taken, and leaves far less.
LAST_GAIN = 1e-9
NO_GAIN = 1e-11
# Keeps the Hessian invertible when one column is a combination of others.
DAMPING = 1e-13
# With fewer, a new Hessian at every step costs less than the steps that it saves.
FEW_COLUMNS = 12


def typical_row(X: Matrix) -> Vector:
    """Each column's median over a few rows: unlike a mean, it ignores outliers."""
    few = np.sort(X[:: len(X) // 15 + 1], axis=0)
    return few[len(few) // 2].astype(float)


class Newton:
    """Prepares X once, for any number of classes."""

    def __init__(self, X: Matrix) -> None:
        # Far from 0, a column is hard to tell from the column of ones. Centring changes only
        # the intercept, which the penalty spares.
        self.centre = typical_row(X)
        self.basis: Matrix | None = None
        centre = self.centre
        if X.shape[1] > len(X):  # Only theta's part within the span of the rows matters.
            basis, sizes, mixes = np.linalg.svd((X - centre).T, full_matrices=False)
            real = sizes > 1e-14 * sizes[0]  # The rest is rounding, which must not be fitted.
            self.basis = basis[:, real]
            X, centre = mixes[real].T * sizes[real], np.zeros(real.sum())
        self.columns = np.ones((X.shape[1] + 1, len(X)))
        np.subtract(X.T, centre[:, None], out=self.columns[1:])

    def solve(self, positive: Vector, lam: float) -> tuple[Vector, Ending]:
        """theta for the examples where `positive` is true against the rest, and how it ended."""
        descent = Descent(positive, len(self.columns) - 1, lam)
        ending = self._descend(descent)
        theta = descent.theta
        if self.basis is not None:
            theta = np.concatenate([theta[:1], self.basis @ theta[1:]])
        theta[0] -= self.centre @ theta[1:]
        return theta, ending

    def _descend(self, descent: Descent) -> Ending:
        size, m = self.columns.shape
        penalty = np.full(size, descent.lam)
        penalty[0] = 0
        drift = math.inf
        for _ in range(MAX_STEPS):
            grad = self.columns @ (descent.signs * descent.doubts) + penalty * descent.theta
            if drift > SHORT_MOVE or size < FEW_COLUMNS:
                hessian, drift = self._hessian(descent.weights), 0.0
            direction = -_solve(hessian, penalty, grad)
            shifts = descent.signs * (direction @ self.columns)
            gain = -float(grad @ direction) / (2 * m)
            reach = np.abs(shifts).max()
            # The gain means what it says only if the step hardly moves any score.
            if gain < LAST_GAIN and reach < SHORT_MOVE:
                descent.theta += direction
                return Ending.CONVERGED
            # Otherwise some examples go on getting surer, at no cost to the others.
            if gain < NO_GAIN and descent.lam == 0:
                return Ending.SEPARABLE
            drift += reach * descent.advance(direction, shifts, length=1)
            if descent.separates():
                return Ending.SEPARABLE
        return Ending.CONVERGED if gain < NO_GAIN else Ending.UNFINISHED

    def _hessian(self, weights: Vector) -> Matrix:
        if len(self.columns) < FEW_COLUMNS:
            return (self.columns * weights) @ self.columns.T
        scaled = self.columns * np.sqrt(weights)
        return scaled @ scaled.T  # NumPy sees the symmetry, and does half the work.


def _solve(hessian: Matrix, penalty: Vector, grad: Vector) -> Vector:
    """(hessian + penalty)⁻¹ grad, scaled so that the features' units do not matter."""
    scales = (hessian.diagonal() + penalty + 1e-300) ** -0.5
    scaled = hessian * scales * scales[:, None]
    scaled.flat[:: len(grad) + 1] = 1 + DAMPING
    return scales * np.linalg.solve(scaled, scales * grad)
