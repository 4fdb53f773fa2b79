import numpy as np

from logreg_ref import predict_proba, sigmoid


def by_probabilities(Theta, X, classes):
    return np.take(classes, sigmoid(Theta @ X.T).argmax(axis=0))


def one_classifier_at_a_time(Theta, X, classes):
    table = np.column_stack([predict_proba(theta, X) for theta in Theta])
    return [classes[list(row).index(max(row))] for row in table]


def by_loops(Theta, X, classes):
    labels = np.empty(len(X), dtype=object)
    for i, row in enumerate(X):
        best = -np.inf
        for theta, label in zip(Theta, classes, strict=True):
            if theta @ row > best:
                best, labels[i] = theta @ row, label
    return labels


def by_softmax(Theta, X, classes):
    powers = np.exp(X @ Theta.T)
    return classes[(powers / powers.sum(axis=1, keepdims=True)).argmax(axis=-1)]
