"""The faulty line. In each answer here, it is the one that ends in `# <-`."""

import ast
import gc
import signal
import time
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logreg_lab import catalogue, diagnose
from logreg_lab.checker import Case, Failure, Observation, codec
from logreg_lab.checker.judge import judge
from logreg_lab.checker.observe import limits, observe, search
from logreg_lab.checker.observe.copies import Copy
from logreg_lab.checker.observe.standins import trace_in
from logreg_lab.checker.observe.tracing import trace
from logreg_lab.checker.traces import is_trace
from logreg_lab.checker.trials import trials_of
from logreg_ref.build.specs import public_spec
from logreg_ref.exercises import Exercise
from tests.kit.checker.cells import notebook_of, solved_with

GRADIENT = "def gradient(theta, X, y):\n    "
BROADCAST = (
    GRADIENT
    + """h = sigmoid(X @ theta)[:, None]  # <-
    g = X.T @ (h - y) / len(y)
    return g"""
)
WRONG_STEP = (
    GRADIENT
    + """h = sigmoid(X @ theta)
    errors = np.tanh(h) * y + h**3  # <-
    return X.T @ errors / len(y)"""
)


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    """What the search finds must not depend on the speed of the machine that runs the tests."""
    monkeypatch.setattr(search, "SECONDS", 30)


def marked(cell):
    return next(n for n, line in enumerate(cell.split("\n"), 1) if line.endswith("# <-"))


def name_of(cell):
    return ast.parse(cell).body[-1].name


def underlined(verdict):
    lines = verdict.message.split("\n")
    at = next(n for n, line in enumerate(lines) if set(line) == {" ", "^"})
    return lines[at - 1][lines[at].index("^") : len(lines[at])]


def as_a_class_would(cell):
    """With a trace that has been through JSON, and no search."""
    notebook, spec = solved_with(cell), catalogue.spec(name_of(cell))

    def traced(cases):
        reply = codec.loads(codec.dumps(trace_in(notebook, spec.name, cases, {}, True)))
        assert is_trace(reply)
        return reply

    return judge(spec, observe(notebook[spec.name], spec.cases), traced)


@pytest.mark.parametrize(
    ("cell", "part", "words"),
    [
        (BROADCAST, "sigmoid(X @ theta)[:, None]", "line 3, `h` has shape (3, 1) and `y` has"),
        (
            GRADIENT + "return X.T @ (sigmoid(X @ theta) - y[:, None]) / len(y)  # <-",
            "sigmoid(X @ theta) - y[:, None]",
            "Which should be flat?",
        ),
        (WRONG_STEP, "np.tanh(h) * y + h**3", "Your `h` is right, and `errors` is the first"),
        (GRADIENT + "θ = theta\n    return (θ, X.T @ θ)  # <-", "X.T @ θ", "ValueError"),
        (
            "def sigmoid(z):\n    top = np.exp(z)  # <-\n    return top / (1 + top)",
            "np.exp(z)",
            "Infinity first appears here, from",
        ),
        (
            "def gradient(X, y, theta):  # <-\n    return X.T @ (sigmoid(X @ theta) - y) / len(y)",
            "def gradient(X, y, theta):",
            "Arguments go by position",
        ),
        (
            "def sigmoid(z):\n    raise NotImplementedError()  # <-\n    return 1 / (1 + z)",
            "raise NotImplementedError()",
            "Delete that line",
        ),
        ("def sigmoid(z):\n    return  # <-", "return", "gives nothing back"),
        (
            "kept = []\ndef predict_proba(theta, X):\n    for row in X:\n"
            "        kept.append(sigmoid(row @ theta))  # <-\n    return np.array(kept)",
            "kept.append(sigmoid(row @ theta))",
            "grows with every call",
        ),
        (
            "def predict_proba(theta, X, kept=[]):\n"
            "    kept.extend(sigmoid(X @ theta))  # <-\n    return np.array(kept)",
            "kept.extend(sigmoid(X @ theta))",
            "grows with every call",
        ),
        (
            "m = 569\ndef add_intercept(X):\n    a = np.ones(m)  # <-\n    return np.c_[a, X]",
            "m",
            "from the notebook",
        ),
        (
            "from scipy.special import expit as e\n"
            "def sigmoid(z):\n    g = e(z)  # <-\n    return g",
            "e",
            "SciPy did the work",
        ),
    ],
)
def test_the_trace_alone_shows_it_in_a_class_and_in_a_notebook(cell, part, words):
    name = name_of(cell)
    for verdict in (as_a_class_would(cell), diagnose(name, solved_with(cell)[name])):
        assert verdict.attempted and verdict.line == marked(cell), verdict.message
        assert underlined(verdict).removesuffix("  # <-") == part
        assert words in verdict.message


