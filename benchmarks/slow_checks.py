"""How long a check takes to refuse answers that never end, or that are wrong and slow."""

from benchmarks.blind import checked
from logreg_ref.exercises import exercise

DESCENT = """
    theta, costs, i = theta0, [cost(theta0, X, y)], 0
    while {}:
        theta = theta - alpha * gradient(theta, X, y)
        costs = [cost(theta, X, y)]
        {}
    return theta, np.array(costs)
"""
BFGS = """
    theta, H, steps = theta0, np.eye(len(theta0)), 0
    value, grad = f(theta)
    while {}:
        direction = -H @ grad
        step = line_search(f, theta, direction) * direction
        theta = theta + step
        value, new_grad = f(theta)
        H = bfgs_update(H, step, new_grad - grad)
        grad, steps = new_grad, steps + 1
    return theta, value, int(np.abs(grad).max() <= tol)
"""
CLASSIFIERS = """
    rows = []
    for label in classes:
        targets, theta = binary_labels(y, label), np.zeros(X.shape[1])
        {}
        rows.append(theta)
    return np.array(rows)
"""
ANSWERS = {
    "`while True: pass`": ("sigmoid", "while True: pass"),
    "The counter stands still": ("gradient_descent", DESCENT.format("i < iterations", "i + 1")),
    "It counts down": ("gradient_descent", DESCENT.format("i < iterations", "i -= 1")),
    "It waits for a cost of 0": ("gradient_descent", DESCENT.format("costs[0] > 0", "i += 1")),
    "No limit on the steps": ("fminunc", BFGS.format("np.abs(grad).max() > tol")),
    "`or` for `and`": ("fminunc", BFGS.format("steps < max_iter or value > tol")),
    "The length swings to and fro": (
        "line_search",
        """
        length = 1.0
        while f(theta + length * direction)[0] > f(theta)[0]:
            length = 3 - length
        return length
        """,
    ),
    "The objective ignores its argument": (
        "one_vs_all",
        CLASSIFIERS.format(
            "theta = fminunc(lambda t: cost_function(theta, X, targets, lam), theta)[0]"
        ),
    ),
    "Descent that never settles": (
        "one_vs_all",
        CLASSIFIERS.format(
            "while abs(g := cost_function(theta, X, targets, lam)[1]).max() > 0.01: theta -= 19 * g"
        ),
    ),
    "Long descent, with no penalty": (
        "one_vs_all",
        CLASSIFIERS.format("for _ in range(50_000): theta -= gradient(theta, X, targets)"),
    ),
    "A loop of a billion turns": ("sigmoid", "for _ in range(10**9): z = -z\nreturn z"),
}


def main():
    print("| Answer | Exercise | Processor time, s | Cause |\n| --- | --- | ---: | --- |")
    for title, (name, body) in ANSWERS.items():
        verdict, seconds = checked({"exercise": name, "source": exercise(name).source_with(body)})
        cause = "It passes" if verdict.passed else verdict.mistake or ""
        print(f"| {title} | `{name}` | {seconds:.1f} | {cause} |")


if __name__ == "__main__":
    main()
