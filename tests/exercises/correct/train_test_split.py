import random

import numpy as np
from sklearn import model_selection

HARMLESS_MUTATIONS = {
    "held_out = round(len(order) * test_fraction)": "It is m too.",
    "held_out = round(len(X) * test_fraction)": "It is m too.",
    "order = np.random.default_rng(seed).permutation(len(X))": "It is m too.",
}


def held_out_rows_last(X, y, test_fraction, seed):
    order = np.arange(len(X))
    np.random.RandomState(seed).shuffle(order)
    cut = len(X) - int(len(X) * test_fraction + 0.5)
    return X[order][:cut], X[order][cut:], y[order][:cut], y[order][cut:]


def by_a_mask(X, y, test_fraction, seed):
    chosen = np.random.default_rng(seed).choice(len(y), round(len(y) * test_fraction), False)
    test = np.isin(np.arange(len(y)), chosen)
    return [X[~test], X[test], y[~test], y[test]]


def in_plain_python(X, y, test_fraction, seed):
    pairs = list(zip(X.tolist(), y.tolist(), strict=True))
    random.Random(seed).shuffle(pairs)
    rows, labels = map(list, zip(*pairs, strict=True))
    count = round(len(rows) * test_fraction)
    return rows[count:], rows[:count], labels[count:], labels[:count]


def labels_as_a_column(X, y, test_fraction, seed):
    table = np.random.default_rng(seed).permutation(np.column_stack([X, y]))
    test, train = np.split(table, [round(len(y) * test_fraction)])
    return train[:, :-1], test[:, :-1], train[:, -1], test[:, -1]


def stratified(X, y, test_fraction, seed):
    count = round(len(y) * test_fraction)
    return model_selection.train_test_split(X, y, test_size=count, random_state=seed, stratify=y)
