"""Lesson 07."""

import itertools
from collections.abc import Callable, Iterator

import numpy as np
from scipy import optimize

from logreg_lab import data as datasets
from logreg_lab import style
from logreg_lab.explore.learner import LearnerError
from logreg_lab.explore.parts import gaps, marks, samples, walks
from logreg_lab.explore.parts.fitting import best_theta
from logreg_lab.explore.parts.marks import Array
from logreg_lab.explore.scene import WIDE, Choice, Player, Readout, Scene, Stage

BUDGET = 200
GOAL = 1e-8
SETS: samples.Sets = {
    "Tumours": datasets.tumours,
    "Spam": lambda: samples.some(datasets.spam(), 600),
}
# With each method, how level the slope must become for a step to be accepted (SciPy's c2).
SEARCHERS = {
    "Descent": (walks.steepest, 0.9),
    "Conjugate gradient": (walks.conjugate, 0.4),
    "L-BFGS": (walks.limited_memory, 0.9),
    "BFGS": (walks.full_memory, 0.9),
}


def _wolfe(f: walks.Counted, c2: float, sized: bool) -> Callable[[Array, Array], float]:
    """SciPy's line search. It first tries 1 for a `sized` direction, else a guess from the last."""
    last_fall = None

    def stride(at: Array, heading: Array) -> float:
        nonlocal last_fall
        cost, slopes = f(at)
        if last_fall is None:
            guess = min(1, 1 / np.linalg.norm(heading))
        else:
            guess = 1 if sized else 2 * last_fall / -(slopes @ heading)
        for scale in (guess, guess / 1000):  # The search gives up after ten refinements.
            length, _, _, lower, *_ = optimize.line_search(
                lambda t: f(t)[0], lambda t: f(t)[1], at, scale * heading, slopes, cost, c2=c2
            )
            if length:
                last_fall = cost - lower
                return scale * length
        return 0

    return stride


class Race(Scene):
    title = "Five optimisers, one finish line"
    alt = "How far five optimisers are above the lowest cost, against their count of evaluations."
    controls = {
        "evaluations": Player("Evaluations", BUDGET, 1, BUDGET),
        "data": Choice("Data", list(SETS)),
        "features": Choice("Features", ["Standardised", "Raw"]),
        "lam": Choice("Penalty λ", ["1", "0.01", "100"]),
    }

    def run(self, method: str, X: Array, y: Array, lam: float, lowest: float) -> Array:
        """After each evaluation, how far the best cost so far is above the lowest."""
        f = walks.Counted(lambda theta: self.your.cost_function(theta, X, y, lam))
        start = np.zeros(X.shape[1])
        slopes = f(start)[1]

        def newton(theta: Array) -> Iterator[Array]:
            while True:
                yield (theta := self.your.newton_step(theta, X, y, lam))

        if method in SEARCHERS:
            compass, c2 = SEARCHERS[method]
            stride = _wolfe(f, c2, sized="BFGS" in method)
            points = walks.walk(f, start, compass(self.your, slopes), stride)
        else:
            points = newton(start)
        # A stalled method asks about no new point, so its steps need a limit too.
        for theta in itertools.islice(points, BUDGET):
            if f(theta)[0] - lowest <= GOAL or len(f.costs) >= BUDGET:
                break
        record = np.fmin.accumulate(f.costs[:BUDGET]) - lowest
        return record[: np.count_nonzero(record > GOAL) + 1]

    def stage(self, data: str, features: str, lam: str) -> Stage:
        dataset, penalty = SETS[data](), float(lam)
        X, y = samples.design(dataset, scaled=features != "Raw"), dataset.y
        lowest, _ = self.your.cost_function(best_theta(X, y, penalty), X, y, penalty)
        if not np.isfinite(lowest):
            raise LearnerError(
                "Your `cost_function` gives NaN or infinity at the best theta, where some scores "
                "are huge. Build its cost on your `stable_cost`, and run this cell again."
            )
        records = {method: self.run(method, X, y, penalty, lowest) for method in gaps.METHODS}
        figure, axes = style.figure(size=WIDE)
        gaps.prepare(axes, "evaluations of the cost and its gradient", BUDGET, GOAL, 1)
        axes.text(BUDGET, np.log10(GOAL) + 0.1, "finish", ha="right", color=style.GREY, size=8.5)
        trails = {method: gaps.Trail(axes, method, dotted=False) for method in records}
        marks.key(figure)

        def draw(evaluations: int) -> Readout:
            figures, finished = {}, {}
            for method, record in records.items():
                so_far = record[:evaluations]
                trails[method].show(np.arange(len(so_far)) + 1, gaps.height(so_far, GOAL))
                if so_far[-1] <= GOAL:
                    finished[method] = len(so_far)
                    figures[method] = f"done in {len(so_far)}"
                else:
                    figures[method] = gaps.written(so_far[-1])
            order = ", then ".join(sorted(finished, key=finished.__getitem__)) or "none yet"
            return Readout(
                figures,
                f"Finished: {order}.\nA Newton step counts as one evaluation here, but it also "
                f"builds and solves a {X.shape[1]} × {X.shape[1]} system.",
            )

        return Stage(figure, draw)
