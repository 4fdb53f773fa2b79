"""A failing check ends early, and a slow right answer still gets its time."""

from dataclasses import replace

import numpy as np
import pytest

from logreg_lab import catalogue, diagnose
from logreg_lab.checker import Case
from logreg_lab.checker.judge import judge
from logreg_lab.checker.observations import NOT_TRIED
from logreg_lab.checker.observe import limits, observe, running, stalls
from logreg_lab.checker.trials import fails_already
from logreg_ref.exercises import exercise
from tests.kit.checker.cells import notebook_of, solved_with

HEADER = """
import itertools, time
def busy(seconds):
    end = time.thread_time() + seconds
    for _ in range(10**6):
        if time.thread_time() > end: return
def f(z):
    k = n = 0
    """


@pytest.fixture
def _hurried(monkeypatch):
    """Only a loop's own limit is short, so it is that which stops anything."""
    monkeypatch.setattr(limits, "_TICK_SECONDS", 0.005)
    monkeypatch.setattr(limits, "CPU_SECONDS", 30)
    monkeypatch.setattr(stalls, "MAX_SHARE", 0.1)


def failures(body, values=(1,)):
    seen = observe(notebook_of(HEADER + body)["f"], [Case({"z": np.ones(2) * v}) for v in values])
    return [one.failure and one.failure.kind for one in seen]


@pytest.mark.usefixtures("_hurried")
@pytest.mark.parametrize(
    "loop",
    [
        "while k < 5:",
        "while n >= 0:",
        "while n < 5 or z.sum() > 0:",
        "while n < 10**12:",
        "while (k := k + 1) > 0:",
        "for _ in range(int(1e9)):",
        "for _ in itertools.count():",
    ],
)
@pytest.mark.parametrize("inner", ["pass", "while k < 3: k += 1"])
def test_a_loop_with_no_end_in_sight_is_stopped(loop, inner):
    turn = ["n += 1", "z = z * 1.0001", inner, "busy(0.001)", "if str(n) == '2000': return 1"]
    assert failures("\n        ".join([loop, *turn])) == ["TooSlow"]


@pytest.mark.usefixtures("_hurried")
@pytest.mark.parametrize(
    "body",
    [
        "while n < 30: n += 1; busy(0.01)",
        "while 15 * len(z) != n: n += 1; busy(0.01)",
        "n = 30\n    while n: n -= 1; busy(0.01)",
        "while True:\n        n += 1; busy(0.01)\n        if n >= 30: break",
        "for _ in itertools.count():\n        n += 1; busy(0.01)\n        if n >= 30: break",
        "for _ in range(2): busy(0.15)",
        "for _ in range(15):\n        gap = 1.0\n        while gap > 0.3: gap /= 2; busy(0.01)",
    ],
)
def test_a_slow_loop_that_is_on_its_way_may_finish(body):
    assert failures(body) == [None]


@pytest.mark.usefixtures("_hurried")
def test_an_answer_that_is_slow_on_an_easy_case_gets_longer_for_a_hard_one():
    body = "while z[0] > 0.5: z = z - 1; busy(0.01)"
    assert failures(body, [4, 30]) == [None, None]
    assert failures(body, [30]) == ["TooSlow"]


@pytest.mark.usefixtures("_hurried")
def test_looking_at_a_loop_calls_nothing_of_the_learners():
    body = "left = list(range(5))\n    while left.pop() > 0: n += 1; busy(0.01)\n    assert n == 4"
    assert failures(body) == [None]


@pytest.mark.parametrize(("result", "passes"), [("1 / (1 + np.exp(-z))", True), ("2 * z", False)])
def test_a_slow_answer_is_run_only_until_it_fails(result, passes, monkeypatch):
    monkeypatch.setattr(running, "SLOW_SECONDS", 0)
    notebook = solved_with(
        f"log = set()\ndef sigmoid(z):\n    log.add(repr(z))\n    return {result}"
    )
    assert diagnose("sigmoid", notebook["sigmoid"]).passed == passes
    assert (len(notebook["log"]) >= len(catalogue.spec("sigmoid").cases)) == passes


# These are true of a single call, and give way to a wider finding when there is one.
OF_ONE_CALL = {"unused-argument", "change-does-not-give-step", "large-scores-only"}


@pytest.mark.parametrize("name", catalogue.exercises())
def test_stopping_early_brings_no_cause_that_all_the_cases_would_not(name):
    record, spec = exercise(name), replace(catalogue.spec(name), fingerprints={})
    for mistake in record.mistakes:
        seen = observe(record.function_with(record.wrong_bodies(mistake)[0]), spec.cases)
        count = next((n for n in range(len(seen)) if fails_already(spec, seen[:n])), len(seen))
        early = judge(catalogue.spec(name), seen[:count] + [NOT_TRIED] * (len(seen) - count))
        true = {mistake.name, *judge(spec, seen).mistakes, *OF_ONE_CALL}
        assert not early.passed and true.issuperset(early.mistakes), mistake.name
