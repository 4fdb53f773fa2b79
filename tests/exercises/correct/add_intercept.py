import numpy as np


def by_hstack(X):
    return np.hstack([np.ones((X.shape[0], 1)), X])


def by_insert(X):
    return np.insert(X, 0, 1, axis=1)


def by_filling_in(X):
    m, n = X.shape
    wider = np.ones((m, n + 1))
    wider[:, 1:] = X
    return wider


def as_lists(X):
    return [[1, *row] for row in X]
