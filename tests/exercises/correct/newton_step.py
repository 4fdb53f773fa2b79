import numpy as np
from scipy.special import expit

from logreg_ref import cost_function, hessian


def by_the_inverse(theta, X, y, lam):
    _, slopes = cost_function(theta, X, y, lam)
    return theta - np.linalg.inv(hessian(theta, X, lam)).dot(slopes)


def by_least_squares_with_a_ridge(theta, X, y, lam):
    A = hessian(theta, X, lam) + 1e-10 * np.eye(len(theta))
    return list(theta + np.linalg.lstsq(A, -cost_function(theta, X, y, lam)[1])[0])


def by_reweighted_least_squares(theta, X, y, lam):
    h = expit(X @ theta)
    w = h * (1 - h)
    penalty = np.diag(lam * (np.arange(len(theta)) > 0))
    return np.linalg.solve(X.T * w @ X + penalty, X.T @ (w * (X @ theta) + y - h))