@pytest.mark.parametrize(
    ("cell", "part"),
    [
        (
            GRADIENT + "e = y - sigmoid(X @ theta)  # <-\n    return X.T @ e / len(y)",
            "y - sigmoid(X @ theta)",
        ),
        (
            GRADIENT + "e = sigmoid(X @ theta) - y\n    return -(X.T @ e) / len(y)  # <-",
            "-(X.T @ e)",
        ),
        (GRADIENT + "h = X @ theta  # <-\n    return X.T @ (h - y) / len(y)", "X @ theta"),
        (
            "def predict_proba(theta, X):\n    z = X @ theta\n"
            "    h = sigmoid(z)\n    return z  # <-",
            "z",
        ),
        ("def add_intercept(X):\n    m = X.size  # <-\n    return np.c_[np.ones(m), X]", "X.size"),
        (
            "def down(t):\n    return 1 - np.exp(-t)  # <-\n"
            "def sigmoid(z):\n    return 1 / down(z)",
            "1 - np.exp(-t)",
        ),
        (
            "def predict_proba(theta, X):\n    out = []\n    for row in X:\n"
            "        out.append(sigmoid(row @ theta))\n        return np.array(out)  # <-",
            "return np.array(out)",
        ),
        (
            "def example_cost(h, y):\n    a = -y * np.log2(h)  # <-\n"
            "    return a - (1 - y) * np.log2(1 - h)",
            "np.log2",
        ),
        (
            "def newton_step(theta, X, y, lam):\n    g = regularized_gradient(theta, X, y, lam)\n"
            "    s = -np.linalg.solve(hessian(theta, X, lam), g)\n    return s  # <-",
            "s",
        ),
        (
            "def softmax(Z):\n    top = np.max(Z)  # <-\n    E = np.exp(Z - top)\n"
            "    return E / E.sum(axis=1, keepdims=True)",
            "np.max(Z)",
        ),
    ],
)
def test_a_small_edit_shows_it_and_the_answer_is_not_given_away(cell, part):
    name = name_of(cell)
    verdict = diagnose(name, solved_with(cell)[name])
    assert (verdict.line, underlined(verdict)) == (marked(cell), part), verdict.message
    assert f"goes wrong on line {verdict.line}" in verdict.message


@pytest.mark.parametrize(
    "cell",
    [
        """def train_test_split(X, y, test_fraction, seed):
    p = np.random.default_rng(seed).permutation(len(y))
    k = round(len(y) * test_fraction)
    train = p[:-k]  # <-
    test = p[-k:]
    return X[train], X[test], y[train], y[test]""",
        # Its rule compares two calls, so both must be of the edited answer.
        """def train_test_split(X, y, test_fraction, seed):
    p = np.random.default_rng().permutation(len(y))  # <-
    k = round(len(y) * test_fraction)
    return X[p[k:]], X[p[:k]], y[p[k:]], y[p[:k]]""",
        """def minibatch_descent(slopes, start, X, y, alpha, batch_size, orders):
    path = [start]
    for order in orders:
        X, y = X[order], y[order]  # <-
        for a in range(0, len(y), batch_size):
            g = slopes(path[-1], X[a : a + batch_size], y[a : a + batch_size])
            path.append(path[-1] - alpha * g)
    return np.array(path)""",
        """def softmax_gradient(Theta, X, y):
    G = np.zeros(Theta.shape)
    for k in range(len(Theta)):
        p = sigmoid(X @ Theta[k])  # <-
        G[k] = (p - (y == k)) @ X / len(y)
    return G""",
        """def regularized_gradient(theta, X, y, lam):
    extra = lam / len(y) * theta  # <-
    return gradient(theta, X, y) + extra""",
        """def standard_errors(theta, X):
    h = X @ theta  # <-
    information = (X.T * (h * (1 - h))) @ X
    return np.sqrt(np.linalg.inv(information).diagonal())""",
        """def standardize(X_train, X_new):
    Z = X_new - X_train.mean(axis=0)
    for j, col in enumerate(X_train.T):
        if len(col) > 1:  # <-
            Z[:, j] /= np.std(col)
    return Z""",
        """def stable_cost(theta, X, y):
    z = X @ theta
    z = np.clip(z, -700, 700)  # <-
    return np.mean(np.logaddexp(0, z) - y * z)""",
    ],
)
def test_faults_that_are_more_than_one_slip_are_placed(cell):
    verdict = diagnose(name_of(cell), solved_with(cell)[name_of(cell)])
    assert verdict.line == marked(cell), verdict.message


