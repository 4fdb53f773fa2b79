from collections.abc import Iterator

import numpy as np

from logreg_ref.arrays import Vector
from logreg_ref.exercises import (
    Case,
    Exercise,
    Mistake,
    Rng,
    Trial,
    libraries,
    penalties,
    scores,
    slips,
)
from logreg_ref.exercises.labels import WORDS, examples_of, out_of_order
from logreg_ref.exercises.sampling import design, positive
from logreg_ref.multiclass import one_vs_all


def cases(rng: Rng) -> Iterator[Case]:
    def args(y: Vector, classes: Vector, n: int, lam: float) -> dict[str, object]:
        X = design(rng, len(y), n)
        # The first feature tells the classes apart, so that the penalty has a weight to act on.
        ranks = np.unique(y, return_inverse=True)[1]
        X[:, 1] = np.round(X[:, 1] / 2 + ranks - ranks.mean() + 0.3, 2)
        return {"X": X, "y": y, "classes": classes, "lam": lam}

    # Each y has a mean between 0 and 1. An answer that forgets `binary_labels` then still has an
    # optimum, and is recognised before the time runs out.
    y = examples_of(rng, range(3), [4, 2, 1])
    yield Case(args(y, out_of_order(rng, range(3)), 1, positive(rng, 0.3, 0.6)))
    y = examples_of(rng, [-1, 3], [5, 3])
    yield Case(args(y, np.array([-1, 3]), 2, positive(rng, 2.5, 3.5)))
    words = out_of_order(rng, WORDS[1:])
    y = examples_of(rng, words, [2, 3, 2, 2])
    yield Case(args(y, words, 1, positive(rng, 1.4, 1.8)), edge="four classes with text labels")

    # With many features and a weak penalty, BFGS needs about 50 steps, as it does on the digits.
    y = examples_of(rng, range(3), [5, 4, 3])
    hard = args(y, np.array([1]), 8, positive(rng, 0.02, 0.03))
    yield Case(hard, "a fit that takes many steps", repeatable=False, since=2, tolerance=0.01)
    # Both classes occur at each x, so that there is an optimum with no penalty.
    X = np.column_stack([np.ones(6), np.repeat([-1, positive(rng, 0.5, 1.5)], 3)])
    free = {"X": X, "y": np.array([0, 0, 1, 0, 1, 1]), "classes": np.array([1]), "lam": 0.0}
    yield Case(free, "a `lam` of 0", repeatable=False, since=2)


def never_trained(trial: Trial) -> str | None:
    ordinary = [t for t in trial.others if t.was_tried and not t.case.edge]
    if all(t.well_formed and t.got.std() < 1e-4 for t in ordinary):
        return (
            "Every entry is still at its starting value. Either the fitted parameters are never "
            "stored, or the function given to the optimiser ignores its own argument, so that no "
            "step changes the cost."
        )
    return None


def no_positive_examples(trial: Trial) -> str | None:
    if ((trial.got[:, 0] < -6) & (abs(trial.got[:, 1:]).max(axis=1) < 0.05)).any():
        return (
            "A row has a very negative intercept and no weights: that classifier was shown no "
            "positive example. Is it given the label `classes[k]`, and not the position `k` or a "
            "fixed label? And is it always the original `y` that is compared with it?"
        )
    return None


def rows_alike(trial: Trial) -> str | None:
    if len(trial.got) > 1 and trial.got.std(axis=0).max() < 1e-3 < abs(trial.got).max():
        return (
            "Every row is the same. Either each classifier is trained on the same labels, or one "
            "result is written into all the rows."
        )
    return None


def near_the_minimum(trial: Trial) -> str | None:
    short = [t for t in trial.others if t.case.repeatable]
    if all(t.well_formed and abs(t.got - t.expected).max() < 0.1 for t in short):
        return (
            "The parameters are close to the best ones, but not there. Either the search stops "
            "too soon, through a low `max_iter`, a wide `tol` or a fixed number of descent steps, "
            "or its cost is not quite that of "
            "`cost_function`."
        )
    return None


ANATOMY = """
    rows = []
    for k, label in enumerate(classes):
        targets = binary_labels(y, label)
        start = np.zeros(X.shape[1])
        theta, value, info = fminunc(lambda t: cost_function(t, X, targets, lam), start)
        rows.append(theta)
    Theta = np.array(rows)
    return Theta
"""
RESULT = "return Theta"


