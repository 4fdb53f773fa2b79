from collections.abc import Iterator
from typing import Any

import numpy as np

from logreg_ref.arrays import Matrix, Vector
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
from logreg_ref.exercises.valleys import tilted, valley
from logreg_ref.optimize.basic import line_search

DEFAULT_C = 1e-4


def fenced_valley(
    theta: Vector, bottom: Vector, bends: Matrix, start: Vector, reach: float
) -> tuple[float, Vector]:
    slopes = bends @ (theta - bottom)
    inside = np.abs(theta - start).max() <= reach
    return (theta - bottom) @ slopes / 2 if inside else np.nan, slopes


def _search(rng: Rng, n: int, c: float, longest: float) -> tuple[dict[str, Any], dict[str, Any]]:
    """A valley, and a search across it in which lengths up to `longest` pass the test."""
    steepness = rng.choice([1, 3, 10])
    while True:
        shape: dict[str, Any] = {
            "bottom": numbers(rng, n),
            "bends": steepness * tilted(rng, n, 0.5, 4),
        }
        theta, heading = numbers(rng, n, high=3), numbers(rng, n)
        slope = valley(theta, **shape)[1] @ heading
        stretch = -2 * (1 - c) * slope / (heading @ shape["bends"] @ heading) / longest
        if abs(slope) > 1:
            direction = np.array([float(f"{entry:.4g}") for entry in stretch * heading])
            return shape, {"theta": theta, "direction": direction}


def cases(rng: Rng) -> Iterator[Case]:
    def case(n: int, c: float, halvings: int, spare: float, edge: str = "") -> Case:
        shape, args = _search(rng, n, c, spare / 2**halvings)
        f = given(valley, **shape, floor=float(numbers(rng, low=2, high=30)))
        return Case({"f": f, **args} | ({} if c == DEFAULT_C else {"c": c}), edge)

    # The result is only ever a power of 2, so it takes many searches to tell mistakes apart.
    # A length that barely passes, or barely fails, shows a limit that is slightly off.
    for n, halvings, spare in [(1, 2, 1.5), (2, 0, 5), (2, 1, 1.04), (3, 3, 1.96)]:
        yield case(n, positive(rng, 0.2, 0.45), halvings, spare)
    for n, halvings, spare in [(3, 0, 1.1), (2, 2, 1.9), (4, 5, 1.04), (3, 1, 1.5)]:
        yield case(n, positive(rng, 0.55, 0.9), halvings, spare)
    for n, halvings, spare in [(2, 0, 1.02), (3, 3, 1.2), (2, 7, 1.96)]:
        yield case(n, DEFAULT_C, halvings, spare)
    # These answers differ from seed to seed, so remembering the visible ones earns nothing.
    for halvings in rng.permutation(9)[:4].tolist():
        yield case(2, positive(rng, 0.05, 0.5), halvings, positive(rng, 1.1, 1.9))
    # On a hill the cost falls faster than promised. This parts the mistakes that pass nothing else.
    for stretch in (0.5, 3.5):
        top, offset = numbers(rng, 2), numbers(rng, 2)
        f = given(valley, bottom=top, bends=-tilted(rng, 2, 0.5, 2))
        yield Case({"f": f, "theta": top + offset, "direction": stretch * offset, "c": 0.3})
    yield case(2, 0.1, 49, 1.5, "a search that succeeds on the 50th try")
    yield case(2, 0.1, 50, 1.5, "a search in which all 50 tries fail")
    shape, args = _search(rng, 2, 0.1, 1.5)
    reach = float(np.abs(args["direction"]).max()) * 0.3
    f = given(fenced_valley, **shape, start=args["theta"], reach=reach)
    yield Case({"f": f, **args, "c": 0.1}, "a cost that is NaN at the first lengths")

    # Halves and quarters do not round, so at the length that reaches the bottom both sides agree.
    theta, stretch = rng.integers(1, 8, 2) / 4, 2.0 ** rng.integers(1, 5)
    f = given(valley, bottom=np.zeros(2), bends=2 * np.eye(2))
    tie = {"f": f, "theta": theta, "direction": -stretch * theta, "c": 0.5}
    yield Case(tie, "a cost that is exactly on the limit", since=2)
    yield Case(tie | {"direction": 1e6 * theta}, "a direction that points uphill", since=2)
    for scale, size in ((1e-14, "tiny"), (1e14, "huge")):
        shape, args = _search(rng, 2, 0.3, 1.5 / 8)
        f = given(valley, bottom=shape["bottom"], bends=scale * shape["bends"])
        yield Case({"f": f, **args, "c": 0.3}, f"{size} costs", since=2)


def is_the_first_to_pass(trial: Trial) -> str | None:
    # The usual tolerance would take every tiny length for 0.
    got, expected = float(trial.got), float(trial.expected)
    if abs(got - expected) <= 1e-9 * expected:
        return None
    if not expected:
        return f"It returns {got:.6g}, but none of the 50 lengths passes the test."
    return f"It returns {got:.6g}, but the first length to pass the test is {expected:.6g}."