@pytest.mark.parametrize(
    "cell",
    [
        "def sigmoid(z):\n    e = np.exp(-z)\n    below = e - 1  # <-\n    return 1 / below",
        "def softmax(Z):\n    c = np.max(Z)  # <-\n    E = np.exp(Z - c)\n"
        "    return E / E.sum(axis=1, keepdims=True)",
        "def cost(theta, X, y):\n    m = len(theta)  # <-\n"
        "    return np.sum(example_cost(predict_proba(theta, X), y)) / m",
    ],
)
def test_a_class_does_not_blame_the_line_where_a_fault_only_shows(cell):
    verdict = as_a_class_would(cell)
    assert not verdict.passed and verdict.line in (None, marked(cell))


def test_a_spread_that_is_tested_against_zero_is_refused_and_explained():
    cell = """def standardize(X_train, X_new):
    s = X_train.std(axis=0)
    s[s == 0] = 1  # <-
    return (X_new - X_train.mean(axis=0)) / s"""
    verdict = diagnose("standardize", solved_with(cell)["standardize"])
    assert verdict.edge_only and verdict.mistake == "spread-left-by-rounding"
    assert verdict.line in (None, marked(cell))


def test_two_unknown_steps_get_no_line():
    cell = (
        GRADIENT + "a = np.cos(X @ theta) ** 3\n    b = np.tanh(a * y)\n    return X.T @ np.sinh(b)"
    )
    assert diagnose("gradient", solved_with(cell)["gradient"]).line is None


@pytest.mark.parametrize(
    "cell",
    [
        # The names may be unpacked in the wrong order, or the wrong one used.
        """def add_intercept(X):
    m, n = X.shape
    return np.hstack([np.ones((n, 1)), X])""",
        # Either line can be mended, and no known step is on the first.
        """def choose_threshold(y, probabilities, thresholds, miss_cost, alarm_cost):
    A = probabilities[None, :] >= np.asarray(thresholds)[:, None]
    total = (~A)[:, y == 1].sum(1) * miss_cost + A[:, y == 0].sum(1) * alarm_cost
    return thresholds[total.argmax()]""",
        # The division could be added where `c` is made, or where it is used.
        """def boundary_line(theta, x1):
    m = -theta[1] / theta[2]
    c = -theta[0]
    return m * x1 + c""",
        # The write is right as far as it goes.
        """def soft_threshold(weights, amount):
    w = weights.copy()
    w[np.abs(w) <= amount] = 0
    return w""",
        # Both arrays come back to `theta`, which does not make them right.
        """def numerical_gradient(J, theta, eps=1e-05):
    grad = np.zeros(len(theta))
    for j in range(len(theta)):
        up = down = theta.copy()
        up[j] += eps
        down[j] -= eps
        grad[j] = (J(up) - J(down)) / (2 * eps)
    return grad""",
        # The room for the result is the only other thing behind it.
        """def standardize(X_train, X_new):
    out = np.zeros(X_new.shape)
    for j in range(X_new.shape[1]):
        col = X_train[:, j]
        if col.max() == col.min():
            continue
        out[:, j] = (X_new[:, j] - col.mean()) / col.std()
    return out""",
    ],
)
def test_a_right_line_is_not_blamed_for_want_of_another(cell):
    verdict = diagnose(name_of(cell), solved_with(cell)[name_of(cell)])
    assert not verdict.passed and verdict.line is None


def test_an_endless_loop_is_an_attempt_and_is_shown(monkeypatch):
    monkeypatch.setattr(limits, "CPU_SECONDS", 0.2)
    verdict = diagnose("sigmoid", notebook_of("def sigmoid(z):\n    while True: pass")["sigmoid"])
    assert (verdict.attempted, verdict.mistake, verdict.line) == (True, "endless-loop", 2)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="There is no timer signal here.")
