"""A large X, as L-BFGS uses it: multiplied from either side, with its column of ones implied."""

import numpy as np

from logreg_ref.arrays import Matrix, Vector
from logreg_ref.fitting.newton import typical_row
from logreg_ref.validation import require_usable

# Below this many columns, one class takes too few products to repay a copy of X.
WORTH_COPYING = 100


class Design:
    """X, less `centre`. Until `make_precise`, sums are in single precision: twice as fast."""

    def __init__(self, X: Matrix, classes: int) -> None:
        self.X = X
        self.m, self.n = X.shape
        few = X[:: self.m // 30 + 1].astype(float)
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

    def slopes(self, errors: Matrix) -> Matrix:
        """Xᵀ @ error for each row of errors: (K, m) -> (K, n+1)."""
        slopes = np.empty((len(errors), self.n + 1))
        slopes[:, 0] = errors.sum(axis=1)
        slopes[:, 1:] = (self.data.T @ errors.T.astype(self.data.dtype, copy=False)).T
        if not np.abs(slopes).max() < 1e90:  # Checking here saves a whole pass over X.
            require_usable(self.X)
        return slopes

    def rows(self, chosen: Vector) -> Matrix:
        """A copy of the chosen rows."""
        return self.data[chosen].astype(self.dtype, copy=False)
