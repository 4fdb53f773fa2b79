from logreg_ref.exercises import Exercise, Mistake
from logreg_ref.exercises.records.regularized_cost import cases
from logreg_ref.model import regularized_gradient

ANATOMY = """
    m = len(y)
    slopes = gradient(theta, X, y)
    weights = np.append(0, theta[1:])
    factor = lam / m
    pull = factor * weights
    return slopes + pull
"""

SLOPES, WEIGHTS, FACTOR = "gradient(theta, X, y)", "np.append(0, theta[1:])", "lam / m"
PARTS = "g, w, k = gradient(theta=theta, X=X, y=y), np.r_[0, theta[1:]], lam / len(X)\n"

MISTAKES = (
    Mistake(
        "intercept-penalised",
        "Entry 0 has a penalty term too. The cost's penalty does not contain the intercept, so its "
        "slope along theta[0] is 0.",
        {WEIGHTS: "theta"},
    ),
    Mistake(
        "first-weight-spared",
        "Entry 1 has no penalty term. Python counts from 0, so the intercept, which is theta(1) in "
        "Octave, is theta[0] here. It is the only entry to spare.",
        {WEIGHTS: "np.append([0, 0], theta[2:])"},
        {WEIGHTS: "theta * (np.arange(len(theta)) != 1)"},
    ),
    Mistake(
        "last-weight-spared",
        "The last entry has no penalty term. Slices and `range` stop before their end, and `theta` "
        "has n + 1 entries. The only one to spare is the first.",
        {WEIGHTS: "np.r_[0, theta[1:-1], 0]"},
        PARTS + "return g + k * np.r_[theta[:-1], 0]",
    ),
    Mistake(
        "one-entry-penalised",
        "Only one entry gets a penalty term. Check the colon in your slice. In a loop, is the term "
        "added inside the loop, and does `return` come after it?",
        *(PARTS + f"g[{j}] += k * theta[{j}]\nreturn g" for j in (0, 1, -1)),
    ),
    Mistake(
        "weights-out-of-line",
        "The penalty terms do not line up with the gradient. `theta[1:]` is one entry shorter than "
        "the gradient, and its first entry belongs at position 1. Put a 0 in front for the "
        "intercept, or add it to the matching slice.",
        {WEIGHTS: "theta[1:]"},
        PARTS + "g += k * theta[1:]\nreturn g",
        PARTS + "return g + k * np.r_[theta[1:], 0]",
        PARTS + "return g + k * np.r_[0, theta[:-1]]",
        PARTS + "g[1:] += k * theta\nreturn g",
        PARTS + "g[1:] = g[1:] + k * theta\nreturn g",
    ),
    Mistake(
        "intercept-slope-lost",
        "Entry 0 is 0 or missing. The intercept is spared the penalty, but it still has its slope "
        "from the data. Only the penalty's term is 0 there.",
        {"slopes + pull": "np.append(0, (slopes + pull)[1:])"},
        PARTS + "return (g + k * w)[1:]",
    ),
    Mistake(
        "intercept-term-not-zero",
        "Entry 0 has 1, or λ/m, added to it. The intercept's penalty term should be 0.",
        PARTS + "return g + k * np.r_[1, theta[1:]]",
        PARTS + "return g + np.r_[1, k * theta[1:]]",
    ),
    Mistake(
        "weights-summed",
        "The weights, or their squares, are added up into one number, as in the cost. The slope "
        "along one weight depends on that weight alone, so the gradient's penalty has no sum.",
        {WEIGHTS: "np.sum(theta[1:])"},
        {WEIGHTS: "np.sum(theta[1:]) * (np.arange(len(theta)) > 0)"},
        PARTS + "return g + k * theta.sum()",
        *(
            PARTS + f"g[{start}:] += {factor} * w @ w\nreturn g"
            for start in (0, 1)
            for factor in ("k", "k / 2")
        ),
    ),
    Mistake(
        "still-squared",
        "The weights are still squared, as in the cost. What is the derivative of a square?",
        {"factor * weights": "factor * weights**2"},
    ),
    Mistake(
        "sign-of-weight-only",
        "The penalty term uses only each weight's sign, or only its size. It should be "
        "proportional to the weight itself, sign and all.",
        PARTS + "return g + k * np.sign(w)",
        PARTS + "return g + k * abs(w)",
    ),
    Mistake(
        "weight-left-out",
        "λ/m is added to the entries. It has to be multiplied by each entry's weight first.",
        PARTS + "return g + k * (w != 0)",
        PARTS + "return g + k",
        PARTS + "return g + k * (w != 0) + w",
    ),
    Mistake(
        "slope-for-weight",
        "The penalty term is made from the gradient. It should be made from `theta`.",
        PARTS + "g[1:] += k * g[1:]\nreturn g",
    ),
    Mistake(
        "half-kept",
        "The penalty term is half of what it should be. Differentiating a square brings down a 2, "
        "which cancels the 2 in the cost's divisor.",
        {FACTOR: "lam / (2 * m)"},
    ),
    Mistake(
        "doubled",
        "The penalty term is twice what it should be. The 2 from the square cancels against the 2 "
        "in the cost's divisor.",
        {FACTOR: "2 * lam / m"},
    ),
    Mistake(
        "penalty-not-averaged",
        "The penalty term is not divided by m. Either the division is missing, or the term is "
        "added once for every example.",
        {FACTOR: "lam"},
        PARTS + "return g + lam / 2 * w",
    ),
    Mistake(
        "penalty-averaged-twice",
        "The penalty term is divided by m twice. Is it inside the bracket that averages the data?",
        {FACTOR: "lam / m**2"},
    ),
    Mistake(
        "multiplied-by-m",
        "The penalty term is multiplied by m, where it should be divided.",
        PARTS + "return g + lam * len(X) * w",
        PARTS + "return g + lam / 2 * len(X) * w",
    ),
    Mistake(
        "divided-by-weight",
        "The weight has ended up in the divisor. Check the brackets: only m divides.",
        PARTS + "g[1:] += k / theta[1:]\nreturn g",
    ),
    Mistake(
        "wrong-count",
        "The penalty term's divisor counts parameters or entries. m is the number of examples, "
        "which is the number of rows of `X`.",
        {"m = len(y)": "m = len(theta)"},
        PARTS + "return g + lam / (len(theta) - 1) * w",
        PARTS + "return g + lam / X.size * w",
    ),
    Mistake(
        "lambda-missing",
        "The penalty term is not multiplied by `lam`, so it stays even when `lam` is 0. Use the "
        "argument, and do not set it again inside the function.",
        {FACTOR: "1 / m"},
    ),
    Mistake(
        "floor-division",
        "`//` rounds the penalty's factor down. Use plain division.",
        PARTS + "return g + lam // len(X) * w",
    ),
    Mistake(
        "penalty-missing",
        "This is the gradient without any penalty. Is the penalty term added to what you return?",
        PARTS + "return g",
    ),
    Mistake(
        "penalty-replaces-slope",
        "The penalty term stands in place of the slope from the data. The two should be added.",
        PARTS + "return k * w",
        PARTS + "g[1:] = k * w[1:]\nreturn g",
    ),
    Mistake(
        "penalty-subtracted",
        "The penalty term is subtracted, so descent would push the weights away from 0. The "
        "gradient points uphill, and the penalty rises as a weight grows: the minus sign comes "
        "later, in the update.",
        {"= factor *": "= -factor *"},
    ),
    Mistake(
        "penalty-multiplied",
        "The slopes from the data are multiplied by the penalty term. The two should be added.",
        PARTS + "return g * k * w",
        PARTS + "g[1:] *= k * w[1:]\nreturn g",
    ),
    Mistake(
        "intercept-not-in-score",
        "The slopes from the data are worked out with theta[0] at 0. They need the whole of "
        "`theta`, as it was given; only the penalty leaves out the intercept.",
        {SLOPES: "gradient(np.r_[0, theta[1:]], X, y)"},
    ),
    Mistake(
        "slopes-not-averaged",
        "The slopes from the data are added up over the examples, and not averaged. Your "
        "`gradient` gives their mean.",
        {SLOPES: SLOPES + " * len(y)"},
    ),
    Mistake(
        "slopes-averaged-twice",
        "The slopes from the data are divided by m again. `gradient` has done that already.",
        {SLOPES: SLOPES + " / len(y)"},
    ),
    Mistake(
        "slopes-wrong-sign",
        "The slopes from the data have the opposite sign. The error is probability minus label, as "
        "in your `gradient`.",
        {SLOPES: "-" + SLOPES},
    ),
    Mistake(
        "sigmoid-missing",
        "The slopes from the data use raw scores, with no sigmoid. Call the `gradient` that you "
        "have already checked.",
        {SLOPES: "X.T @ (X @ theta - y) / len(y)"},
    ),
    Mistake(
        "cost-for-gradient",
        "The penalty term is added to the cost. It should be added to the cost's gradient.",
        PARTS + "return cost(theta, X, y) + k * w",
    ),
    Mistake(
        "column-against-flat",
        "A column is added to a flat vector, and they broadcast to a whole matrix. Keep both flat.",
        PARTS + "return g + k * w[:, None]",
        PARTS + "return g[:, None] + k * w",
    ),
    Mistake(
        "same-weight-for-all",
        "Every entry gets the penalty term of the same weight. Entry j needs theta[j]. Check the "
        "colon in your slice, or the index in your loop.",
        PARTS + "g[1:] += k * theta[1]\nreturn g",
        PARTS + "g[1:] += k * theta[0]\nreturn g",
    ),
)

EXERCISE = Exercise(
    regularized_gradient,
    points=3,
    hints=(
        "The slope of a sum is the sum of the slopes, and you wrote the first one in lesson 4.",
        "The penalty's slopes form a vector as long as theta, with 0 in entry 0. Arithmetic on "
        "theta makes a new array, which you may change. `b = theta` does not.",
        "Multiply theta by lam, and divide by the number of examples. Set entry 0 of that new "
        "array to 0. Add it to your `gradient` of the unchanged theta.",
    ),
    cases=cases,
    mistakes=MISTAKES,
    anatomy=ANATOMY,
    rows=("X", "y"),
    adds_penalty=True,
)
