from collections.abc import Iterator
from typing import Any

import numpy as np

from logreg_ref.exercises import (
    Case,
    Exercise,
    Mistake,
    Rng,
    Trial,
    given,
    libraries,
)
from logreg_ref.exercises.sampling import numbers, positive
from logreg_ref.exercises.valleys import funnel, tilted, valley
from logreg_ref.optimize.basic import fminunc


def cases(rng: Rng) -> Iterator[Case]:
    def short(slopes: list[float], max_iter: int, tol: float, steepest: float) -> dict[str, Any]:
        """A start with just these slopes, to try the stopping test."""
        n = len(slopes)
        theta0, bends = numbers(rng, n), tilted(rng, n, 0.6, steepest)
        bottom = theta0 - np.linalg.solve(bends, slopes)
        f = given(valley, bottom=bottom, bends=bends, floor=positive(rng, 1, 3))
        return {"f": f, "theta0": theta0, "max_iter": max_iter, "tol": tol}

    a, b = positive(rng, 2, 4), positive(rng, 5, 8)
    yield Case(short([-a, 0, -b], 1, 1e-6, 400))
    # Their sum is within tol. Were it exactly 0, rounding would steer some wrong answers.
    yield Case(short([b, -b, 0, a, 0.02 - a], 3, 0.03, 30))
    # With no small entry, so that stopping on one differs from never starting.
    yield Case(short([a, -b], 1, 1e-6, 30))
    # A gradient just beyond tol, before the step and after it.
    while True:
        args = short([0.02, 0.015, 0.01, 0.2], 1, 0.1, 30)
        f = args["f"].function
        if 0.12 < np.abs(f(fminunc(f, args["theta0"], 1)[0])[1]).max() < 1:
            break
    yield Case(args)
    yield Case(short([0.2, -0.1, 0.15], 40, 0.5, 1.6), notes={"evaluations": 15})
    yield Case(short([-a, 0], 0, 1e-6, 5), edge="a `max_iter` of 0")

    # Gradient descent needs thousands of steps for these.
    f = given(valley, bottom=numbers(rng, 4), bends=tilted(rng, 4, 0.002, 20, decimals=5))
    args = {"f": f, "theta0": numbers(rng, 4, 3, 9), "max_iter": 150, "tol": 1e-8}
    yield Case(args, notes={"evaluations": 600}, repeatable=False)
    f = given(funnel, bottom=numbers(rng, 3), bends=tilted(rng, 3, 0.05, 300, decimals=4))
    args = {"f": f, "theta0": numbers(rng, 3, 3, 9), "max_iter": 150, "tol": 1e-6}
    yield Case(args, notes={"evaluations": 600}, repeatable=False)
    # Here an H that never learns the scale pays for it in every line search.
    f = given(valley, bottom=numbers(rng, 5), bends=tilted(rng, 5, 1e5, 1e7, decimals=0))
    args = {"f": f, "theta0": numbers(rng, 5, 3, 9), "max_iter": 80, "tol": 1e-3}
    yield Case(args, notes={"evaluations": 400}, repeatable=False)

    # In a round bowl, the first step lands on the bottom.
    f = given(valley, bottom=numbers(rng, 2), bends=np.eye(2), floor=positive(rng, 1, 3))
    args = {"f": f, "theta0": numbers(rng, 2, 3, 9), "max_iter": 1, "tol": 1e-6}
    yield Case(args, "success on the last allowed step", since=2)
    for max_iter in (0, 9):
        args = short([0.09, -0.08, 0.09], max_iter, 0.1, 5)
        yield Case(args, "a start where every slope is just within `tol`", since=2)
    f = given(valley, bottom=numbers(rng, 2), bends=tilted(rng, 2, 1, 9) * 1e-5)
    args = {"f": f, "theta0": numbers(rng, 2, 3, 9), "max_iter": 80, "tol": 1e-11}
    yield Case(args, "tiny costs and a tiny `tol`", {"evaluations": 400}, False, since=2)


