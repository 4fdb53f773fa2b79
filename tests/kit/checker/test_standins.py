"""A wrong function is charged once, however a later answer reaches it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from logreg_lab import catalogue
from logreg_lab.checker import codec
from logreg_lab.checker.cases import define
from logreg_lab.checker.judge import judge
from logreg_lab.checker.observe.objectives import remembering
from logreg_lab.checker.observe.standins import observe_in
from logreg_ref.exercises.source import solutions
from tests.kit.checker.cells import notebook_of

WRONG = "def sigmoid(z): return 1 / (1 + np.exp(z))"
CLOSURE = "def make(one):\n    return lambda z: one / (one + np.exp(z))\nsigmoid = make(1)"
ANSWER = "\ndef predict_proba(theta, X): return g(X @ theta)"


def verdict_on(name, notebook, earlier):
    spec = catalogue.spec(name)
    correct = {n: solutions()[n] for n in earlier}
    return judge(spec, observe_in(notebook, name, spec.cases, correct, keep_own=False))


@pytest.mark.parametrize("wrong", [WRONG, CLOSURE, "@np.vectorize\n" + WRONG])
@pytest.mark.parametrize(
    "cell",
    [
        "g = sigmoid" + ANSWER,
        "g = (lambda f: lambda z: f(z))(sigmoid)" + ANSWER,
        "import functools\ng = functools.partial(sigmoid)" + ANSWER,
        "def predict_proba(theta, X, g=sigmoid): return g(X @ theta)",
        "links = {'logit': (sigmoid,)}\ndef g(z): return links['logit'][0](z)" + ANSWER,
        "class Model: link = staticmethod(sigmoid)\ng = Model().link" + ANSWER,
    ],
)
def test_a_correct_function_stands_in_under_every_name(wrong, cell):
    notebook = notebook_of(wrong, cell)
    assert verdict_on("predict_proba", notebook, ["sigmoid"]).passed
    assert notebook["sigmoid"](2.0) < 0.5


def test_the_answer_itself_is_never_replaced():
    notebook = notebook_of("def cost(theta, X, y): return 0.0", "stable_cost = cost")
    earlier = ["sigmoid", "predict_proba", "example_cost", "cost"]
    assert verdict_on("stable_cost", notebook, earlier).mistake == "constant-result"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["same", "theta", "X", "y", "lam", "result"]), max_size=8))
def test_a_remembered_cost_is_the_true_one_whatever_is_changed_in_place(changes):
    true = define(*solutions().values())["cost_function"]
    remembered, lam = remembering(true), 1.0
    arrays = {"theta": np.ones(2), "X": np.array([[1.0, 2], [1, -3]]), "y": np.array([0, 1])}
    gradient = remembered(*arrays.values(), lam=lam)[1]
    for change in changes:
        lam += change == "lam"
        (arrays | {"result": gradient}).get(change, [0])[-1] += 1
        _, gradient = found = remembered(*arrays.values(), lam=lam)
        np.testing.assert_equal(found, true(*arrays.values(), lam))


@settings(derandomize=True, deadline=None)
@given(hnp.arrays(hnp.floating_dtypes(), hnp.array_shapes(min_dims=0, min_side=0)))
def test_packed_floats_arrive_as_plain_ones_do(array):
    packed, plain = (codec.loads(codec.dumps(array.T, packed)) for packed in (True, False))
    np.testing.assert_array_equal(packed, plain, strict=True)
