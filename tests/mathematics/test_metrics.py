import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from scipy.special import expit
from sklearn import metrics

import logreg_ref as ref
from tests.mathematics.oracles import best_theta, quick, seeds, simulated


@quick
@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 1)), min_size=1))
def test_counts_and_shares_agree_with_scikit_learn(pairs):
    y, guesses = np.transpose(pairs)
    expected = metrics.confusion_matrix(y, guesses, labels=[0, 1])
    assert_array_equal(ref.confusion_matrix(y, guesses), expected)
    scores = metrics.precision_score, metrics.recall_score
    shares = tuple(score(y, guesses, zero_division=0) for score in scores)
    assert ref.precision_recall(y, guesses) == pytest.approx(shares)


@quick
@given(st.integers(1, 50), st.floats(0, 1), seeds)
def test_a_split_loses_no_example_and_keeps_its_label(m, fraction, seed):
    X, y = np.arange(m)[:, None] * 10, np.arange(m)
    X_train, X_test, y_train, y_test = ref.train_test_split(X, y, fraction, seed)
    assert len(y_test) == round(m * fraction)
    assert sorted([*y_train, *y_test]) == list(y)
    assert_array_equal(np.r_[X_train, X_test][:, 0], 10 * np.r_[y_train, y_test])
    assert_array_equal(ref.train_test_split(X, y, fraction, seed)[3], y_test)


def test_the_threshold_for_calibrated_probabilities_is_the_ratio_of_costs():
    rng = np.random.default_rng(0)
    chances = rng.random(50_000)
    y, grid = rng.random(50_000) < chances, np.arange(11) / 10
    assert ref.choose_threshold(y, chances, grid, miss_cost=4, alarm_cost=1) == 0.2


def test_choose_lambda_takes_the_lowest_validation_loss():
    X, y = simulated(300, 20)
    X, lambdas = ref.add_intercept(X), [0.01, 1, 5, 1000]

    def train(X, y, lam):
        return best_theta(X[:, 1:], y, lam)

    losses = [
        metrics.log_loss(y[80:], expit(X[80:] @ train(X[:80], y[:80], each))) for each in lambdas
    ]
    chosen = ref.choose_lambda(train, lambdas, X[:80], y[:80], X[80:], y[80:])
    assert chosen == lambdas[np.argmin(losses)]
    assert chosen not in (0.01, 1000)