def cost_belongs_to_theta(trial: Trial) -> str | None:
    theta, cost, _ = trial.got
    there = trial.args["f"](theta)[0]
    if abs(cost - there) <= 1e-9 * (1 + abs(there)):
        return None
    return f"It returns a cost of {cost:.7g}, but the cost at the theta it returns is {there:.7g}."


def goes_downhill(trial: Trial) -> str | None:
    f, theta0 = trial.args["f"], trial.args["theta0"]
    (start, slopes), end = f(theta0), f(trial.got[0])[0]
    if not trial.args["max_iter"]:
        return None if np.array_equal(trial.got[0], theta0) else "It moves, with no step allowed."
    if end > start + 1e-9:
        return f"The cost rises, from {start:.6g} to {end:.6g}."
    if end > start - 1e-9 and np.abs(slopes).max() > trial.args["tol"]:
        return f"The cost stays at {start:.6g}, although `theta0` is not the minimum."
    return None


def info_is_honest(trial: Trial) -> str | None:
    theta, _, info = trial.got
    steepest, tol = np.abs(trial.args["f"](theta)[1]).max(), trial.args["tol"]
    if info not in (0, 1):
        return f"Its info is {info:g}, and should be 0 or 1."
    # The first edition let success on the very last step be reported either way.
    strict = info or "evaluations" in trial.case.notes or trial.case.since > 1
    if info == (steepest <= tol) or not strict:
        return None
    claim, side = ("1, for converged", "beyond") if info else ("0, for not converged", "within")
    return (
        f"Its info is {claim}, but the largest entry of the gradient there has size "
        f"{steepest:.3g}, which is {side} `tol`."
    )


def stays_when_flat(trial: Trial) -> str | None:
    theta0 = trial.args["theta0"]
    flat = np.abs(trial.args["f"](theta0)[1]).max() <= trial.args["tol"]
    if trial.case.since > 1 and flat and not np.array_equal(trial.got[0], theta0):
        return "It moves, although every entry of the gradient at `theta0` is within `tol`."
    return None


def keeps_to_max_iter(trial: Trial) -> str | None:
    theta, steps = trial.got[0], trial.args["max_iter"]
    # Only a method that knew the curvature beforehand could be exact so soon.
    if steps >= len(theta) - 1 or np.abs(trial.args["f"](theta)[1]).max() > 1e-5:
        return None
    return f"It runs all the way to the minimum, although `max_iter` is {steps}."


def reaches_the_minimum(trial: Trial) -> str | None:
    allowed = trial.case.notes.get("evaluations")
    if not allowed:
        return None
    if not trial.got[2]:
        return (
            f"It does not converge in {trial.args['max_iter']} steps, far more than BFGS needs "
            f"here. The cost ends at {trial.got[1]:.3g}, and could be {trial.expected[1]:.3f}."
        )
    if trial.seen.calls > allowed:
        return (
            f"It converges, but calls `f` {trial.seen.calls} times. The limit here is {allowed}, "
            "which is well above what BFGS needs."
        )
    return None


ANATOMY = """
    def flat(grad):
        return np.max(np.abs(grad)) <= tol
    theta = theta0
    value, grad = f(theta)
    H = np.eye(len(theta))
    for k in range(max_iter):
        if flat(grad):
            break
        direction = -H @ grad
        length = line_search(f, theta, direction)
        step = length * direction
        theta = theta + step
        value, new_grad = f(theta)
        change = new_grad - grad
        H = bfgs_update(H, step, change)
        grad = new_grad
    info = int(flat(grad))
    return theta, value, info
"""
UPDATE = "    H = bfgs_update(H, step, change)\n"
MOVE = "    theta = theta + step\n"
EVALUATE = "    value, new_grad = f(theta)\n"
TEST = "np.max(np.abs(grad))"


def stopping_on(*sizes: str) -> list[dict[str, str]]:
    """Each wrong test, both with info worked out at the end and with a return from the loop."""
    early = {"break": "return theta, value, 1", "int(flat(grad))": "0"}
    return [{TEST: size} | ending for size in sizes for ending in ({}, early)]


