import numpy as np
from scipy.special import expit

from logreg_ref import regularized_gradient

HARMLESS_MUTATIONS = {
    "return (X.T @ (weights[:, None] * X) + penalty) / len(h)": "also m",
    "return (X.T @ (weights[:, None] * X) + penalty) / len(weights)": "also m",
}


def by_a_diagonal_matrix(theta, X, lam):
    h, m = expit(X @ theta), X.shape[0]
    return X.T @ np.diag(h - h**2) @ X / m + np.diag([0] + [lam / m] * (len(theta) - 1))


def by_outer_products(theta, X, lam):
    total = sum(np.outer(x, x) / (2 + 2 * np.cosh(x @ theta)) for x in X)
    for j in range(1, len(theta)):
        total[j, j] += lam
    return (total / len(X)).tolist()


def by_nudging_the_gradient(theta, X, lam):
    def slopes(at):
        return regularized_gradient(at, X, np.zeros(len(X)), lam)

    nudges = 1e-5 * np.eye(len(theta))
    return np.array([slopes(theta + nudge) - slopes(theta - nudge) for nudge in nudges]) / 2e-5