ANATOMY = """
    value, grad = f(theta)
    slope = grad @ direction
    length = 1.0
    for attempt in range(50):
        point = theta + length * direction
        new_value, new_grad = f(point)
        limit = value + c * length * slope
        if new_value <= limit:
            return length
        length = length / 2
    return 0.0
"""
HALVE = "    length = length / 2\n"

MISTAKES = (
    Mistake(
        "any-decrease-accepted",
        "Any length that lowers the cost at all is accepted. The test asks for more: a share `c` "
        "of the fall that the slope promises. Is that term there, with the slope in it, and does "
        "it use the argument `c` and not a fixed small number?",
        {" + c * length * slope": ""},
        {"c * length * slope": "c * length"},
    ),
    Mistake(
        "limit-above-the-start",
        "The limit lies above the starting cost, so a step that raises the cost can pass. The "
        "slope is already negative: it needs no minus sign, absolute value or square of its own.",
        {"value + c": "value - c"},
        {"grad @ direction": ("grad @ grad", "direction @ direction")},
    ),
    Mistake(
        "length-missing-from-limit",
        "The fall that is asked for stays the same as the step shrinks, so short steps cannot "
        "pass. The promised fall is in proportion to the length: work it out anew for each try.",
        {"c * length * slope": "c * slope"},
    ),
    Mistake(
        "length-twice-in-limit",
        "The length comes into the limit twice, so short steps pass too easily. Is it also "
        "inside your slope?",
        {"c * length * slope": "c * length**2 * slope"},
    ),
    Mistake(
        "c-missing",
        "No length of any useful size passes, because the whole promised fall is asked for. "
        "A cost that curves upwards never delivers that. The promise is multiplied by `c`.",
        {"c * length * slope": "length * slope"},
    ),
    Mistake(
        "c-fixed",
        "The share of the promised fall is a fixed number. Use the argument `c`.",
        {"+ c *": ("+ 0.5 *", "+ 0.1 *")},
    ),
    Mistake(
        "slope-missing",
        "The limit does not use the slope, so it has nothing to do with how fast the cost falls.",
        {"c * length * slope": "-c * length"},
    ),
    Mistake(
        "slope-of-steepest-descent",
        "The slope is right only if the direction is minus the gradient. Here it can be any "
        "direction, so the slope needs both vectors.",
        {"grad @ direction": ("-grad @ grad", "-direction @ direction")},
    ),
    Mistake(
        "slope-not-a-dot-product",
        "The slope is not the dot product of the gradient and the direction. That is the sum of "
        "their products, entry by entry: not a mean, a length or a test of each entry.",
        {"grad @ direction": ("np.mean(grad * direction)", "-np.linalg.norm(grad)")},
        {"grad @ direction": ("np.min(grad * direction)", "np.max(grad * direction)")},
    ),
    Mistake(
        "slope-at-the-trial",
        "The slope in the test comes from the trial point. It should be the slope at `theta`, "
        "worked out once. Does the call in the loop overwrite your gradient?",
        {"length * slope": "length * (new_grad @ direction)"},
    ),
    Mistake(
        "starting-cost-missing",
        "The trial's cost is compared with the promised fall alone. The limit starts from the "
        "cost at `theta`.",
        {"value + c": "c"},
    ),
    Mistake(
        "compared-with-last-trial",
        "Each trial is compared with the trial before it. The starting cost has to stay the cost "
        "at `theta`, so do not overwrite it in the loop.",
        {HALVE: HALVE + "    value = new_value\n"},
    ),
    Mistake(
        "test-reversed",
        "The test is the wrong way round: a length is returned when its cost is too high. Is "
        "your condition the one for stopping, or the one for going on?",
        {"new_value <= limit": "new_value >= limit"},
    ),
    Mistake(
        "steps-backwards",
        "The trials go against the direction, which is uphill. `direction` already points "
        "downhill, so it needs no minus sign, as the gradient did in gradient descent.",
        {"theta + length": "theta - length"},
    ),
    Mistake(
        "steps-along-gradient",
        "The trials follow the gradient, and not `direction`, which may point elsewhere.",
        {"+ length * direction": "- length * grad"},
    ),
    Mistake(
        "trial-never-moves",
        "Every try tests the cost of the full step. Each new length needs a new point, and a new "
        "call of `f` there.",
        {"length * direction": "direction"},
    ),
    Mistake(
        "trials-pile-up",
        "Each trial starts from the last failed one, so the point only gets further away. Every "
        "trial starts from the same `theta`: keep the trial point under another name.",
        {HALVE: HALVE + "    theta = point\n"},
    ),
    Mistake(
        "theta-missing-from-trial",
        "`f` is called on the step alone. The trial point is where that step leads from `theta`.",
        {"theta + length": "length"},
    ),
    Mistake(
        "first-length-not-one",
        "The first length tried is not 1. Check the starting value, and that the halving comes "
        "after the test and not before it.",
        {"length = 1.0": ("length = 0.5", "length = 2.0", "length = 0.1", "length = c")},
    ),
    Mistake(
        "halved-after-passing",
        "The result is half of the length that passed, so it is halved once more after the test.",
        {"return length": "return length / 2"},
    ),
    Mistake(
        "last-failure-returned",
        "The result is twice the length that passed. Either the last failed length is returned, "
        "or the test looks at half the length.",
        {"return length": ("return length * 2", "return min(1, length * 2)")},
    ),
    Mistake(
        "not-halved",
        "The lengths shrink by another rule. Each should be half of the one before: 1, 1/2, 1/4.",
        {"length / 2": ("length / 10", "length / 4", "length * 0.8", "length * 0.9", "length * c")},
        {"length / 2": ("1 / (attempt + 2)", "length / 2 ** (attempt + 1)")},
    ),
    Mistake(
        "only-one-try",
        "If the length 1 fails, the result is 0, with no shorter length tried. Look for a "
        "`return` inside the loop that belongs after it, or for a length that is not really "
        "halved: reset in the loop, doubled, never stored, or rounded to 0 by `//`.",
        {"range(50)": "range(1)"},
    ),
    Mistake(
        "halved-only-once",
        "The length is halved at most once, and returned untested. The test has to be repeated "
        "until it passes: is there a loop, and is the last `return` outside it?",
        {"range(50)": "range(1)", "return 0.0": "return 0.5"},
    ),
    Mistake(
        "nan-accepted",
        "A trial whose cost is NaN is accepted. Every comparison with NaN is false, so asking "
        '"is the cost too high?" lets it through. Ask whether it is low enough.',
        {"new_value <= limit": "not new_value > limit"},
    ),
    Mistake(
        "nan-ends-the-search",
        "The search gives up when a cost is NaN. That only means that this length fails, and a "
        "shorter one may pass.",
        {HALVE: HALVE + "    if np.isnan(new_value):\n        break\n"},
    ),
    Mistake(
        "point-or-step-returned",
        "The result is a vector: the step, or the point that it leads to. Return only the "
        "length, which is one number.",
        {"return length": "return point", "return 0.0": "return theta"},
        {"return length": "return length * direction", "return 0.0": "return 0 * direction"},
    ),
    Mistake(
        "cost-or-count-returned",
        "The result is the cost that passed, or the number of the try. Return the length.",
        {"return length": ("return new_value", "return attempt", "return attempt + 1")},
    ),
    Mistake(
        "limit-itself-fails",
        "A cost that is exactly on the limit fails, and should pass. Near a minimum, rounding "
        "makes the two equal often. Which comparison is also true for equal sides?",
        {"new_value <= limit": "new_value < limit"},
    ),
)