MISTAKES = (
    Mistake(
        "h-never-learns",
        "Every step goes straight downhill, so this is gradient descent: H has no effect. Is the "
        "result of `bfgs_update` stored, is H made only once, and does the direction use it? If "
        "so, check the step and the change. Each is new minus old, and if one is 0 or has the "
        "wrong sign, the update is skipped.",
        {UPDATE: ""},
    ),
    Mistake(
        "h-forgets",
        "H learns from the latest step only. Each update should start from the H before it, and "
        "not from the identity.",
        {"bfgs_update(H,": "bfgs_update(np.eye(len(H)),"},
    ),
    Mistake(
        "goes-uphill",
        "The steps go uphill. The direction gets one minus sign, when it is made from the "
        "gradient; after that, the step is added to theta.",
        {"theta + step": "theta - step"},
        {"theta + step": "theta - step", "(H, step,": "(H, -step,"},
        {"length * direction": "length * grad"},
    ),
    Mistake(
        "theta-stands-still",
        "The loop runs, but theta stays at `theta0`. If the direction lacks its minus sign, it "
        "points uphill, and the line search finds no length. Otherwise, check that H starts as "
        "the identity, and that the new theta is stored.",
        {"-H @": "H @"},
        {"np.eye(len(theta))": "np.zeros((len(theta), len(theta)))"},
        {MOVE + EVALUATE: "    value, new_grad = f(theta + step)\n"},
    ),
    Mistake(
        "direction-is-a-matrix",
        "The direction has come out as a matrix, which breaks the line search. `*` multiplies H "
        "and the gradient entry by entry; the matrix product is `@`.",
        {"-H @ grad": "-H * grad"},
    ),
    Mistake(
        "no-line-search",
        "The step has a fixed length, so it can overshoot or crawl. The length has to come from "
        "`line_search`, and to multiply the direction.",
        {"line_search(f, theta, direction)": ("1", "0.1", "0.01")},
        {"theta + step": "theta + direction"},
    ),
    Mistake(
        "length-added-to-theta",
        "The result of `line_search` is added to theta as if it were the step. It is one number: "
        "how much of the direction to take.",
        {"theta + step": "theta + length"},
    ),
    Mistake(
        "search-from-the-start",
        "The line search starts from `theta0` every time. It should start from the current theta.",
        {"line_search(f, theta,": "line_search(f, theta0,"},
    ),
    Mistake(
        "search-along-another-direction",
        "The length is found for one direction, and then used along another. The line search and "
        "the step both need the direction that comes from H.",
        {"(f, theta, direction)": "(f, theta, -grad)"},
        {"length * direction": "length * -grad"},
    ),
    Mistake(
        "step-from-the-start",
        "Every step is added to `theta0`. It should be added to the current theta.",
        {"theta = theta +": "theta = theta0 +"},
    ),
    Mistake(
        "direction-for-step",
        "H learns from the whole direction, but theta moved only a part of it. The update needs "
        "the step that was really taken.",
        {"(H, step,": "(H, direction,"},
    ),
    Mistake(
        "theta-for-step",
        "The update is given theta itself, or its distance from the start. It needs the latest "
        "step alone.",
        {"(H, step,": ("(H, theta,", "(H, theta - theta0,")},
    ),
    Mistake(
        "update-arguments-swapped",
        "`bfgs_update` gets the change where it expects the step. Check the order in its `def`.",
        {"(H, step, change)": "(H, change, step)"},
    ),
    Mistake(
        "gradient-for-change",
        "The update is not given the change in the gradient, which is the new gradient minus the "
        "one from before the step.",
        {"new_grad - grad": ("new_grad", "-grad")},
    ),
    Mistake(
        "gradient-never-renewed",
        "Every direction is made from the first gradient. At the end of each pass, the new "
        "gradient has to become the current one.",
        {"    grad = new_grad\n": ""},
    ),
    Mistake(
        "evaluated-before-the-move",
        "`f` is called at the old theta, before the step is added, so its results are one step "
        "out of date.",
        {MOVE + EVALUATE: EVALUATE + MOVE},
    ),
    Mistake(
        "evaluated-at-the-start",
        "Inside the loop, `f` is called at `theta0`, or its new results are not kept, so the cost "
        "and the gradient never change. Call it at the current theta.",
        {EVALUATE: "    value, new_grad = f(theta0)\n"},
    ),
    Mistake(
        "h-starts-as-ones",
        "H starts with 1 in every entry, so it can only ever move all the parameters together. "
        "The identity has ones on its diagonal alone.",
        {"np.eye(len(theta))": "np.ones((len(theta), len(theta)))"},
    ),
    Mistake(
        "h-inverted",
        "H is inverted, or used to solve an equation. It already stands for the inverse of the "
        "curvature, so it simply multiplies the gradient.",
        {"-H @ grad": "-np.linalg.solve(H, grad)"},
    ),
    Mistake(
        "theta0-ignored",
        "The search starts from zeros. It should start from `theta0`.",
        {"theta = theta0\n": "theta = np.zeros(len(theta0))\n"},
    ),
    Mistake(
        "theta0-returned",
        "The cost has fallen, but the theta returned is still the starting one.",
        {"return theta,": "return theta0,"},
    ),
    Mistake(
        "stale-cost",
        "The cost returned is an earlier one: from the start, or from before the last step. Each "
        "time that theta moves, keep the cost at the new point too.",
        {"value, new_grad": "_, new_grad"},
        {MOVE: "    value = f(theta)[0]\n" + MOVE, "value, new_grad": "_, new_grad"},
    ),
    Mistake(
        "gradient-or-pair-for-cost",
        "The second result should be the cost alone. `f` returns the cost first, and the gradient "
        "second.",
        {"theta, value, info": ("theta, grad, info", "theta, f(theta), info")},
    ),
    Mistake(
        "only-one-step",
        "It stops after one step. Is the final `return` inside the loop, or a `break` outside its "
        "`if`?",
        {"range(max_iter)": ("range(min(1, max_iter))", "range(1)")},
    ),
    Mistake(
        "one-step-too-few",
        "It takes one step fewer than `max_iter` allows. `range` stops before its end, so it has "
        "to start from 0.",
        {"range(max_iter)": "range(1, max_iter)"},
    ),
    Mistake(
        "one-step-too-many",
        "It takes one step more than `max_iter` allows. Check where your count starts and stops.",
        {"range(max_iter)": "range(max_iter + 1)"},
    ),
    Mistake(
        "max-iter-ignored",
        "The loop does not end after `max_iter` steps. Use that argument as its limit, and if "
        "you count the steps yourself, check that the count goes up.",
        {"range(max_iter)": "range(60)"},
    ),
    Mistake(
        "does-not-stop-at-tol",
        "It goes on stepping after the gradient is within `tol`. Either nothing leaves the loop "
        "early, or the stopping test uses a fixed number in place of the argument `tol`.",
        {"    if flat(grad):\n        break\n": ""},
        {"<= tol": ("<= 1e-6", "<= 1e-5", "<= 1e-4")},
    ),
    Mistake(
        "test-ignores-negative-slopes",
        "A steep negative slope counts as small. Take the absolute value of every entry first, "
        "and only then look for the largest.",
        *stopping_on("np.max(grad)", "abs(np.max(grad))"),
    ),
    Mistake(
        "test-passes-on-one-entry",
        "It stops as soon as one entry of the gradient is small. All of them have to be.",
        *stopping_on("np.min(np.abs(grad))"),
    ),
    Mistake(
        "test-blends-the-entries",
        "The stopping test looks at a sum, a mean or the squares of the gradient's entries, which "
        "can be within `tol` while an entry is not. Test the entry that is largest in size.",
        *stopping_on(
            "np.mean(np.abs(grad))", "abs(np.sum(grad))", "abs(np.mean(grad))", "np.sum(grad)"
        ),
    ),
    Mistake(
        "test-on-the-cost",
        "The stopping test looks at the cost, which need not be near 0 at a minimum. It is the "
        "gradient that vanishes there.",
        {TEST: "abs(value)"},
    ),
    Mistake(
        "info-always-one",
        "info is 1 even when the steps ran out. Reaching the end of the loop is not converging.",
        {"int(flat(grad))": "1"},
    ),
    Mistake(
        "info-always-zero",
        "info is not 1 when the gradient is within `tol`. It is a flag, and not a count of steps: "
        "where is it meant to become 1?",
        {"int(flat(grad))": "0"},
    ),
    Mistake(
        "info-reversed",
        "info is the wrong way round. As in Octave, 1 means converged and 0 means not; SciPy's "
        "`status` has it the other way.",
        {"int(flat(grad))": "int(not flat(grad))"},
    ),
    Mistake(
        "last-step-not-tested",
        "info stays 0 when the steps run out, even if the gradient is within `tol` by then. Test "
        "the gradient once more after the loop: the last step may be the one that succeeds.",
        {"break": "return theta, value, 1", "int(flat(grad))": "0"},
    ),
    Mistake(
        "test-on-the-length",
        "The stopping test looks at the gradient's length, or at the sum of its sizes, which can "
        "be beyond `tol` while every entry is within it. Test the entry that is largest in size.",
        *stopping_on("np.linalg.norm(grad)"),
    ),
)


