import numpy as np
from sklearn import metrics

HARMLESS_MUTATIONS = {"counts = np.ones((2, 2), dtype=int)": "Every entry is overwritten."}


def by_a_loop(y, predictions):
    counts = [[0, 0], [0, 0]]
    for truth, guess in zip(y, predictions, strict=True):
        counts[truth][guess] += 1
    return counts


def by_products(y, predictions):
    return np.array([1 - y, y]) @ np.array([1.0 - predictions, predictions]).T


def by_bincount(y, predictions):
    return np.bincount(2 * y + predictions, minlength=4).reshape(2, 2)


def by_scikit_learn(y, predictions):
    return metrics.confusion_matrix(y, predictions, labels=[0, 1])
