from collections.abc import Iterator

import numpy as np

from logreg_ref.exercises import Case, Exercise, Mistake, Rng
from logreg_ref.exercises.sampling import numbers, problem
from logreg_ref.exercises.scores import WEIGHTS_MISPLACED
from logreg_ref.model import gradient


def cases(rng: Rng) -> Iterator[Case]:
    # The square one gives values, and not an error, where a transpose is missing.
    for m, n in [(3, 1), (4, 2), (3, 2), (2, 3), (7, 4)]:
        yield Case(problem(rng, m, n))
    yield Case(problem(rng, 1, 2), edge="a single example")
    whole = np.column_stack([np.ones(4), numbers(rng, (4, 2), 1, 4)]).astype(int)
    yield Case(problem(rng, 4, 2) | {"X": whole}, edge="whole-number features")


ANATOMY = """
    m = len(y)
    z = X @ theta
    h = sigmoid(z)
    errors = h - y
    sums = X.T @ errors
    slopes = sums / m
    return slopes
"""

ERROR = "e = predict_proba(theta, X) - y\n"

MISTAKES = (
    Mistake(
        "not-averaged",
        "Every entry is m times too large: it is a sum over the examples, where the cost is a "
        "mean. The steps would then grow with the amount of data. Where is the division by m?",
        {"sums / m": "sums"},
    ),
    Mistake(
        "wrong-sign",
        "Every entry has the opposite sign. Either the error is taken as label minus probability, "
        "or there is a minus in front that belongs to the cost or to the update step. The gradient "
        "itself points uphill.",
        {"h - y": "y - h"},
    ),
    Mistake(
        "sigmoid-missing",
        "The label is subtracted from the raw score, as in linear regression. Here the error is "
        "measured from the probability. What turns a score into one?",
        {"sigmoid(z)": "z"},
    ),
    Mistake(
        "sigmoid-twice",
        "The sigmoid is applied twice. `predict_proba` has applied it already.",
        {"sigmoid(z)": "sigmoid(sigmoid(z))"},
    ),
    Mistake(
        "probability-of-zero",
        "The error uses the probability that y = 0. Either the score's sign is flipped on its way "
        "into the sigmoid, or h is subtracted from 1.",
        {"sigmoid(z)": "sigmoid(-z)"},
    ),
    Mistake(
        "labels-for-probabilities",
        "The errors come from predicted labels, 0 or 1, so an example on the right side adds "
        "nothing. The formula needs the probability, before any threshold or rounding.",
        {"sigmoid(z)": "(z >= 0) * 1.0"},
    ),
    Mistake(
        "halved",
        "Every entry is half of what it should be. A division by 2m belongs to squared error. "
        "The log loss is a plain mean, and so is its slope.",
        {"sums / m": "sums / (2 * m)"},
    ),
    Mistake(
        "doubled",
        "Every entry is twice what it should be. A factor of 2 comes from differentiating a "
        "square, and the log loss has none.",
        {"sums / m": "2 * sums / m"},
    ),
    Mistake(
        "wrong-count",
        "The sums are divided by a number of columns or entries. m is the number of examples, "
        "which is the number of rows of `X`.",
        {"m = len(y)": "m = len(theta)"},
        {"m = len(y)": "m = X.size"},
        ERROR + "return X.T @ e / (len(theta) - 1)",
    ),
    Mistake(
        "count-off-by-one",
        "The sums are divided by one more or one fewer than the number of examples. If you count "
        "with a loop's variable, remember that it stops at m − 1.",
        ERROR + "return X.T @ e / (len(y) - 1)",
        ERROR + "return X.T @ e / (len(y) + 1)",
    ),
    Mistake(
        "averaged-twice",
        "Every entry is m times too small, so m divides twice. `np.mean` includes one division.",
        {"sums / m": "sums / m / m"},
    ),
    Mistake(
        "multiplied-by-m",
        "The sums are multiplied by m, where they should be divided by it.",
        ERROR + "return X.T @ e * len(y)",
    ),
    Mistake(
        "divided-inside-loop",
        "The running total is divided by m again and again, so early terms shrink more than late "
        "ones. Divide once, after the loop. Check the indentation.",
        ERROR + "return X.T @ (e / len(y) ** np.arange(len(y), 0.0, -1))",
        ERROR + "return X.T @ e / len(y) ** np.arange(len(theta), 0.0, -1)",
    ),
    Mistake(
        "feature-left-out",
        "This is only the errors, added up, with no feature in it. That is right for theta[0] "
        "alone, whose feature is 1. For entry j, what is each example's error multiplied by?",
        {"X.T @ errors": "np.full(len(theta), errors.sum())"},
        {"X.T @ errors": "errors.sum()"},
    ),
    Mistake(
        "errors-returned",
        "There is one entry for each example: these are the errors, not yet multiplied by the "
        "features. The gradient has one entry for each parameter.",
        {"X.T @ errors": "errors"},
    ),
    Mistake(
        "elementwise-product",
        "The errors and features are multiplied, but never added up over the examples. In NumPy "
        "`*` works entry by entry. The matrix product `@` multiplies and adds.",
        {"X.T @ errors": "X.T * errors"},
        {"X.T @ errors": "X * errors[:, None]"},
    ),
    Mistake(
        "transpose-missing",
        "The errors are laid along a row of `X`, which fits only if `X` is square. There is one "
        "error for each example, so they have to run down a column. Which side needs a transpose?",
        {"X.T @ errors": "X @ errors"},
        ERROR + "return np.dot(X, e) / len(y)",
        ERROR + "return e @ X.T / len(y)",
        ERROR + "return np.dot(e, X.T) / len(y)",
        ERROR + "return np.mean(e * X, axis=0)",
        ERROR + "return np.mean(X * e, axis=0)",
    ),
    Mistake(
        "summed-over-parameters",
        "The slopes of all the parameters are added into one number. `np.sum` and `np.mean` do "
        "that when they get no axis, and `@` needs neither. Add over the examples only.",
        {"X.T @ errors": "np.sum(X.T @ errors)"},
        ERROR + "return np.mean(X.T @ e)",
    ),
    Mistake(
        "wrong-axis",
        "The products are added up over the features, which leaves one number for each example. "
        "Add over the examples, to leave one for each parameter.",
        {"X.T @ errors": "X.sum(axis=1) * errors"},
        ERROR + "return X.mean(axis=1) * e",
    ),
    Mistake(
        "summed-too-early",
        "The errors are added up, or averaged, separately from the features. Each example's error "
        "must first be multiplied by that same example's features. Check where the sum's bracket "
        "closes.",
        {"X.T @ errors": "errors.sum() * X.sum(axis=0)"},
        ERROR + "return e.mean() * X.mean(axis=0)",
        ERROR + "return e.mean() * X",
    ),
    Mistake(
        "column-against-flat",
        "Every probability is compared with every label. That happens when one of them is a "
        "column, as in Octave, and the other is flat: they broadcast to an m × m matrix. Keep "
        "both flat.",
        {"errors = h": "errors = h[:, None]"},
        "return X.T @ (predict_proba(theta, X) - y[:, None]) / len(y)",
        *(
            f"return (X.T @ ({errors})).sum(axis=1) / len(y) ** {power}"
            for errors in (
                "sigmoid(X.dot(theta))[:, None] - y",
                "sigmoid(X.dot(theta)) - y[:, None]",
            )
            for power in (1, 2)
        ),
    ),
    Mistake(
        "sigmoid-slope-kept",
        "Each error is also multiplied by h(1 − h), the slope of the sigmoid. With the log loss "
        "that factor cancels; it stays only for squared error.",
        {"X.T @ errors": "X.T @ (errors * h * (1 - h))"},
    ),
    Mistake(
        "sigmoid-slope-missing",
        "Each error is divided by h(1 − h), so this is the slope of the loss along h. The chain "
        "rule also multiplies by the slope of the sigmoid, which cancels that denominator.",
        "p = predict_proba(theta, X)\nreturn X.T @ ((p - y) / (p * (1 - p))) / len(y)",
    ),
    Mistake(
        "label-left-out",
        "The labels play no part. An error is the gap between a probability and its label.",
        {"h - y": "h"},
    ),
    Mistake(
        "label-added",
        "The label is added to the probability. A perfect prediction should have an error of 0.",
        {"h - y": "h + y"},
    ),
    Mistake(
        "label-inside-sigmoid",
        "The label is subtracted from the score, inside the sigmoid. Check where the sigmoid's "
        "bracket closes.",
        {"h - y": "sigmoid(z - y)"},
    ),
    Mistake(
        "error-not-bracketed",
        "The probability and the label are not multiplied by the same things. Python multiplies "
        "and divides before it subtracts, so their difference needs its own brackets.",
        "return (X.T @ predict_proba(theta, X) - y) / len(y)",
        "return X.T @ predict_proba(theta, X) / len(y) - y",
        "return (X.T @ predict_proba(theta, X) - y.sum()) / len(y)",
        "return X.T @ predict_proba(theta, X) - y / len(y)",
        "return (predict_proba(theta, X) - y @ X) / len(y)",
        "return predict_proba(theta, X) - y @ X / len(y)",
        "return (predict_proba(theta, X).sum() - y @ X) / len(y)",
        "return X.T @ (predict_proba(theta, X) / len(y) - y)",
    ),
    Mistake(
        "error-sign-lost",
        "Each error is squared or made positive. Its sign is what says which way to move.",
        {"h - y": "(h - y) ** 2"},
        ERROR + "return X.T @ np.abs(e) / len(y)",
    ),
    Mistake(
        "loss-for-error",
        "The features are multiplied by each example's log loss. They should be multiplied by its "
        "error, which has no logarithm in it.",
        "return X.T @ example_cost(predict_proba(theta, X), y) / len(y)",
    ),
    Mistake(
        "theta-for-feature",
        "The errors are multiplied by the parameter. The slope of the score along θⱼ is the "
        "feature xⱼ, and not θⱼ.",
        ERROR + "return e.mean() * theta",
    ),
    Mistake(
        "sigmoid-too-early",
        "The sigmoid is applied to `X`, or to single products, before they are added into a "
        "score. Each example has one probability, from all its features, and every entry of the "
        "gradient uses that same one.",
        "return np.mean((sigmoid(X * theta) - y[:, None]) * X, axis=0)",
        "return X.T @ (sigmoid(X) @ theta - y) / len(y)",
    ),
    Mistake(
        "intercept-not-in-score",
        "The probabilities are worked out without theta[0]. The score uses every parameter.",
        {"X @ theta": "X[:, 1:] @ theta[1:]"},
    ),
    Mistake(
        "intercept-skipped",
        "Entry 0 is missing or left at 0. The intercept has a slope like every other parameter. "
        "Python counts from 0: where does your loop or slice start?",
        {"return slopes": "return np.append(0, slopes[1:])"},
        ERROR + "return X[:, 1:].T @ e / len(y)",
    ),
    Mistake(
        "last-parameter-skipped",
        "The last entry is left at 0. There are n + 1 of them, and `range` stops before its end.",
        ERROR + "return np.append(X[:, :-1].T @ e / len(y), 0)",
    ),
    Mistake(
        "example-skipped",
        "The first or the last example plays no part. `range(m)` runs from 0 to m − 1, which is "
        "every row.",
        {"X.T @ errors": "X[1:].T @ errors[1:]"},
        ERROR + "return X[:-1].T @ e[:-1] / len(y)",
    ),
    Mistake(
        "last-example-only",
        "Only the last example counts. In the loop, is each term added to the total, or does it "
        "replace the total? Is that line inside the loop, and the total started outside it?",
        {"X.T @ errors": "X[-1] * errors[-1]"},
    ),
    Mistake(
        "first-example-only",
        "Only the first example counts. Is `return` indented so that it is inside the loop?",
        {"X.T @ errors": "X[0] * errors[0]"},
    ),
    Mistake(
        "first-parameter-only",
        "Only entry 0 is filled in. Is `return` indented so that it is inside the loop?",
        ERROR + "return np.eye(len(theta))[0] * e.mean()",
    ),
    Mistake(
        "total-not-reset",
        "Each entry includes the entries before it. The running total has to start again from 0 "
        "for every parameter.",
        {"X.T @ errors": "np.cumsum(X.T @ errors)"},
    ),
    Mistake(
        "total-starts-wrong",
        "The sums do not start from 0: they are added to ones, or to `theta`.",
        ERROR + "return (1 + X.T @ e) / len(y)",
        ERROR + "return (theta + X.T @ e) / len(y)",
    ),
    Mistake(
        "step-taken",
        "This is `theta` after a step of descent. Return only the slopes: the step comes later.",
        *(ERROR + f"return theta - {rate} * X.T @ e / len(y)" for rate in (1, 0.1, 0.01)),
    ),
    Mistake(
        "ones-added-again",
        "`X` gets a second column of ones, so it is too wide for `theta`. It has one already.",
        "return add_intercept(X) @ theta",
    ),
    Mistake(
        "integer-result-array",
        "The sums are stored in an array of whole numbers, which cuts off their fractions. "
        "`np.zeros` makes an array that keeps them.",
        ERROR + "return (X.T @ e / len(y)).astype(X.dtype)",
    ),
    Mistake(
        "all-zeros",
        "Every entry is 0. Either the sums are never stored in the result, or they are lost on the "
        "way: `1 // m` is 0, and an array of whole numbers cuts off fractions.",
        "return np.zeros(len(theta))",
    ),
    Mistake(
        "other-class",
        "The error is h + y − 1. Either the probability is compared with 1 − y, or the label with "
        "1 − h. Both h and y are about class 1, so neither needs turning round.",
        {"h - y": "h - (1 - y)"},
    ),
    Mistake(
        "labels-plus-minus-one",
        "The labels are treated as −1 and 1. In this formula they are 0 and 1, as they are given.",
        ERROR + "return X.T @ (e - y + 1) / len(y)",
    ),
    Mistake(
        "one-class-only",
        "Only the examples of one class count. The error formula covers both labels as it stands.",
        ERROR + "return X.T @ (e * y) / len(y)",
        ERROR + "return X.T @ (e * (1 - y)) / len(y)",
    ),
    Mistake(
        "same-column",
        "Every entry uses the same column of `X`. Entry j needs column j.",
        *(ERROR + f"return np.full(len(theta), e @ X[:, {j}] / len(y))" for j in (1, -1)),
    ),
    Mistake(
        "sigmoid-not-bracketed",
        "The sigmoid is written out again here, without brackets round its denominator. Call your "
        "`predict_proba`, which you have already checked.",
        "return X.T @ (1 / 1 + np.exp(-X.dot(theta)) - y) / len(y)",
    ),
)

EXERCISE = Exercise(
    gradient,
    points=3,
    hints=(
        "Start with the errors: one for each example, its probability minus its label.",
        "Entry j multiplies column j of X by the errors, and adds up. A matrix product does that "
        "with rows, so what turns the columns of X into rows?",
        "Get the probabilities from `predict_proba`, and subtract y. Take the matrix product of "
        "the transpose of X with those errors. Divide by the number of examples.",
    ),
    cases=cases,
    mistakes=(*MISTAKES, WEIGHTS_MISPLACED),
    anatomy=ANATOMY,
    rows=("X", "y"),
)