def stops_at_once(trial: Trial) -> str | None:
    if any(t.seen.calls > 3 or not t.was_tried for t in trial.others if not t.case.repeatable):
        return None
    return (
        "It returns before it has searched at all. Is the stopping test the wrong way round, so "
        "that the loop ends at once?"
    )


def info_is_not_a_flag(trial: Trial) -> str | None:
    if trial.got[2] in (0, 1):
        return None
    return "info is a flag, and not a count or an error code: 1 for converged, and 0 otherwise."


def cost_from_another_point(trial: Trial) -> str | None:
    if np.isclose(trial.got[1], trial.args["f"](trial.got[0])[0]):
        return None
    return (
        "The theta and the cost that it returns are out of step. Check that both are brought up "
        "to date in every pass, and look at each `return`."
    )


def step_not_the_one_searched(trial: Trial) -> str | None:
    f = trial.args["f"]
    if f(trial.got[0])[0] <= f(trial.args["theta0"])[0] + 1e-9:
        return None
    return (
        "A step that has passed the line search lowers the cost, so theta moves by some other "
        "step. It should move by the length times the very direction that was searched."
    )


def stops_on_something_else(trial: Trial) -> str | None:
    theta, _, info = trial.got
    if info != 1 or np.abs(trial.args["f"](theta)[1]).max() <= trial.args["tol"]:
        return None
    return (
        "It reports success too soon. info may be 1 only if every entry of the gradient, at the "
        "theta returned, is within `tol` of 0. A small step, or a small fall in the cost, is not "
        "enough: both also happen far from the minimum."
    )


