import numpy as np

from logreg_ref import sigmoid


def as_in_the_book(theta, X):
    return sigmoid(theta.T.dot(X.T))


def written_out(theta, X):
    return 1 / (1 + np.exp(-(X * theta).sum(axis=1)))


def by_loops(theta, X):
    return [sigmoid(sum(t * x for t, x in zip(theta, row, strict=True))) for row in X]


def with_the_intercept_apart(theta, X):
    return sigmoid(theta[0] + X[:, 1:] @ theta[1:])
