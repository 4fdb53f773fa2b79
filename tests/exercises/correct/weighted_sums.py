import numpy as np


def by_broadcasting(X, weights):
    return (X * weights).sum(axis=1)


def by_loops(X, weights):
    return [sum(x * w for x, w in zip(row, weights, strict=True)) for row in X]


def by_the_transpose(X, weights):
    return np.dot(weights, X.T)
