"""A large X, as L-BFGS uses it: multiplied from either side, with its column of ones implied."""

import numpy as np

from logreg_ref.arrays import Matrix, Vector
from logreg_ref.fitting.descent import Descent
from logreg_ref.fitting.newton import typical_row
from logreg_ref.validation import require_usable

# Below this many columns, one class takes too few products to repay a copy of X.
WORTH_COPYING = 100


class Design:
    """X, less `centre`. Until `make_precise`, sums are in single precision: twice as fast."""

    def __init__(self, X: Matrix, classes: int) -> None:
        self.X = X
        self.m, self.n = X.shape
        self.lots = np.random.default_rng(0).random(self.m, dtype=np.float32)  # For sampling rows.
        self.favour: Vector | None = None
        few = X[:: self.m // 15 + 1].astype(float)
        self.centre = np.zeros(self.n)
        sizes, spreads = np.abs(few).max(axis=0), np.ptp(few, axis=0)
        if (sizes > 20 * spreads).any():  # An offset would use up the digits.
            self.centre = typical_row(X)
        self.dtype: type = np.float32
        if not 1e-8 < sizes.max() < 1e8:
            self.make_precise()
        elif classes == 1 and self.n < WORTH_COPYING and X.dtype == float:
            self.data = self._converted(np.float32 if self.centre.any() else np.float64)
        else:
            self.data = self._converted(np.float32)

    @property
    def precise(self) -> bool:
        return self.dtype is np.float64

    def make_precise(self) -> None:
        """Work in double precision from now on."""
        self.dtype = np.float64
        self.data = np.empty(0)  # Let go of one copy before making the next.
        self.data = self._converted(np.float64)

    def _converted(self, dtype: type) -> Matrix:
        if self.centre.any():
            return np.subtract(self.X, self.centre, out=np.empty_like(self.X, dtype))
        return self.X.astype(dtype, copy=not self.X.flags.forc)

    def scores(self, Theta: Matrix) -> Matrix:
        """X @ theta for each row of Theta: (K, n+1) -> (K, m)."""
        products = (self.data @ Theta[:, 1:].T.astype(self.data.dtype)).T
        scores = products.astype(self.dtype, order="C", copy=False)
        scores += Theta[:, :1].astype(self.dtype)
        return scores

    def begin(self, descents: list[Descent]) -> None:
        """Give each its first gradient. NaN and huge numbers show in it, which saves a scan."""
        self.measure(descents)
        if not np.abs(descents[0].grad).max() < 1e13:
            require_usable(self.X)
            self.make_precise()
            self.refresh(descents)

    def measure(self, descents: list[Descent]) -> None:
        """Give each descent its gradient."""
        errors = np.empty((len(descents), self.m), self.data.dtype)
        for descent, row in zip(descents, errors, strict=True):
            np.multiply(descent.signs, descent.doubts, out=row)
        slopes = self.data.T @ errors.T
        for descent, row, slope in zip(descents, errors, slopes.T, strict=True):
            descent.grad = descent.lam * descent.theta
            descent.grad[0] = row.sum()
            descent.grad[1:] += slope

    def refresh(self, descents: list[Descent]) -> None:
        """Bring up to date any descent that began before `make_precise`."""
        for descent in descents:
            if descent.against.dtype != self.dtype:
                descent.jump(descent.theta, self.scores(descent.theta[None])[0])
                self.measure([descent])

    def favour_large_rows(self) -> None:
        """Make samples prefer the rows that shape a Hessian most, where tails are heavy."""
        typical = np.square(self.data[:: self.m // 300 + 1]).mean(axis=0)
        inverses = 1 / (self.n * typical + 1e-20)
        blocks = np.array_split(self.data, self.data.size // 2**16 + 1)
        sizes = np.concatenate([np.square(block) @ inverses for block in blocks])
        self.favour = np.clip(sizes, 0.25, 100).astype(np.float32)

    def mean(self) -> Vector:
        return (np.ones(self.m, self.data.dtype) @ self.data).astype(float) / self.m
