import numpy as np
from scipy.optimize import minimize

from logreg_ref import bfgs_update, lbfgs_direction, line_search

HARMLESS_MUTATIONS = {
    "value, grad = f(theta0)": "theta is still theta0",
    "H = np.eye(len(grad))": "the same size",
    "H = np.eye(len(theta0))": "the same size",
    "if np.max(np.abs(grad)) < tol:": "only an exact tie differs",
    "return (theta, value, np.max(np.abs(grad)) <= tol)": "True counts as 1",
    "return (theta, value, int(np.max(np.abs(grad)) < tol))": "only an exact tie differs",
}


def by_returning_early(f, theta0, max_iter=400, tol=1e-6):
    x, H = np.array(theta0, float), np.identity(theta0.size)
    for _ in range(max_iter):
        if np.all(abs(f(x)[1]) < tol):
            return x, f(x)[0], 1
        d = -np.dot(H, f(x)[1])
        new = x + line_search(f, x, d) * d
        H = bfgs_update(H, new - x, f(new)[1] - f(x)[1])
        x = new
    return x, f(x)[0], 0


def by_testing_the_norm_last(f, theta0, max_iter=400, tol=1e-6):
    theta, H, steps, done = theta0.copy(), np.eye(len(theta0)), 0, False
    value, grad = f(theta)
    while steps < max_iter and not done:
        direction = -H @ grad
        step = line_search(f, theta, direction) * direction
        theta += step
        old, (value, grad) = grad, f(theta)
        if steps == 0:
            H *= step @ (grad - old) / np.sum((grad - old) ** 2)
        H = bfgs_update(H, step, grad - old)
        steps, done = steps + 1, np.linalg.norm(grad) <= tol
    return [list(theta), value, done]


def by_limited_memory(f, theta, max_iter=400, tol=1e-6):
    steps, changes = [], []
    value, grad = f(theta)
    while len(steps) < max_iter and abs(grad).max() > tol:
        direction = lbfgs_direction(grad, steps[-10:], changes[-10:])
        steps.append(line_search(f, theta, direction) * direction)
        theta = theta + steps[-1]
        old, (value, grad) = grad, f(theta)
        changes.append(grad - old)
    return theta, value, int(abs(grad).max() <= tol)


def by_wolfe_searches(f, theta0, max_iter=400, tol=1e-6):
    found = minimize(f, theta0, jac=True, options={"maxiter": max_iter, "gtol": tol})
    return found.x, found.fun, found.success
