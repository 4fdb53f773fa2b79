"""The single steps and small optimisers that learners write."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import BFGS, LbfgsInvHessProduct

import logreg_ref as ref
from logreg_ref.optimize import basic
from tests.mathematics.oracles import best_theta, problems, quick, seeds, simulated


def bowl(seed, n=5):
    """A Hessian, three steps, and the changes of gradient that they cause."""
    rng = np.random.default_rng(seed)
    root = rng.normal(size=(2 * n, n))
    A, steps = root.T @ root, rng.normal(size=(3, n))
    return A, steps, steps @ A


@quick
@given(seeds)
def test_bfgs_update_agrees_with_scipy(seed):
    _, steps, changes = bowl(seed)
    H, peer = np.eye(5), BFGS(init_scale=1.0)
    peer.initialize(5, "inv_hess")
    for step, change in zip(steps, changes, strict=True):
        H = ref.bfgs_update(H, step, change)
        peer.update(step, change)
    assert_allclose(H, peer.get_matrix(), atol=1e-9)
    assert_array_equal(ref.bfgs_update(H, step, -change), H)


@quick
@given(seeds)
def test_lbfgs_direction_agrees_with_scipy(seed):
    A, steps, changes = bowl(seed)
    scale = steps[-1] @ changes[-1] / (changes[-1] @ changes[-1])
    # SciPy starts from the identity, so the scale goes into the changes and comes out again.
    expected = -scale * LbfgsInvHessProduct(steps, changes * scale).matvec(A[0])
    assert_allclose(ref.lbfgs_direction(A[0], list(steps), list(changes)), expected, atol=1e-9)
    assert_array_equal(ref.lbfgs_direction(A[0], [], []), -A[0])


@quick
@given(seeds)
def test_conjugate_gradient_solves_a_bowl_in_n_exact_steps(seed):
    A, (theta, *_), _ = bowl(seed)
    grad = A @ theta
    direction = -grad
    for _ in range(5):
        theta = theta - grad @ direction / (direction @ A @ direction) * direction
        direction, grad = ref.cg_direction(A @ theta, grad, direction), A @ theta
    assert_allclose(theta, 0, atol=1e-7)


@quick
@given(problems())
def test_line_search_takes_the_first_length_that_passes(problem):
    theta, X, y, lam = problem
    f = partial(ref.cost_function, X=X, y=y, lam=lam)
    value, grad = f(theta)

    def passes(length):
        return f(theta - 50 * length * grad)[0] <= value - 1e-4 * length * 50 * grad @ grad

    length = ref.line_search(f, theta, -50 * grad)
    assert passes(length)
    assert length == 1 or not passes(2 * length)


def test_descent_newton_and_bfgs_reach_scikit_learns_optimum():
    features, y = simulated(200, 3)
    X, theta = ref.add_intercept(features), np.zeros(4)
    path = ref.gradient_descent(theta, X, y, alpha=2, iterations=300)
    assert path.shape == (301, 4)
    assert_allclose(path[-1], best_theta(features, y, 0), atol=1e-6)
    found, _, info = basic.fminunc(partial(ref.cost_function, X=X, y=y, lam=3), theta)
    for _ in range(7):
        theta = ref.newton_step(theta, X, y, 3)
    assert_allclose(theta, best_theta(features, y, 3), atol=1e-9)
    assert (found, info) == (pytest.approx(theta, abs=1e-4), 1)