MISTAKES = (
    Mistake(
        "position-for-label",
        "Classifier k is trained to find the label k, or a number next to it. But k is only a "
        "position: the label that belongs to it is in `classes`, and may be any number or word.",
        {"(y, label)": ("(y, k)", "(y, k + 1)")},
    ),
    Mistake(
        "labels-not-binary",
        "Every classifier is trained on `y` itself, so all the rows are the same. The cost needs "
        "labels of 0 and 1, made afresh for each class.",
        {"X, targets, lam": "X, y, lam"},
    ),
    Mistake(
        "labels-overwritten",
        "Only the first row is right. The 0s and 1s for the first class replace `y`, so later "
        "classes are looked for among those. Give them a name of their own.",
        {"targets = ": "targets = y = "},
    ),
    Mistake(
        "same-class-every-time",
        "Every row is the classifier for one and the same class. Either the 0/1 labels are made "
        "only once, or each result is written over all the rows.",
        {"(y, label)": ("(y, classes[0])", "(y, classes[-1])")},
    ),
    Mistake(
        "rest-against-class",
        "Every sign is flipped, so each classifier gives the probability of *not* being in its "
        "class. The class itself should have the label 1, and the rest 0.",
        {"targets = ": "targets = 1 - "},
    ),
    Mistake(
        "sorted-order",
        "The rows are right, but they follow the sorted labels. Row k belongs to `classes[k]`, "
        "in the order given. Do not sort the classes, take them from `y`, or use a label as a "
        "row number.",
        {"enumerate(classes)": "enumerate(np.unique(y))"},
    ),
    Mistake(
        "label-as-row",
        "A label is used as a position, in `Theta` or in `classes`. A label may be any number or "
        "word. Keep the position k and the label `classes[k]` apart; `enumerate` gives both.",
        *(
            {
                "rows = []": "rows = np.zeros((len(classes), X.shape[1]))",
                "rows.append(theta)": f"rows[{row}] = theta",
            }
            for row in ("label", "label - 1")
        ),
        {"(y, label)": "(y, classes[label])"},
    ),
    Mistake(
        "rows-out-of-step",
        "The rows are right, but in the wrong places. Row k belongs to `classes[k]`, and both "
        "count from 0.",
        {RESULT: ("return Theta[::-1]", "return np.roll(Theta, 1, axis=0)")},
        {RESULT: "return np.roll(Theta, -1, axis=0)"},
    ),
    Mistake(
        "penalty-fixed",
        "The classifiers are fitted with a fixed penalty. Pass on the `lam` that you were given.",
        {"targets, lam": ("targets, 1.0", "targets, 0.1", "targets, 0.01")},
    ),
    Mistake(
        "penalty-missing",
        "The weights are too large: they are fitted with no penalty. Does `lam` reach both the "
        "cost and the gradient?",
        {"targets, lam": "targets, 0.0"},
    ),
    Mistake(
        "penalty-rescaled",
        "`lam` is multiplied, divided or inverted on its way to the cost. `cost_function` does "
        "its own scaling, so pass `lam` as it is.",
        *(
            {"targets, lam": f"targets, {lam}"}
            for lam in (
                "lam / len(y)",
                "lam / (2 * len(y))",
                "lam * len(y)",
                "lam / len(classes)",
                "lam / 2",
                "2 * lam",
                "1 / lam",
            )
        ),
    ),
    Mistake(
        "stopped-early",
        "The search is stopped after a few steps, before it reaches the minimum. Leave `max_iter` "
        "and `tol` at their defaults.",
        *({"start)": f"start, max_iter={steps})"} for steps in (2, 3)),
    ),
    penalties.INTERCEPT_PENALISED.made_by(
        {
            "zeros(X.shape[1])": "zeros(X.shape[1] + 1)",
            "(t, X,": "(t, np.column_stack([0 * X[:, 0], X]),",
            "append(theta)": "append(theta[1:])",
        }
    ),
    scores.ONES_ADDED_AGAIN.made_by({"rows = []": "X = add_intercept(X)\nrows = []"}),
    Mistake(
        "start-has-wrong-length",
        "The starting `theta` does not fit `X`. It needs one entry for each column of `X`, and "
        "the column of ones is already among those.",
        *(
            {"zeros(X.shape[1])": f"zeros({length})"}
            for length in ("X.shape[1] + 1", "X.shape[1] - 1", "len(X)", "len(classes)", "3")
        ),
    ),
    Mistake(
        "intercept-dropped",
        "Each row is one parameter short. The intercept is part of each classifier, and stays in.",
        {RESULT: "return Theta[:, 1:]"},
        {"rows = []": "X = X[:, 1:]\nrows = []"},
    ),
    slips.RETURNS_INSIDE_LOOP.made_by(
        {RESULT: "return Theta[:1]"},
        {RESULT: "return Theta * (np.arange(len(Theta)) == 0)[:, None]"},
    ),
    Mistake(
        "last-class-only",
        "Only the last classifier is kept. Is each result stored inside the loop, in a list or "
        "matrix that is made once, before the loop? And is that what is returned?",
        {RESULT: "return Theta[-1:]"},
        {RESULT: "return Theta * (np.arange(len(Theta)) == k)[:, None]"},
    ),
    slips.CLASS_SKIPPED.made_by(
        {RESULT: ("return Theta[1:]", "return Theta[:-1]")},
        {RESULT: "return Theta * (np.arange(len(Theta)) > 0)[:, None]"},
        {RESULT: "return Theta * (np.arange(len(Theta)) < k)[:, None]"},
    ),
    Mistake(
        "row-for-each-example",
        "There is a row for each example, and there should be one for each class. Which array "
        "does the loop run over, and which one sets the size of `Theta`?",
        {RESULT: "return Theta[[list(classes).index(label) for label in y]]"},
        {RESULT: "return np.vstack([Theta, np.zeros((len(y) - len(Theta), X.shape[1]))])"},
    ),
    slips.NUMBER_OF_CLASSES_FIXED.made_by(
        {"enumerate(classes)": "enumerate(classes[k] for k in range(3))"},
        {RESULT: "return np.r_[Theta, [0 * start] * 3][:3] if k < 3 else Theta[k + 1]"},
    ),
    Mistake(
        "wrong-result-of-fminunc",
        "What is stored is not `theta`. `fminunc` returns three things: `theta` first, then the "
        "cost, then `info`.",
        {"append(theta)": ("append(value)", "append(value + 0 * theta)")},
    ),
    Mistake(
        "whole-result-of-fminunc",
        "All that `fminunc` returns is stored as the row. It returns three things, and only the "
        "first is `theta`.",
        {"append(theta)": "append((theta, value, info))"},
    ),
    Mistake(
        "gradient-stored",
        "The rows are one gradient, or one step from the start, and not the best parameters. "
        "`cost_function` only measures a `theta`. `fminunc` finds the best one, in many steps.",
        {"append(theta)": "append(cost_function(start, X, targets, lam)[1])"},
        {"append(theta)": "append(-cost_function(start, X, targets, lam)[1])"},
    ),
    Mistake(
        "probabilities-stored",
        "These are the classifiers' probabilities. Return their parameters, so that they can be "
        "used on new examples.",
        {"append(theta)": ("append(predict_proba(theta, X))", "append(sigmoid(theta))")},
    ),
    slips.INTEGER_RESULT_ARRAY.made_by({RESULT: "return Theta.astype(int)"}),
    Mistake(
        "trained-on-own-class",
        "Each classifier sees only the examples of its own class, so it learns to say yes to "
        "everything. It needs every row of `X`: the rest are its negative examples.",
        {"X, targets, lam": "X[y == label], targets[y == label], lam"},
    ),
    Mistake(
        "features-rescaled",
        "The features are standardised inside the function, so the parameters do not fit the `X` "
        "that was given. Scaling is the caller's job.",
        {"rows = []": "X = add_intercept(standardize(X[:, 1:], X[:, 1:]))\nrows = []"},
    ),
)

EXERCISE = Exercise(
    one_vs_all,
    points=4,
    hints=(
        "Train one ordinary classifier for each entry of `classes`. Only the labels differ from "
        "one to the next.",
        "`fminunc` needs a function of the parameters alone, and a starting point with one entry "
        "for each column of `X`. That function must pass its own argument on to `cost_function`; "
        "if it does not, the search goes nowhere, and is very slow.",
        "Start an empty list. For each label in `classes`: make the 0/1 labels under a new name, "
        "minimise `cost_function` on them from zeros, and append the first of the three results. "
        "Leave `max_iter` and `tol` alone. After the loop, turn the list into an array.",
    ),
    cases=cases,
    mistakes=MISTAKES,
    anatomy=ANATOMY,
    # The penalty makes each optimum unique, and sound optimisers stop well within this of it.
    tolerance=5e-3,
    patterns=(never_trained, no_positive_examples, rows_alike, near_the_minimum),
    shortcuts=libraries.MODELS,
)
