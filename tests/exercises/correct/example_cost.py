import numpy as np
from scipy.special import xlogy


def by_choosing_a_branch(h, y):
    return np.where(y == 1, -np.log(h), -np.log1p(-h))


def by_the_probability_of_the_truth(h, y):
    return -np.log(h**y * (1 - h) ** (1 - y))


def by_scipy(h, y):
    return -xlogy(y, h) - xlogy(1 - y, 1 - h)


def with_an_epsilon_added(h, y):
    return -(y * np.log(h + 1e-7) + (1 - y) * np.log(1 - h + 1e-7))


def with_the_largest_epsilon(h, y):
    return -(y * np.log(h + 1e-6) + (1 - y) * np.log(1 - h + 1e-6))


def with_clipping(h, y):
    return by_choosing_a_branch(np.clip(h, 1e-15, 1 - 1e-15), y)
