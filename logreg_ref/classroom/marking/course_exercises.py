"""Marks a notebook's exercises: the child observes, and this process judges.

No child is asked for an answer whose solution it holds, and no message comes from one that has seen
a hidden case. A child is replaced wherever that requires it, so the order of the work only decides
how many are needed.
"""

import contextlib
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from logreg_lab import catalogue
from logreg_lab.checker import Case, Failure, Observation, Verdict
from logreg_lab.checker.judge.evidence import quoted
from logreg_lab.checker.traces import Trace
from logreg_ref.classroom.marking import alerts
from logreg_ref.classroom.marking.cell_run import CellRun
from logreg_ref.classroom.marking.remote_notebook import LOST
from logreg_ref.classroom.marking.sandbox.host import ChildLost
from logreg_ref.classroom.marking.sandbox.notebook import reachable
from logreg_ref.classroom.marking.sandbox.watchdog import TOO_SLOW
from logreg_ref.grading.marks import Grader, Mark, solutions_before

_EXHAUSTED = ("TooSlow", "MemoryError")
_NOTHING_TO_QUOTE = (*_EXHAUSTED, "NotAttempted", "Undefined")


@dataclass(frozen=True)
class _Way:
    """One way to get an answer. Cells are named by their numbers in the remote notebook."""

    test: int
    """The number of the answer's test cell."""
    at_end: bool = False
    """Whether the student's cells below the test have run too."""
    full: bool = False


@dataclass(frozen=True)
class _Attempt:
    mark: Mark
    way: _Way
    failures: list[Failure | None]
    """The last error in each set of cases. The visible set comes first."""


@dataclass
class _Child:
    loaded: dict[str, _Way] = field(default_factory=dict)
    solutions: set[str] = field(default_factory=set)
    saw_hidden: bool = False

    def is_past(self, test: int) -> bool:
        return any(way.test > test for way in self.loaded.values())


