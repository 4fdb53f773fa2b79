"""What each method remembers from step to step, and the direction that it draws from that."""

from collections import deque
from typing import Protocol

import numpy as np

from logreg_ref.arrays import Matrix, Vector
from logreg_ref.optimize.directions import bfgs_update, cg_direction, lbfgs_direction
from logreg_ref.optimize.objective import Point
from logreg_ref.validation import unchecked

# bfgs_update multiplies n × n matrices. Past this size, keeping every step is cheaper.
LARGEST_MATRIX = 250
LBFGS_MEMORY = 20


class Method(Protocol):
    flatness: float
    """How much of the slope may be left when a line search ends."""

    def next_direction(self, old: Point, new: Point) -> Vector:
        """Learn from the step just taken. The direction's length is the step to try first."""


class Bfgs:
    flatness = 0.9

    def __init__(self) -> None:
        self.H: Matrix | None = None

    def next_direction(self, old: Point, new: Point) -> Vector:
        step, change = new.theta - old.theta, new.grad - old.grad
        H = np.eye(len(step)) if self.H is None else self.H
        # BFGS soon shrinks an H that is too large, but is slow to grow one that is too small.
        shortfall = (step @ change) / (change @ H @ change)
        self.H = unchecked(bfgs_update)(H * max(1, shortfall), step, change)
        return -self.H @ new.grad


class Lbfgs:
    flatness = 0.9

    def __init__(self, memory: int | None) -> None:
        self.steps: deque[Vector] = deque(maxlen=memory)
        self.changes: deque[Vector] = deque(maxlen=memory)

    def next_direction(self, old: Point, new: Point) -> Vector:
        self.steps.append(new.theta - old.theta)
        self.changes.append(new.grad - old.grad)
        return unchecked(lbfgs_direction)(new.grad, self.steps, self.changes)


class ConjugateGradient:
    flatness = 0.1  # Directions are conjugate only after nearly exact searches.

    def __init__(self) -> None:
        self.direction: Vector | None = None

    def next_direction(self, old: Point, new: Point) -> Vector:
        previous = -old.grad if self.direction is None else self.direction
        self.direction = unchecked(cg_direction)(new.grad, old.grad, previous)
        # Try first the step that would gain as much as the last one did.
        gain = old.grad @ (new.theta - old.theta)
        return self.direction * abs(gain / (new.grad @ self.direction))


def new_method(name: str, size: int) -> Method:
    """The named method, with nothing remembered yet, for `size` parameters."""
    match name:
        case "bfgs":
            return Bfgs() if size <= LARGEST_MATRIX else Lbfgs(memory=None)
        case "lbfgs":
            return Lbfgs(LBFGS_MEMORY)
        case "cg":
            return ConjugateGradient()
    raise ValueError(f'method must be "bfgs", "lbfgs" or "cg", not {name!r}.')
