"""The full fminunc: three methods over one line search, and an honest account of the ending."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from logreg_ref.arrays import Vector
from logreg_ref.optimize.methods import new_method
from logreg_ref.optimize.objective import Evaluator, Point
from logreg_ref.optimize.probes import gradient_is_rounding, gradient_is_wrong
from logreg_ref.optimize.result import Outcome, Result
from logreg_ref.optimize.wolfe import wolfe_search
from logreg_ref.validation import check

__all__ = ["fminunc"]

# Steps in a row that may pass without a new lowest cost or gradient.
PATIENCE = 10


def fminunc(
    f: Callable[[Vector], Any],
    theta0: Vector,
    *,
    method: str = "bfgs",
    max_iter: int = 400,
    tol: float = 1e-6,
    callback: Callable[[Vector], Any] | None = None,
) -> Result:
    """Minimise f from theta0, until every entry of the gradient is within tol of 0.

    f(theta) returns (cost, gradient), or only the cost, whose gradient is then estimated.
    method is "bfgs", "lbfgs" or "cg". callback(theta) runs after each step, and stops the
    search by returning True. The result unpacks as (theta, cost, info).
    """
    theta = check("theta0", theta0).copy()
    max_iter, tol = check("max_iter", max_iter), check("tol", tol)
    new_method(method, len(theta))  # A misspelt method is refused even where no step is needed.
    evaluate = Evaluator(f)
    iterations = 0

    def result(outcome: Outcome) -> Result:
        return Result(point.theta, point.cost, outcome, iterations, evaluate.calls)

    # A trial step may overflow or leave the domain. The search copes, so NumPy need not warn.
    with np.errstate(all="ignore"):
        point = evaluate(theta)
        if not point.finite:
            return result(Outcome.NON_FINITE)
        if gradient_is_wrong(evaluate, point, tol):
            return result(Outcome.WRONG_GRADIENT)
        steps = _steps(evaluate, point, method)
        while point.steepness > tol and iterations < max_iter:
            found = next(steps)
            if isinstance(found, Outcome):
                return result(_confirm(found, evaluate, point, tol))
            point = found
            iterations += 1
            if callback is not None and callback(point.theta.copy()):
                return result(Outcome.STOPPED)
        outcome = Outcome.CONVERGED if point.steepness <= tol else Outcome.LIMIT_REACHED
        return result(_confirm(outcome, evaluate, point, tol))


def _steps(evaluate: Evaluator, point: Point, method: str) -> Iterator[Point | Outcome]:
    """Each new point in turn, and at last the reason why there are no more."""
    lowest_cost, lowest_steepness, idle = point.cost, point.steepness, 0
    while True:
        # A fresh start: forget everything, and go straight downhill.
        memory, start = new_method(method, len(point.theta)), point
        direction = -point.grad / point.steepness
        while isinstance(found := wolfe_search(evaluate, point, direction, memory.flatness), Point):
            yield found
            direction, point = memory.next_direction(point, found), found
            improved = point.cost < lowest_cost or point.steepness < lowest_steepness
            lowest_cost = min(lowest_cost, point.cost)
            lowest_steepness = min(lowest_steepness, point.steepness)
            idle = 0 if improved else idle + 1
            if idle >= PATIENCE:
                yield Outcome.NO_PROGRESS
                return
        if point is start or found is Outcome.UNBOUNDED:
            yield found
            return


def _confirm(outcome: Outcome, evaluate: Evaluator, point: Point, tol: float) -> Outcome:
    """The outcome, unless a closer look at the last point shows a better explanation."""
    if gradient_is_wrong(evaluate, point, tol):
        return Outcome.WRONG_GRADIENT
    if outcome is Outcome.NO_PROGRESS and gradient_is_rounding(evaluate, point, tol):
        return Outcome.CONVERGED_TO_PRECISION
    return outcome
