"""Standard test functions for optimisers, each with a starting point. Every minimum is 0."""

import numpy as np


def rosenbrock(x):
    return np.sum(100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2)


def beale(x):
    return np.sum(([1.5, 2.25, 2.625] - x[0] * (1 - x[1] ** np.arange(1, 4))) ** 2)


def booth(x):
    return (x[0] + 2 * x[1] - 7) ** 2 + (2 * x[0] + x[1] - 5) ** 2


def himmelblau(x):
    return (x[0] ** 2 + x[1] - 11) ** 2 + (x[0] + x[1] ** 2 - 7) ** 2


def powell_singular(x):
    a, b, c, d = x
    return (a + 10 * b) ** 2 + 5 * (c - d) ** 2 + (b - 2 * c) ** 4 + 10 * (a - d) ** 4


def wood(x):
    a, b, c, d = x
    valleys = 100 * (b - a**2) ** 2 + (1 - a) ** 2 + 90 * (d - c**2) ** 2 + (1 - c) ** 2
    return valleys + 10 * (b + d - 2) ** 2 + (b - d) ** 2 / 10


def brown_badly_scaled(x):
    return (x[0] - 1e6) ** 2 + (x[1] - 2e-6) ** 2 + (x[0] * x[1] - 2) ** 2


def box(x):
    t = np.arange(1, 11) / 10
    gaps = np.exp(-t * x[0]) - np.exp(-t * x[1]) - x[2] * (np.exp(-t) - np.exp(-10 * t))
    return np.sum(gaps**2)


def zakharov(x):
    weighted = np.arange(1, len(x) + 1) @ x / 2
    return np.sum(x**2) + weighted**2 + weighted**4


def narrow_bowl(x):
    return np.logspace(0, 3, len(x)) @ (x - 1) ** 2


def with_gradient(function):
    """An objective whose gradient comes from complex steps, which are exact to rounding."""

    def objective(x):
        return function(x), np.array([function(x + 1e-30j * e).imag for e in np.eye(len(x))]) * 1e30

    return objective


STANDARD = {
    "Rosenbrock from (5, −5)": (rosenbrock, [5, -5]),
    "Rosenbrock from four zeros": (rosenbrock, [0, 0, 0, 0]),
    "Rosenbrock from (−1.2, 1)": (rosenbrock, [-1.2, 1]),
    "Beale": (beale, [1, 1]),
    "Booth": (booth, [0, 0]),
    "Himmelblau": (himmelblau, [0, 0]),
    "Powell singular": (powell_singular, [3, -1, 0, 1]),
    "Wood": (wood, [-3, -1, -3, -1]),
    "Brown badly scaled": (brown_badly_scaled, [1, 1]),
    "Box": (box, [0, 10, 20]),
    "Zakharov, 10 variables": (zakharov, [1] * 10),
    "Narrow bowl, 20 variables": (narrow_bowl, [0] * 20),
}
