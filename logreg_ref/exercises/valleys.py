"""Inputs for the optimiser exercises: toy costs that answer no exercise, and steps across them."""

import numpy as np

from logreg_ref.arrays import Matrix, Vector
from logreg_ref.exercises.sampling import Rng, numbers


def valley(theta: Vector, bottom: Vector, bends: Matrix, floor: float = 0) -> tuple[float, Vector]:
    slopes = bends @ (theta - bottom)
    return floor + (theta - bottom) @ slopes / 2, slopes


def funnel(theta: Vector, bottom: Vector, bends: Matrix) -> tuple[float, Vector]:
    """Round at the bottom and straight far from it, so that an unchecked step flies off."""
    slopes = bends @ (theta - bottom)
    spread = (theta - bottom) @ slopes
    root = np.sqrt(1 + spread)
    return spread / (1 + root), slopes / root


def tilted(rng: Rng, n: int, flattest: float, steepest: float, decimals: int = 2) -> Matrix:
    """A symmetric matrix whose curvatures span this range, along no particular axes."""
    axes, _ = np.linalg.qr(rng.normal(size=(n, n)))
    matrix = axes * np.geomspace(flattest, steepest, n) @ axes.T
    return np.round((matrix + matrix.T) / 2, decimals)


def step_and_change(rng: Rng, n: int, low: float = 0.3, high: float = 3) -> tuple[Vector, Vector]:
    """Two vectors, far from parallel, whose dot product lies in this range and is not near 1."""
    while True:
        step, change = numbers(rng, n), numbers(rng, n) * rng.choice([-1, 1], n)
        curvature = step @ change
        cosine = abs(curvature) / np.sqrt((step @ step) * (change @ change))
        if low < curvature < high and abs(curvature - 1) > 0.1 and 0.25 < cosine < 0.9:
            return step, change


def at_right_angles(rng: Rng) -> tuple[Vector, Vector]:
    """A step and a change of length 3 with a curvature of exactly 0: quarters do not round."""
    a, b, c = rng.integers(1, 8, 3) / 4
    return np.array([a, -b, 0]), np.array([b, a, c])
