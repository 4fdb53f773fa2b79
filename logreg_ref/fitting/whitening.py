"""Changes of variable that turn a long, narrow valley of the cost into a round bowl.

This is `standardize`, carried further. With theta = R u, where R Rᵀ is near the inverse Hessian,
straight downhill in u is nearly Newton's direction. `whiten` is Rᵀ, and `restore` is R.
"""

from typing import Protocol

import numpy as np

from logreg_ref.arrays import Matrix, Vector


class TooCoarse(Exception):
    """Single precision cannot resolve this Hessian."""


class Factor(Protocol):
    def whiten(self, grads: Matrix) -> Matrix: ...
    def restore(self, steps: Matrix) -> Matrix: ...


class Whitening:
    """From a sample of X's rows, which it overwrites, and their weights in the Hessian."""

    def __init__(self, rows: Matrix, weights: Vector, lam: float, rough: bool = False) -> None:
        total = float(weights.sum())
        # Centring the features parts them from the intercept.
        self.mean = (weights / total) @ rows
        self.intercept_scale = total**-0.5
        rows -= self.mean
        rows *= np.sqrt(weights)[:, None]
        curvatures = np.einsum("ij,ij->j", rows, rows).astype(float)
        self.factor: Factor
        if rough:
            self.factor = Diagonal(curvatures, lam)
        elif rows.shape[1] < 1.3 * len(rows):
            self.factor = Full(rows, curvatures, lam)
        else:
            self.factor = LowRank(rows, curvatures, lam)

    def whiten(self, grads: Matrix) -> Matrix:
        features = self.factor.whiten(grads[:, 1:] - grads[:, :1] * self.mean)
        return np.concatenate([grads[:, :1] * self.intercept_scale, features], axis=1)

    def restore(self, steps: Matrix) -> Matrix:
        features = self.factor.restore(steps[:, 1:])
        intercepts = steps[:, 0] * self.intercept_scale - features @ self.mean
        return np.concatenate([intercepts[:, None], features], axis=1)


class Diagonal:
    """Scales each feature, and ignores how they go together. Costs next to nothing."""

    def __init__(self, curvatures: Vector, lam: float) -> None:
        # The penalty treats all features alike, so scaling them apart pays only when they differ
        # by far. That also guards against a rare feature that the sample missed.
        floor = FLOOR * np.median(curvatures) or curvatures.mean() or 1.0
        self.scales = (np.maximum(curvatures, floor) + lam) ** -0.5

    def whiten(self, grads: Matrix) -> Matrix:
        return grads * self.scales

    restore = whiten


FLOOR = 3


class Full:
    """The inverse of the Hessian's Cholesky factor, for more rows than columns."""

    def __init__(self, rows: Matrix, curvatures: Vector, lam: float) -> None:
        self.scales = _inverse_roots(curvatures + lam)
        rows *= self.scales.astype(rows.dtype)
        self.inverse = rows.T @ rows
        np.fill_diagonal(self.inverse, 1 if rows.dtype == np.float32 else 1 + 1e-12)
        _invert_cholesky(self.inverse)
        if rows.dtype == np.float32 and not self.inverse.diagonal().max() < 300:
            raise TooCoarse

    def whiten(self, grads: Matrix) -> Matrix:
        return (self.inverse @ (grads * self.scales).T.astype(self.inverse.dtype)).T

    def restore(self, steps: Matrix) -> Matrix:
        return steps.astype(self.inverse.dtype) @ self.inverse * self.scales


class LowRank:
    """For more columns than rows, where the Hessian BᵀB + I is too large to form.

    With M = (BBᵀ + I)⁻¹, which is small, R = [BᵀM, I − BᵀMB] by Woodbury's identity.
    """

    def __init__(self, rows: Matrix, curvatures: Vector, lam: float) -> None:
        if rows.dtype == np.float32 and curvatures.sum() > 1e5 * lam:
            raise TooCoarse
        self.scales = _inverse_roots(lam + 1e-10 * curvatures)
        rows *= self.scales.astype(rows.dtype)
        self.B = rows
        self.inverse = rows @ rows.T
        self.inverse.flat[:: len(rows) + 1] += 1
        _invert_cholesky(self.inverse)

    def _times_M(self, vectors: Matrix) -> Matrix:
        return vectors @ self.inverse.T @ self.inverse

    def whiten(self, grads: Matrix) -> Matrix:
        grads = (grads * self.scales).astype(self.B.dtype)
        by_row = self._times_M(grads @ self.B.T)
        return np.concatenate([by_row, grads - by_row @ self.B], axis=1)

    def restore(self, steps: Matrix) -> Matrix:
        by_row, by_column = np.split(steps.astype(self.B.dtype), [len(self.B)], axis=1)
        return (by_column + self._times_M(by_row - by_column @ self.B.T) @ self.B) * self.scales


def _inverse_roots(curvatures: Vector) -> Vector:
    return np.where(curvatures > 0, curvatures, 1) ** -0.5


def _invert_cholesky(A: Matrix) -> None:
    """Overwrite A = L Lᵀ with L⁻¹, half by half.

    NumPy's general inverse takes five times as long, and SciPy's threads fight with NumPy's.
    """
    if len(A) <= 40:
        try:
            A[:] = np.linalg.inv(np.linalg.cholesky(A))
        except np.linalg.LinAlgError:
            raise TooCoarse from None
        return
    k = len(A) // 2
    top, bottom = A[:k, :k], A[k:, k:]
    _invert_cholesky(top)
    corner = A[k:, :k] @ top.T
    bottom -= corner @ corner.T
    _invert_cholesky(bottom)
    A[k:, :k] = -bottom @ (corner @ top)
    A[:k, k:] = 0
