"""L-BFGS for large problems, where the time goes into products with X.

Each step takes two such products, shared by all the classes. Steps begin with a rough whitening.
A Hessian gives a better one, and is bought once slow progress has cost about as much as it does.
"""

import math
from collections import deque

import numpy as np

from logreg_ref.arrays import Matrix, Vector
from logreg_ref.fitting.descent import Descent, Ending
from logreg_ref.fitting.design import Design
from logreg_ref.fitting.whitening import TooCoarse, Whitening
from logreg_ref.optimize.directions import lbfgs_direction
from logreg_ref.validation import unchecked

MEMORY = 8
MAX_HESSIANS = 25
# How far above its optimum J(theta) may end: when that is proved, and when it is estimated.
PROVED_GAP = 5e-7
ESTIMATED_GAP = 1e-7
TRACE = False


def step_price(m: int, n: int, classes: int) -> float:
    """Roughly, in nanoseconds. Counted and not timed, so that results repeat."""
    return m * n * (0.2 if classes == 1 else 0.5 + 0.04 * classes) + classes * (
        8 * m + 30 * n + 1e5
    )


def hessian_price(rows: float, n: int) -> float:
    side = min(rows, n)
    return rows * n * (1.5 + 0.011 * side) + 0.015 * side**3 + 2500 * side + 1e5


class History:
    """One class's latest steps, and the changes of gradient that they caused."""

    def __init__(self) -> None:
        self.steps: deque[Vector] = deque(maxlen=MEMORY)
        self.changes: deque[Vector] = deque(maxlen=MEMORY)
        self.grad: Vector | None = None

    def direction(self, grad: Vector) -> Vector:
        if self.grad is not None:
            self.changes.append(grad - self.grad)
        self.grad = grad
        return unchecked(lbfgs_direction)(grad, self.steps, self.changes)


class LargeSolver:
    def __init__(self, design: Design, lam: float) -> None:
        self.design, self.lam = design, lam
        self.lots = np.random.default_rng(0).random(design.m, dtype=np.float32)
        self.grads: dict[Descent, Vector] = {}

    def solve(self, positives: list[Vector]) -> list[Descent]:
        design = self.design
        descents = [Descent(each, design.n, self.lam, design.dtype) for each in positives]
        self._measure(descents)
        left = descents
        if self._price(left, 0) > 1.5 * step_price(design.m, design.n, len(left)):
            left = self._descend(left, None)
        if len(left) > 1:
            left = self._descend(left, 0)
        for descent in left:
            for attempt in range(MAX_HESSIANS):
                if not self._descend([descent], attempt):
                    break
        return descents

    def _measure(self, descents: list[Descent]) -> None:
        grads = self.design.slopes(np.array([each.errors() for each in descents]))
        for descent, grad in zip(descents, grads, strict=True):
            grad[1:] += self.lam * descent.theta[1:]
            self.grads[descent] = grad

    def _sample_size(self, classes: int, attempt: int) -> float:
        m, n = self.design.m, self.design.n
        affordable = 0.4 * step_price(m, n, classes) / (n * (1.5 + 0.011 * n))
        return max(affordable, 6 * n) * 1.5**attempt

    def _price(self, descents: list[Descent], attempt: int) -> float:
        size = self._sample_size(len(descents), attempt)
        return hessian_price(min(size, self.design.m), self.design.n)

    def _sample(self, descents: list[Descent], size: float) -> tuple[Vector, Vector]:
        """Rows drawn in proportion to their weights, and weights that make up for the rest."""
        weights = descents[0].weights
        if len(descents) > 1:
            weights = sum(each.weights / (each.weights.sum() + 1e-30) for each in descents)
            weights *= np.exp(
                np.mean([np.log(each.weights.sum() + 1e-30) for each in descents])
            ) / len(descents)
        share = float(weights.sum()) / size + 1e-30
        chosen = np.flatnonzero(weights >= share * self.lots)
        return chosen, np.maximum(weights[chosen], share)

    def _descend(self, descents: list[Descent], attempt: int | None) -> list[Descent]:
        """Step with one whitening, until a better one is worth its price. Returns the unfinished."""
        design, m = self.design, self.design.m
        rough = attempt is None
        for each in descents:
            if each.against.dtype != design.dtype:
                each.jump(each.theta, design.scores(each.theta[None])[0])
                self._measure([each])
        size = (
            min(300, m / 8 + 20) if attempt is None else self._sample_size(len(descents), attempt)
        )
        chosen, weights = self._sample(descents, size)
        try:
            whitening = Whitening(
                design.rows(chosen), weights.astype(design.dtype), self.lam, rough
            )
        except TooCoarse:
            if not design.precise:
                design.make_precise()
            return descents
        own = not rough and len(descents) == 1
        weights_then = descents[0].weights[chosen]
        histories = {each: History() for each in descents}
        gaps: list[float] = []
        spent = 0.0
        while True:
            grads = np.array([self.grads[each] for each in descents])
            white = whitening.whiten(grads).astype(float)
            estimates = np.vecdot(white, white) / (2 * m)
            centred = grads[:, 1:] - grads[:, :1] * whitening.mean
            totals = np.array([each.weights.sum() for each in descents])
            bounds = (np.vecdot(centred, centred) / self.lam + grads[:, 0] ** 2 / totals) / (2 * m)
            done = bounds < PROVED_GAP
            drift = 1
            if own and estimates[0] < ESTIMATED_GAP:
                drift = (weights_then / descents[0].weights[chosen]).max()
                done |= estimates * drift < ESTIMATED_GAP
            if TRACE:
                print(
                    attempt,
                    len(descents),
                    len(chosen),
                    design.precise,
                    f"{estimates.max():.1e} {bounds.max():.1e} {drift:.1f}",
                )
            for each, finished in zip(descents, done, strict=True):
                if each.separates():
                    each.ending = Ending.SEPARABLE
                elif finished:
                    each.ending = Ending.CONVERGED
            going = [each.ending is Ending.UNFINISHED for each in descents]
            descents = [each for each in descents if each.ending is Ending.UNFINISHED]
            if not descents:
                return []
            white = white[going]
            gap = estimates[going].max()
            gaps.append(gap)
            goal = max(gap * PROVED_GAP / bounds[going].max(), ESTIMATED_GAP / drift if own else 0)
            step = step_price(m, design.n, len(descents))
            if rough or own:
                price = self._price(descents, 0 if attempt is None else attempt + 1)
            else:
                price = len(descents) * 2 * self._price(descents[:1], 0)
            if len(gaps) > 1 and (
                gap < 1e-16
                or spent > PATIENCE * price
                and _steps_left(gaps, goal) * step > price + 3 * step
            ):
                return descents
            if (
                own
                and len(gaps) > 1
                and price < 1.5 * step
                and np.abs(descents[0].weights[chosen] - weights_then).sum()
                > 0.2 * weights_then.sum()
            ):
                return descents
            spent += step
            ways = np.array([histories[each].direction(g) for each, g in zip(descents, white)])
            directions = whitening.restore(ways)
            moves = design.scores(directions)
            for each, way, direction, move in zip(descents, ways, directions, moves, strict=True):
                move *= each.signs
                length = each.advance(direction, move, float(self.grads[each] @ direction))
                histories[each].steps.append(length * way)
            self._measure(descents)


PATIENCE = 0.3


def _steps_left(gaps: list[float], goal: float) -> float:
    """How many more steps the goal takes, at the recent rate."""
    recent = gaps[-5:]
    rate = math.log(recent[0] / recent[-1]) / (len(recent) - 1)
    return math.log(gaps[-1] / goal) / rate if rate > 0 and goal > 0 else math.inf
