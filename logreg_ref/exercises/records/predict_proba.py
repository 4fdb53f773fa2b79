from collections.abc import Iterator

from logreg_ref.exercises import Case, Exercise, Mistake, Rng
from logreg_ref.exercises.sampling import SHAPES, design, numbers, problem
from logreg_ref.exercises.scores import WEIGHTS_MISPLACED
from logreg_ref.model import predict_proba


def cases(rng: Rng) -> Iterator[Case]:
    def args(m: int, n: int) -> dict[str, object]:
        drawn = problem(rng, m, n)
        return {"theta": drawn["theta"], "X": drawn["X"]}

    for m, n in [*SHAPES, (3, 2)]:
        yield Case(args(m, n))
    yield Case(args(1, 2), edge="a single example")
    whole = (2 * design(rng, 4, 2)).astype(int)
    whole[:, 0] = 1
    yield Case({"theta": numbers(rng, 3, high=0.9), "X": whole}, edge="whole-number features")
    extreme = {"theta": numbers(rng, 2, 600, 900), "X": design(rng, 4, 1) * [1, 20]}
    yield Case(extreme, edge="very large scores")


ANATOMY = """
    z = X @ theta
    h = sigmoid(z)
    return h
"""

MISTAKES = (
    Mistake(
        "sigmoid-missing",
        "These are the raw scores, which can be any size. What turns a score into a probability?",
        {"sigmoid(z)": "z"},
    ),
    Mistake(
        "sigmoid-twice",
        "The sigmoid is applied twice, so every result lies between 0.5 and 0.73.",
        {"return h": "return sigmoid(h)"},
    ),
    Mistake(
        "sigmoid-too-early",
        "The sigmoid is applied to `X`, to `theta` or to single products, before they are added "
        "up. First make each example's score; the sigmoid comes last.",
        "return sigmoid(X) @ theta",
        "return X @ sigmoid(theta)",
        "return sigmoid(X * theta).sum(axis=1)",
    ),
    Mistake(
        "probability-of-zero",
        "This is the probability that y = 0. Either the score's sign is flipped, or the result is "
        "subtracted from 1. `sigmoid` already has its own minus sign.",
        {"sigmoid(z)": "sigmoid(-z)"},
    ),
    Mistake(
        "elementwise-product",
        "There is one result for every entry of `X`, so the products were never added up along "
        "each row. In NumPy `*` works entry by entry; the matrix product is `@`.",
        {"X @ theta": "X * theta"},
    ),
    Mistake(
        "product-order",
        "The product runs down the columns of `X`, so it fits only a square `X`. θᵀx is written "
        "for one example; here each example is a row. Which order makes each row meet `theta`?",
        {"X @ theta": "theta @ X"},
    ),
    Mistake(
        "summed-over-examples",
        "The products are added up over the examples. Each row needs its own sum, along axis 1.",
        {"X @ theta": "np.sum(X * theta, axis=0)"},
        {"X @ theta": "np.sum(X * theta)"},
    ),
    Mistake(
        "score-averaged",
        "The score is divided by a count. It is a plain sum of products, and not a mean.",
        {"z = X @ theta": "z = X @ theta / len(theta)"},
        {"z = X @ theta": "z = X @ theta / len(X)"},
    ),
    Mistake(
        "intercept-left-out",
        "theta[0] plays no part. Python counts from 0, and the column of ones is there so that "
        "theta[0] is treated like every other entry.",
        {"X @ theta": "X[:, 1:] @ theta[1:]"},
    ),
    Mistake(
        "intercept-counted-twice",
        "theta[0] is added twice. The column of ones already brings it into the product.",
        {"z = ": "z = theta[0] + "},
    ),
    Mistake(
        "intercept-outside",
        "theta[0] is added after the sigmoid. It is part of the score, so it belongs inside.",
        "return theta[0] + sigmoid(X[:, 1:] @ theta[1:])",
    ),
    Mistake(
        "ones-added-again",
        "`X` is treated as if it had no column of ones, so it ends up one column too wide for "
        "`theta`. The caller has added that column already.",
        {"X @ theta": "add_intercept(X) @ theta"},
        {"X @ theta": "theta[0] + X @ theta[1:]"},
    ),
    Mistake(
        "fixed-number-of-features",
        "Only the first few entries of `theta` are used. It may have any length.",
        {"X @ theta": "X[:, :2] @ theta[:2]"},
        {"X @ theta": "X[:, :3] @ theta[:3]"},
    ),
    Mistake(
        "last-feature-left-out",
        "The last feature plays no part. `theta` has n + 1 entries, and `range` and slices stop "
        "before their end.",
        {"X @ theta": "X[:, :-1] @ theta[:-1]"},
    ),
    Mistake(
        "score-overwritten",
        "Only the last feature counts. In a loop, is each product added to the score, or does it "
        "replace the score?",
        {"X @ theta": "X[:, -1] * theta[-1]"},
    ),
    Mistake(
        "score-not-reset",
        "Each example's score includes those of the examples before it. The running total has to "
        "start again from 0 for every row.",
        {"X @ theta": "np.cumsum(X @ theta)"},
    ),
    Mistake(
        "added-not-multiplied",
        "The features and parameters are added, where each pair should be multiplied.",
        {"X @ theta": "np.sum(X + theta, axis=1)"},
    ),
    Mistake(
        "labels-returned",
        "These are labels, 0 or 1. This function gives the probabilities themselves.",
        {"return h": "return (h >= 0.5) * 1"},
    ),
    Mistake(
        "odds-returned",
        "These are the odds, e to the power of the score, which can exceed 1. A probability comes "
        "from the sigmoid.",
        {"sigmoid(z)": "np.exp(z)"},
    ),
    Mistake(
        "both-classes",
        "There is a column for each class, as in scikit-learn. Return only P(y = 1).",
        {"return h": "return np.stack([1 - h, h], axis=-1)"},
    ),
    Mistake(
        "normalised-over-examples",
        "The probabilities are scaled to add up to 1 over the examples. Each example's "
        "probability stands by itself.",
        {"return h": "return h / np.sum(h)"},
    ),
    Mistake(
        "sigmoid-not-bracketed",
        "The sigmoid is written out again here, without brackets round its denominator. Call the "
        "one that you have already checked.",
        {"sigmoid(z)": "1 / 1 + np.exp(-z)"},
        {"sigmoid(z)": "np.exp(z) / 1 + np.exp(z)"},
    ),
    Mistake(
        "overflow-to-nan",
        "A large score gives infinity divided by infinity, which is NaN. Call your `sigmoid`.",
        {"sigmoid(z)": "np.exp(z) / (1 + np.exp(z))"},
    ),
    Mistake(
        "integer-result-array",
        "Scores or probabilities are written into an array that has the type of `X`. If `X` holds "
        "whole numbers, the fractions are cut off.",
        {"return h": "return h.astype(X.dtype)"},
        {"sigmoid(z)": "sigmoid(z.astype(X.dtype))"},
    ),
)

EXERCISE = Exercise(
    predict_proba,
    points=2,
    hints=(
        "There are two steps: a score for each example, then a probability for each score.",
        "X has shape (m, n+1) and theta has shape (n+1,). Which product of the two has shape (m,)?",
        "Take the matrix product of X and theta, in that order. Pass it to your `sigmoid`, and "
        "return what comes back.",
    ),
    cases=cases,
    mistakes=(*MISTAKES, WEIGHTS_MISPLACED),
    anatomy=ANATOMY,
    rows=("X",),
)
