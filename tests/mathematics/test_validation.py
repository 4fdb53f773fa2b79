import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import logreg_ref as ref

THETA, X, Y = [0.5, -1], [[1, 2], [1, 3], [1, 5]], [0, 1, 1]

ON_DATA = {
    "cost": lambda X, y: ref.cost(THETA, X, y),
    "stable_cost": lambda X, y: ref.stable_cost(THETA, X, y),
    "gradient": lambda X, y: ref.gradient(THETA, X, y),
    "regularized_cost": lambda X, y: ref.regularized_cost(THETA, X, y, 1),
    "regularized_gradient": lambda X, y: ref.regularized_gradient(THETA, X, y, 1),
    "cost_function": lambda X, y: ref.cost_function(THETA, X, y, 1),
    "gradient_descent": lambda X, y: ref.gradient_descent(THETA, X, y, 0.1, 2),
    "newton_step": lambda X, y: ref.newton_step(THETA, X, y, 1),
    "one_vs_all": lambda X, y: ref.one_vs_all(X, y, [0, 1], 1),
    "train_test_split": lambda X, y: ref.train_test_split(X, y, 0.3, 0),
    "fit": ref.fit,
}


@pytest.mark.parametrize("name", ON_DATA)
@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        (X, [0, 1], r"X has shape \(3, 2\), y has shape \(2,\)"),
        (X, [[0], [1], [1]], r"y must be 1-D.*np.ravel"),
        ([2, 3, 5], Y, "X must be 2-D"),
        (np.empty((0, 2)), [], "X has no rows"),
        ([[1, 2], [1, np.nan], [1, 5]], Y, r"X holds NaN at \[1, 1\]"),
        ([[1, 2], [1, 3], [1, np.inf]], Y, "X holds infinity"),
        (np.ma.masked_equal(X, 3), Y, r"X holds NaN at \[1, 1\]"),
        ([[1, 2], [1], [1, 5]], Y, "rows of equal length"),
        ([[1, "tall"], [1, 3], [1, 5]], Y, "X must hold numbers"),
        (np.array(X) * 1j, Y, "complex"),
        (csr_array(X), Y, r"sparse.*toarray"),
        (X, [0, np.nan, 1], "no label"),
        (X, [0, None, 1], "no label"),
        (X, pd.array(["a", pd.NA, "b"], dtype="string"), "no label"),
    ],
)
def test_bad_data_is_named(name, X, y, words):
    with pytest.raises(ValueError, match=words):
        ON_DATA[name](X, y)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ref.cost(THETA, X, [1, 2, 2]), "only the labels 0 and 1, but holds 2"),
        (lambda: ref.gradient(THETA, X, [-1, 1, 1]), "binary_labels"),
        (lambda: ref.confusion_matrix(Y, ["no", "yes", "no"]), "predictions must hold only"),
        (lambda: ref.predict_proba([1, 2, 3], X), "column of ones"),
        (lambda: ref.predict(THETA, X, 50), "between 0 and 1"),
        (lambda: ref.sigmoid([0, np.nan]), "NaN"),
        (lambda: ref.example_cost(1.5, 1), "between 0 and 1"),
        (lambda: ref.hessian(THETA, X, -1), "lam must be at least 0"),
        (lambda: ref.boundary_line([1, 2, 0], 1), "vertical"),
        (lambda: ref.polynomial_features([1], [2], 1.5), "whole number"),
        (lambda: ref.polynomial_features([1], [2, 3], 2), "Shapes do not match"),
        (lambda: ref.standardize(X, [[1]]), "one entry per feature"),
        (lambda: ref.predict_one_vs_all([THETA], X, ["a", "b"]), "one entry per class"),
        (lambda: ref.bfgs_update(np.eye(2), [1], [1]), "one entry per parameter"),
        (lambda: ref.fit(X, Y, lam=-1), "at least 0"),
        (lambda: ref.fit(X, Y, lam=np.nan), "lam holds NaN"),
        (lambda: ref.fit(X, Y, lam=np.inf), "lam holds infinity"),
        (lambda: ref.fit(X, ["a", "a", "a"]), "Every label in y is 'a'"),
        (lambda: ref.fit(X, pd.Series(["a", 1, "a"])), "mixes kinds"),
        (lambda: ref.fit(np.ones((50, 1)), np.linspace(0, 1, 50)), "measurements"),
        (lambda: ref.fit(X, Y).predict([[1, 2, 3]]), "3 columns.*fitted on 2"),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_checks_go_on_after_an_error_inside_a_checked_function():
    with pytest.raises(ZeroDivisionError):
        ref.numerical_gradient(lambda theta: 1 // 0, THETA)
    with pytest.raises(ValueError, match="NaN"):
        ref.sigmoid(np.nan)


def test_fitting_needs_no_library_but_numpy():
    code = (
        "import sys, logreg_ref; logreg_ref.fit([[0], [1]], [0, 1]); "
        "print(*{'scipy', 'sklearn', 'pandas', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
