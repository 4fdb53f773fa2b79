import math

import numpy as np
from scipy.special import expit
from sklearn.metrics import log_loss

from logreg_ref import cost

HARMLESS_MUTATIONS = {
    "penalty = lam / (2 * len(X)) * np.sum(theta[1:] ** 2)": "X has one row for each example."
}


def by_the_plain_cost(theta, X, y, lam):
    return cost(theta, X, y) + 0.5 * lam * theta[1:] @ theta[1:] / X.shape[0]


def by_scikit_learn(theta, X, y, lam):
    return log_loss(y, expit(X @ theta)) + lam * np.linalg.norm(theta[1:]) ** 2 / 2 / len(y)


def _with_epsilon(theta, X, y, lam, epsilon):
    h = expit(X @ theta)
    total = -y @ np.log(h + epsilon) - (1 - y) @ np.log(1 - h + epsilon)
    return (total + lam / 2 * (theta @ theta - theta[0] ** 2)) / len(y)


def by_a_tiny_epsilon(theta, X, y, lam):
    return _with_epsilon(theta, X, y, lam, 1e-15)


def by_a_larger_epsilon(theta, X, y, lam):
    return _with_epsilon(theta, X, y, lam, 1e-5)


def by_loops(theta, X, y, lam):
    total = sum(lam / 2 * weight**2 for weight in theta[1:])
    for row, label in zip(X, y, strict=True):
        h = expit(row @ theta)
        total -= math.log(h if label else 1 - h)
    return total / len(y)