class ExerciseMarker:
    def __init__(self, run: CellRun, grader: Grader, tests: dict[str, int]) -> None:
        """`tests` gives each exercise's test cell.

        `run` is the full run of the student's own cells. It starts only if it is needed.
        """
        self._run, self._remote, self._grader = run, run.remote, grader
        self._tests = {name: tests[name] for name in catalogue.exercises() if name in tests}
        self._children: dict[int | None, _Child] = defaultdict(_Child)
        self._quotable: dict[tuple[object, ...], list[Observation] | None] = {}
        """What was observed by a child that had seen no hidden case and no later answer."""
        self._explained: dict[tuple[str, _Way, bool], Verdict] = {}
        self._continued: set[str] = set()
        self.alerts: list[str] = []
        self.missing_modules: list[str] = []
        self.marks = self._marks() if tests else {}

    def _marks(self) -> dict[str, Mark]:
        """The best way to get an answer counts."""
        tests = self._tests
        best = self._all_quickly()
        active = self._active if _short(best) else []
        for at_end in False, True:
            if active:
                self._remote.stop()
            for name in _short(best):
                above = any(cell < tests[name] for cell in active)
                below = any(cell > tests[name] for cell in active)
                if (below or (above and name in self._continued)) if at_end else above:
                    way = _Way(tests[name], at_end, full=True)
                    best[name] = _better(best[name], self._attempt(name, way))
        marks = {name: attempt.mark for name, attempt in best.items()}
        for name in _short(best):
            marks[name] = self._with_obstacles(
                name, best[name], self._safe_to_show(name, best[name])
            )
        return marks

    def _all_quickly(self) -> dict[str, _Attempt]:
        tests = self._tests
        # Answers that call no other exercise of this notebook can all be explained first.
        alone = [name for name in tests if tests.keys().isdisjoint(self._called[name])]
        at_most = {name: self._preview(name) for name in alone}
        best = {name: self._quickly(name) for name in dict.fromkeys([*alone, *tests])}
        best = {name: best[name] for name in tests}
        # A later answer that ran first may have done harm, which must not cost an earlier one.
        for name in _short(best):
            overtaken = any(tests[other] > tests[name] for other in alone)
            if overtaken and best[name].mark.fraction < at_most.get(name, 1):
                if self._child.saw_hidden or self._child.is_past(tests[name]):
                    self._remote.stop()
                if self._preview(name) > best[name].mark.fraction:
                    best[name] = _better(best[name], self._quickly(name))
        return best

    def _preview(self, name: str) -> float:
        """What the visible cases alone give. A fault is explained while the child can be quoted."""
        attempt = self._attempt(name, _Way(self._tests[name]), visible_only=True)
        if attempt.mark.fraction < 1 and not self._active:
            self._safe_to_show(name, attempt)
        return attempt.mark.fraction

    @property
    def _child(self) -> _Child:
        return self._children[self._remote.child]

    @cached_property
    def _called(self) -> dict[str, dict[str, str]]:
        """For each answer as it stands at its test, the solutions that it may call."""
        try:
            reads = self._remote.ask("reads", tests=self._tests)
            return {n: reachable(solutions_before(n), reads[n].split()) for n in self._tests}
        except ChildLost, KeyError:
            return {name: solutions_before(name) for name in self._tests}

    def _below(self, test: int) -> list[int]:
        return [cell for cell in self._run.whole if cell > test]

    def _quickly(self, name: str) -> _Attempt:
        test = self._tests[name]
        best = self._attempt(name, _Way(test))
        if best.mark.fraction < 1 and (more := self._below(test)):
            with contextlib.suppress(ChildLost):
                if self._remote.ask("differs", name=name, cells=list(range(test)), more=more):
                    self._continued.add(name)
        if name in self._continued:
            return _better(best, self._attempt(name, _Way(test, at_end=True)))
        return best

    @cached_property
    def _active(self) -> list[int]:
        try:
            return list(self._remote.ask("active", cells=self._run.whole))
        except ChildLost:
            return self._run.whole

    def _attempt(self, name: str, way: _Way, visible_only: bool = False) -> _Attempt:
        failures: list[Failure | None] = []

        def runner(
            name: str, cases: list[Case], _: object, keep_own: bool
        ) -> list[Observation] | None:
            seen = self._observe(name, way, keep_own, cases)
            failures.append(next((s.failure for s in reversed(seen or []) if s.failure), None))
            return seen

        return _Attempt(self._grader.mark(name, runner, visible_only=visible_only), way, failures)

    def _safe_to_show(self, name: str, attempt: _Attempt) -> Mark:
        mark, failure = attempt.mark, None if attempt.mark.fraction else attempt.failures[0]
        if mark.failed_unseen:
            return mark
        if failure and failure.kind == LOST:
            message = f"`{name}` could not be checked, because it {failure.text}."
            return replace(mark, verdict=Verdict(False, message, ("stopped",)))
        if failure and failure.kind in _NOTHING_TO_QUOTE:
            cases = self._grader.visible(name).cases
            seen = [Observation(failure=Failure(failure.kind))] * len(cases)
            return replace(mark, verdict=self._grader.verdict(name, seen))
        if (key := (name, attempt.way, mark.keep_own)) not in self._explained:
            self._explained[key] = self._explain(*key)
        return replace(mark, verdict=self._explained[key])

    def _explain(self, name: str, way: _Way, keep_own: bool) -> Verdict:
        if self._child.saw_hidden:
            self._remote.stop()
        if seen := self._observe(name, way, keep_own, self._grader.visible(name).cases):
            verdict = self._grader.verdict(name, seen, partial(self._trace, name, way, keep_own))
            if not verdict.passed:
                return verdict
        return Verdict(False, f"`{name}` does not give the right result every time.")

    def _trace(self, name: str, way: _Way, keep_own: bool, cases: list[Case]) -> Trace | None:
        try:
            self._load(name, way)
            return self._remote.ask("trace", name=name, keep_own=keep_own, cases=cases)
        except ChildLost:
            return None

    def _with_obstacles(self, name: str, attempt: _Attempt, mark: Mark) -> Mark:
        """Tells both sides what this machine may have had to do with the mark."""
        own = [failure for failure in attempt.failures if failure]
        if own and own[0].kind == "NotAttempted":
            return mark
        self.alerts += alerts.about(name, own, self._run.obstacles)
        missing = alerts.missing_modules([*own, *self._run.obstacles])
        self.missing_modules += missing
        # Only names from the notebook itself: a child could put hidden cases in others.
        if named := [m for m in missing if any(m in cell for cell in self._remote.cells)]:
            note = f"Your notebook imports {quoted(named)}, which the grader did not have."
            message = f"{mark.verdict.message}\n\n{note}"
            return replace(mark, verdict=replace(mark.verdict, message=message))
        return mark

    def _observe(
        self, name: str, way: _Way, keep_own: bool, cases: list[Case]
    ) -> list[Observation] | None:
        if (key := (way, keep_own, *map(id, cases))) in self._quotable:
            return self._quotable[key]
        child = self._child
        try:
            self._load(name, way)
            child = self._child
            child.saw_hidden |= cases is self._grader.hidden(name).cases
            if child.saw_hidden and cases is self._grader.visible(name).cases and not keep_own:
                seen = self._until_it_fails(name, way)
            else:
                seen = self._ask(name, keep_own, cases)
        except ChildLost as lost:
            failure = Failure("TooSlow") if str(lost) == TOO_SLOW else Failure(LOST, str(lost))
            seen = [Observation(failure=failure)] * len(cases)
        if not (child.saw_hidden or child.is_past(way.test)):
            self._quotable[key] = seen
        if any(one.failure and one.failure.kind in _EXHAUSTED for one in seen or []):
            self._remote.stop()
        return seen

    def _ask(self, name: str, keep_own: bool, cases: list[Case]) -> Any:
        seen = self._remote.ask("observe", name=name, keep_own=keep_own, cases=cases)
        if seen is None and not keep_own:
            raise ChildLost("interfered with the grader's messages")
        return seen

    def _until_it_fails(self, name: str, way: _Way) -> list[Observation]:
        """A new child must run a wrong answer again for its message, so this one may stop early."""
        cases = self._grader.visible(name).cases
        # The cases that can't be repeated exactly are the long ones.
        end = next((i + 1 for i, case in enumerate(cases) if not case.repeatable), None)
        first = self._ask(name, False, cases[:end])
        if not (rest := cases[len(first) :]):
            return first
        if first[-1].failure and first[-1].failure.kind in _NOTHING_TO_QUOTE:
            return first + first[-1:] * len(rest)
        if not self._grader.fails_already(name, first):
            return self._ask(name, False, rest).after(first)
        self._remote.stop()
        return first + (self._observe(name, way, False, cases) or [])[end:]

    def _load(self, name: str, way: _Way) -> None:
        child = self._child
        if name in child.solutions or (not way.full and any(w.full for w in child.loaded.values())):
            self._remote.stop()
        elif child.loaded.get(name) == way:
            return
        correct = solutions_before(name) if way.full or way.at_end else self._called[name]
        if way.full:
            self._run.reach(max(self._run.whole) + 1 if way.at_end else way.test)
            self._remote.ask("stand_in", name=name, correct=correct)
            self._child.loaded.clear()  # Their cells have run on.
        else:
            cells = [*range(way.test), *(self._below(way.test) if way.at_end else ())]
            load = partial(self._remote.ask, "load", name=name, cells=cells, correct=correct)
            try:
                load(compute=True)
            except ChildLost:
                # A line outside the function did that, and the function may not need it.
                load(compute=False)
        self._child.loaded[name] = way
        self._child.solutions.update(correct)


def _short(attempts: dict[str, _Attempt]) -> list[str]:
    return [name for name, attempt in attempts.items() if attempt.mark.fraction < 1]


def _better(first: _Attempt, second: _Attempt) -> _Attempt:
    """Between equal marks, the one that says more of what the student saw."""
    if first.mark.fraction != second.mark.fraction:
        return max(first, second, key=lambda attempt: attempt.mark.fraction)
    if not second.mark.verdict.attempted:
        return first
    is_the_kernels_view = second.way.full and not second.way.at_end
    lost = any(failure and failure.kind == LOST for failure in second.failures)
    return (
        second if not first.mark.verdict.attempted or (is_the_kernels_view and not lost) else first
    )