def test_the_timer_does_not_stop_what_the_garbage_collector_runs():
    finished = []

    def hook(phase, _):
        signal.raise_signal(signal.SIGALRM)
        finished.append(phase)

    class Garbage(list):
        def __del__(self):
            signal.raise_signal(signal.SIGALRM)
            finished.append("finalizer")

    def overdue():
        gc.collect(0)
        guard._cpu_deadline = 0
        gc.callbacks.append(hook)
        (cycle := Garbage()).append(cycle)
        del cycle
        try:
            gc.collect(0)
        finally:
            gc.callbacks.remove(hook)
        signal.raise_signal(signal.SIGALRM)

    with limits.guarded() as guard, pytest.raises(limits.TooSlow):
        guard.call(overdue)
    assert finished[:3] == ["start", "finalizer", "stop"]


def test_a_syntax_error_is_underlined():
    spec = catalogue.spec("sigmoid")
    failure = Failure("SyntaxError", "invalid syntax", "return 1 ./ z", 4, "sigmoid", (9, 11))
    verdict = judge(spec, [Observation(failure=failure)] * len(spec.cases))
    assert (verdict.line, underlined(verdict)) == (4, "./")


def test_the_search_changes_nothing_in_the_notebook(tmp_path):
    log = tmp_path / "log"
    writing = f"""def sigmoid(z):
    with open({str(log)!r}, "a") as log: log.write(".")
    return 1 / (1 + np.exp(z))"""
    diagnose("sigmoid", notebook_of(writing)["sigmoid"])
    assert len(log.read_text()) < 2 * len(catalogue.spec("sigmoid").cases)
    notebook = notebook_of(
        "log = []\ndef sigmoid(z):\n    log.append(0)\n    return 1 / (1 + np.exp(z))"
    )
    before = dict(notebook)
    verdict = diagnose("sigmoid", notebook["sigmoid"])
    assert (verdict.mistake, verdict.line) == ("minus-lost", 4)
    assert notebook == before and len(notebook["log"]) == len(catalogue.spec("sigmoid").cases)


def test_an_edit_cannot_fill_the_memory():
    with pytest.raises(MemoryError):
        search._bounded(np.ones)(np.full(30, 2))


def test_an_answer_with_no_source_gets_its_cause_and_no_line():
    verdict = diagnose("sigmoid", eval("lambda z: 1 / (1 + np.exp(z))"))
    assert (verdict.mistake, verdict.line) == ("minus-lost", None)


def rms(v):
    ### BEGIN SOLUTION
    squares = v**2
    return np.sqrt(np.mean(squares))
    ### END SOLUTION


def test_an_exercise_of_a_function_and_cases_alone_gets_known_steps():
    spec = public_spec(
        Exercise(rms, cases=lambda rng: [Case({"v": rng.normal(size=n)}) for n in (3, 4, 5)])
    )
    cell = "def rms(v):\n    s = v * v\n    a = np.cosh(s).prod()  # <-\n    return np.sqrt(a)"
    function = notebook_of(cell)["rms"]
    copy, seen = Copy.of("rms", function, ()), observe(function, spec.cases)
    verdict = judge(
        spec,
        seen,
        partial(trace, copy),
        search.Search(copy, trials_of(spec, seen), (), time.thread_time()),
    )
    assert verdict.line == marked(cell) and "Your `s` is right" in verdict.message


@settings(max_examples=25)
@given(st.data())
def test_a_forged_trace_changes_no_outcome(data):
    spec, notebook = catalogue.spec("gradient"), solved_with(WRONG_STEP)
    seen = observe(notebook["gradient"], spec.cases)

    def forged(cases):
        real = trace_in(notebook, "gradient", cases, {}, True)
        real.values.flat[data.draw(st.integers(0, real.values.size - 1))] = data.draw(st.floats())
        sources = data.draw(st.sampled_from([real.sources, {"f": "("}, {"f": "1"}]))
        return replace(real, sources=sources, writer=data.draw(st.integers()))

    verdict = judge(spec, seen, forged)
    assert not verdict.passed and verdict.mistakes == judge(spec, seen).mistakes