EXERCISE = Exercise(
    fminunc,
    points=5,
    hints=(
        "Four things live from one pass of the loop to the next: theta, its cost, its gradient, "
        "and H. Set all four up before the loop, and bring all four up to date inside it.",
        "The update needs the new gradient and the old one together, so give the new one a name "
        "of its own until H is done. The step is the length times the direction. To see what goes "
        "wrong, print the cost and the length in every pass: the length should soon be 1.",
        "Call f at theta0, and start H as the identity. Up to max_iter times: leave the loop if "
        "the gradient is small enough; make the direction; get a length from `line_search`; add "
        "the step to theta; call f there; replace H by what `bfgs_update` returns; keep the new "
        "gradient. Return theta, its cost, and 1 or 0 for whether that last gradient is "
        "small enough.",
    ),
    cases=cases,
    mistakes=MISTAKES,
    anatomy=ANATOMY,
    parts=("theta", "cost", "info"),
    requirements=(
        cost_belongs_to_theta,
        goes_downhill,
        info_is_honest,
        stays_when_flat,
        keeps_to_max_iter,
        reaches_the_minimum,
    ),
    patterns=(
        stops_at_once,
        info_is_not_a_flag,
        step_not_the_one_searched,
        cost_from_another_point,
        stops_on_something_else,
    ),
    shortcuts=libraries.OPTIMISERS,
)
