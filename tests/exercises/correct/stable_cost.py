import math

import numpy as np
from scipy.special import log_expit


def by_two_branches(theta, X, y):
    z = X @ theta
    return (y @ np.logaddexp(0, -z) + (1 - y) @ np.logaddexp(0, z)) / len(y)


def by_taking_out_the_maximum(theta, X, y):
    z = X @ theta
    return np.mean(np.maximum(z, 0) - z * y + np.log(1 + np.exp(-np.abs(z))))


def by_scipy(theta, X, y):
    return -log_expit((2 * y - 1) * (X @ theta)).mean()


def by_a_loop_with_a_cut_off(theta, X, y):
    against = [-z if label else z for z, label in zip(X @ theta, y, strict=True)]
    return sum(z if z > 30 else math.log(1 + math.exp(z)) for z in against) / len(y)
