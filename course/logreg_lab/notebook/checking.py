"""`check` and `diagnose`."""

import inspect
import os
import time
from dataclasses import replace
from functools import partial
from typing import Any

from logreg_lab import catalogue, display
from logreg_lab.checker import Failure, Observation, Verdict
from logreg_lab.checker.judge import judge
from logreg_lab.checker.observe import observe, syntax
from logreg_lab.checker.observe.copies import Copy
from logreg_lab.checker.observe.search import Search
from logreg_lab.checker.observe.speed import loop_note
from logreg_lab.checker.observe.tracing import trace
from logreg_lab.checker.trials import fails_already, trials_of
from logreg_lab.notebook import definitions
from logreg_lab.notebook.arrays import giving_arrays
from logreg_lab.notebook.scrolling import coming_into_view


class CheckFailed(AssertionError):
    """Stops "Run All" at the exercise that needs work, and tells nbgrader that it failed."""

    def __init__(self, message: str, summary: str) -> None:
        super().__init__(message)
        self._summary = summary

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback. `nbgrader validate` shows nothing else.
        validating = os.environ.get("NBGRADER_EXECUTION") == "validate"
        return [str(self) if validating else self._summary]


def _observed(name: str, function: Any) -> list[Observation]:
    spec = catalogue.spec(name)
    return observe(function, spec.cases, partial(fails_already, spec))


def _pointed(name: str, function: Any, seen: list[Observation], started: float) -> Verdict:
    """The verdict with the place of the fault, for which the answer is run again."""
    spec, exercises = catalogue.spec(name), catalogue.exercises()
    copy = Copy.of(name, function, exercises)
    trials, search = trials_of(spec, seen), None
    if copy and copy.only_computes() and trials[-1].was_tried and not catalogue.being_autograded():
        search = Search(copy, trials, exercises, started)
    return judge(spec, seen, partial(trace, copy), search)


def _culprit(
    name: str, function: Any, verdict: Verdict, point: bool, started: float
) -> Verdict | None:
    called = syntax.globals_read(function)
    for earlier in catalogue.exercises():
        if earlier == name or earlier not in called or called[earlier] is function:
            continue
        spec, seen = catalogue.spec(earlier), _observed(earlier, called[earlier])
        # A shortcut gives right values, and an edge fault cannot explain an ordinary one.
        if all(t.passed or (t.case.edge and not verdict.edge_only) for t in trials_of(spec, seen)):
            continue
        theirs = _pointed(earlier, called[earlier], seen, started) if point else judge(spec, seen)
        origin = f", from {where}" if (where := catalogue.whereabouts(earlier)) else ""
        return Verdict(
            False,
            f"`{name}` uses `{earlier}`{origin}, and that has to work first. "
            f"Your `{name}` may well be right.\n\n{theirs.message}",
            (f"earlier-function:{earlier}",),
            edge_only=verdict.edge_only,
            line=theirs.line,
        )
    return None


def full_verdict(name: str, function: Any, point: bool = False) -> Verdict:
    """The verdict on this function, or on the earlier one that makes it fail."""
    started = time.thread_time()
    verdict = judge(catalogue.spec(name), seen := _observed(name, function))
    if verdict.passed or not verdict.attempted or not callable(function):
        return verdict
    is_shortcut = "shortcut" in verdict.mistakes
    blamed = None if is_shortcut else _culprit(name, function, verdict, point, started)
    if blamed is not None:
        return blamed
    return _pointed(name, function, seen, started) if point else verdict


def verdict_on_failure(name: str, failure: Failure) -> Verdict:
    """For an answer that could not even be defined."""
    spec = catalogue.spec(name)
    return judge(spec, [Observation(failure=failure)] * len(spec.cases))


def _unreadable(name: str) -> Verdict | None:
    """If the answer's cell last ran with a syntax error, the function is an older one."""
    history = reversed(_notebook().get("_ih", ()))
    cell = next((cell for cell in history if name in definitions.functions_in(cell)), "")
    for statement in definitions.statements(cell):
        if name in statement.binds and isinstance(statement.code, Failure):
            return verdict_on_failure(name, statement.code)
    return None


def diagnose(name: str, function: Any) -> Verdict:
    """Judge `function` as an answer to the exercise `name`. Shows nothing."""
    verdict = full_verdict(name, function, point=True)
    if verdict.passed and (note := loop_note(catalogue.spec(name), function)):
        return replace(verdict, message=f"{verdict.message}\n\n{note}")
    return verdict


def _notebook() -> dict[str, Any]:
    """The globals of the code that called the kit."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("logreg_lab"):
        frame = frame.f_back
    return frame.f_globals if frame else {}


def exercise_name(function: Any) -> str:
    """The exercise that a function answers: its name in the notebook, or else its own name."""
    own, notebook = getattr(function, "__name__", None), _notebook()
    names = [name for name in catalogue.exercises() if notebook.get(name, ...) is function]
    # After `stable_cost = cost`, it is the later exercise that is being tried.
    name = names[-1] if names else own
    if name not in catalogue.exercises():
        raise ValueError(
            "check takes an exercise's function itself, with no brackets or quotes round it, such "
            "as check(sigmoid). The function must keep the name that it was given."
        )
    return str(name)


def problem_with(function: Any) -> str | None:
    """For explorers: why a learner's function cannot be used yet, or None if it can."""
    try:
        name = exercise_name(function)
    except ValueError:
        return None if callable(function) else f"{function!r:.40} is not a function."
    verdict = full_verdict(name, function)
    if verdict.passed:
        return None
    first_paragraph = verdict.message.split("\n\n")[0]
    where = f" in {place}" if (place := catalogue.whereabouts(name)) else ""
    return (
        f"{first_paragraph} Go to the exercise `{name}`{where}. "
        "When its check passes, run this cell again."
    )


def check(function: Any) -> None:
    """Show the verdict on an answer. Raises if it does not pass, so that nbgrader scores it."""
    name = exercise_name(function)
    verdict = diagnose(name, function)
    if verdict.passed:
        display.show(verdict.message, "pass")
        if _notebook().get(name, ...) is function and callable(function):
            _notebook()[name] = giving_arrays(name, function)
        return
    if (unreadable := _unreadable(name)) is not None:
        verdict = unreadable
    message, script = verdict.message, ""
    if not catalogue.being_autograded():
        script = coming_into_view()
        if catalogue.spec(name).hints:
            message += f'\n\nFor a nudge, run `hint("{name}")`.'
    if display.shell():
        display.show(message, "fail" if verdict.attempted else "waiting", script)
    state = "does not pass" if verdict.attempted else "is not attempted"
    raise CheckFailed(verdict.message, f"Stopped here: {name} {state} yet.")
