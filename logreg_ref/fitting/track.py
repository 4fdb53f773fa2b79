"""One class's L-BFGS memory, and how far it has yet to go."""

import math
from collections import deque

import numpy as np

from logreg_ref.arrays import Vector
from logreg_ref.fitting.descent import Descent, Ending
from logreg_ref.fitting.whitening import Whitening
from logreg_ref.optimize.directions import lbfgs_direction
from logreg_ref.validation import unchecked

# After searches this exact, a longer memory costs more than it saves.
MEMORY = 2
# How far above its optimum J(theta) may end, by a cautious reckoning.
ALLOWED_GAP = 5e-7
# A Hessian's estimate of the gap can fall short, above all on data that need double precision.
CAUTION = {np.float32: 3, np.float64: 300}
# The rate of progress is judged over this many points.
RECENT = 4


class Track:
    """`gap` is the likely distance from J(theta) down to its optimum, and `bound` a safe one."""

    def __init__(self, descent: Descent) -> None:
        self.descent = descent
        self.gap = self.bound = math.inf
        self.white: Vector = np.empty(0)
        self.forget()

    def forget(self) -> None:
        """What was learned under one whitening means nothing under the next."""
        self.steps: deque[Vector] = deque(maxlen=MEMORY)
        self.changes: deque[Vector] = deque(maxlen=MEMORY)
        self.gaps: deque[float] = deque(maxlen=RECENT)

    def observe(self, white: Vector, whitening: Whitening) -> None:
        """Take in the new whitened gradient, and end the descent if it is near enough."""
        descent, m = self.descent, len(self.descent.signs)
        if self.steps:
            self.changes.append(white - self.white)
        self.white = white
        newton_gain = float(white @ white) / (2 * m)
        total = float(descent.weights.sum()) + 1e-30
        self.gap = newton_gain * whitening.sample.total / total
        self.gaps.append(self.gap)
        # The penalty alone curves the cost by lam in every direction but the intercept's.
        grad = descent.grad[1:] - descent.grad[0] * whitening.mean
        self.bound = float(grad @ grad / descent.lam + descent.grad[0] ** 2 / total) / (2 * m)
        proved = self.bound < ALLOWED_GAP
        if whitening.own:  # The data curve it too, as they did in the sample, less what has faded.
            caution = CAUTION[descent.against.dtype.type] * whitening.sample.fading(descent)
            self.bound = min(caution * newton_gain, self.bound)
        if descent.separates():
            descent.ending = Ending.SEPARABLE
        elif proved or (self.bound < ALLOWED_GAP and self.steps and descent.has_settled()):
            descent.ending = Ending.CONVERGED

    def direction(self) -> Vector:
        return unchecked(lbfgs_direction)(self.white, self.steps, self.changes)

    def steps_left(self) -> float:
        """Until the bound is met, at the recent rate."""
        if not 1e-16 < self.gap < self.gaps[0]:
            return math.inf
        rate = math.log(self.gaps[0] / self.gap) / (len(self.gaps) - 1)
        # With lam=0 there is no bound without a Hessian, but that can wait for the end.
        goal = ALLOWED_GAP * (self.gap / self.bound if self.descent.lam else 1)
        if self.gap < goal or not goal:
            return math.inf
        return math.log(self.gap / goal) / rate