def gives_up_early(trial: Trial) -> str | None:
    if trial.got or not all(t.right_result for t in trial.others if t.expected > 0.1):
        return None
    return (
        "It gives up before its 50th try. Count the passes of your loop, and remove any other "
        "limit on how short a length may be."
    )


def does_not_give_up(trial: Trial) -> str | None:
    if trial.expected or not all(t.right_result for t in trial.others if t.expected > 1e-3):
        return None
    return (
        "After 50 failed tries the result should be exactly 0.0, which means no step. Either the "
        "loop goes on for longer, or it returns the length that it had reached."
    )


def always_full_length(trial: Trial) -> str | None:
    if not all(t.well_formed and t.got == 1 for t in trial.others if not t.case.edge):
        return None
    return (
        "The result is always 1. Either the first try passes whatever its cost, or the length "
        "that is halved is not the one returned. Print both sides of your test: does the trial's "
        "cost overwrite the starting cost?"
    )


def nothing_passes(trial: Trial) -> str | None:
    searches = [t for t in trial.others if 1e-3 < t.expected < 1]
    if not all(t.well_formed and t.got <= 1e-6 for t in searches):
        return None
    return (
        "When the length 1 fails, the result is 0, or next to it. Either the loop goes on after a "
        "length has passed, where it should return, or no useful length passes at all. Print the "
        "length, the trial's cost and the limit for the first few tries. The length should start "
        "at 1 and halve, and the other two should close in on the starting cost."
    )


EXERCISE = Exercise(
    line_search,
    points=3,
    hints=(
        "Some things are worked out once, before the loop, and some anew for each length. Which "
        "are which in the lesson's table?",
        "`f` returns a pair, so unpack it into two names. The starting cost and the slope come "
        "from one call at `theta`; each try needs one more call, and uses only its cost.",
        "Call f at theta, and take the dot product of the gradient with the direction. Start the "
        "length at 1. Up to 50 times: get the cost at theta plus length times direction; if it is "
        "at most Armijo's limit, return the length; if not, halve it. After the loop, return 0.0.",
    ),
    cases=cases,
    mistakes=MISTAKES,
    anatomy=ANATOMY,
    tolerance=1e-4,
    requirements=(is_the_first_to_pass,),
    patterns=(always_full_length, nothing_passes, gives_up_early, does_not_give_up),
    shortcuts=libraries.OPTIMISERS,
)
