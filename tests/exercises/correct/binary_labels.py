import numpy as np


def as_a_mask(y, label):
    return y == label


def by_where(y, label):
    return np.where(y != label, 0.0, 1.0)


def by_a_loop(y, label):
    return [1 if value == label else 0 for value in y]


def into_zeros(y, label):
    targets = np.zeros(len(y))
    targets[np.isin(y, [label])] = 1
    return targets
