"""How an answer earns its points, under stock nbgrader and under `logreg class grade` alike."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from logreg_lab import catalogue
from logreg_lab.checker import Case, Observation, Spec, Trial, Verdict
from logreg_lab.checker.cases import RULES
from logreg_lab.checker.judge.verdicts import Judging, Tracer, judging
from logreg_lab.checker.trials import fails_already, trials_of
from logreg_ref.exercises import exercise
from logreg_ref.exercises.source import solutions

EDGE_CREDIT = 0.5
"""The share of the points for an answer that is right but for edge cases."""

Runner = Callable[[str, list[Case], dict[str, str], bool], list[Observation] | None]
"""`logreg_lab.checker.observe.standins.observe_in`, bound to the student's namespace."""
_Run = Callable[[list[Case]], list[Observation] | None]


@dataclass(frozen=True)
class Mark:
    fraction: float
    verdict: Verdict
    """It shows only visible cases."""
    failed_unseen: bool = False
    """Whether it failed only on hidden cases, so that the verdict quotes nothing of the answer."""
    witness: Trial | None = None
    """An ordinary visible case that it fails."""
    keep_own: bool = False
    """Whether it was earned with the student's own earlier functions."""


def _hidden_failure(name: str, edge: str) -> Verdict:
    if edge:
        message = f"`{name}` passes the visible checks, but fails a hidden one for {edge}."
    else:
        message = (
            f"`{name}` passes the visible checks, but fails hidden ones with other values. It "
            "has to work for every input that its docstring allows."
        )
    return Verdict(False, message, edge_only=bool(edge))


def solutions_before(name: str) -> dict[str, str]:
    """The source of the answer to every exercise that comes before this one."""
    order = list(catalogue.exercises())
    return {earlier: solutions()[earlier] for earlier in order[: order.index(name)]}


class Grader:
    """Marks answers on the visible cases, and on hidden ones that follow from a class's secret."""

    def __init__(self, secret: str, rules: int = RULES, allow_libraries: bool = False) -> None:
        """`rules` is the edition that the student's handout held them to."""
        self._secret, self.rules, self._allow_libraries = secret, rules, allow_libraries
        self._visible: dict[str, Spec] = {}
        self._hidden: dict[str, Spec] = {}

    def _in_force(self, spec: Spec) -> Spec:
        return replace(spec.as_of(self.rules), allow_libraries=self._allow_libraries)

    def visible(self, name: str) -> Spec:
        if name not in self._visible:
            self._visible[name] = self._in_force(catalogue.spec(name))
        return self._visible[name]

    def hidden(self, name: str) -> Spec:
        if name not in self._hidden:
            seed = hashlib.sha256(f"{self._secret}/{name}".encode()).digest()
            spec = exercise(name).spec(np.random.default_rng(list(seed)))
            self._hidden[name] = self._in_force(spec)
        return self._hidden[name]

    def mark(self, name: str, runner: Runner, *, visible_only: bool = False) -> Mark:
        """Mark one exercise by itself, so that a wrong function is charged only once.

        Correct functions stand in for every earlier exercise. If that fails, the student's own get
        a turn, since an answer may rely on how they behave.
        """
        correct = solutions_before(name)

        def running(keep_own: bool) -> _Run:
            return lambda cases: runner(name, cases, correct, keep_own)

        with_correct, with_own = running(False), running(True)
        best = self._try(name, with_correct, visible_only)
        assert best
        hopeless = not best.verdict.attempted or "endless-loop" in best.verdict.mistakes
        if best.fraction == 1 or hopeless or _fails_again(best.witness, with_own):
            return best
        own = self._try(name, with_own, visible_only)
        return replace(own, keep_own=True) if own and own.fraction > best.fraction else best

    def verdict(self, name: str, seen: list[Observation], trace: Tracer | None = None) -> Verdict:
        """On what an answer did with the visible cases."""
        return _remembered(self._judging, name, seen)(trace, None)

    def _judging(self, name: str, seen: list[Observation]) -> Judging:
        return judging(self.visible(name), seen)

    def fails_already(self, name: str, first: list[Observation]) -> bool:
        """Whether what it did on the first few visible cases leaves it with no points."""
        return _remembered(self._fails_already, name, first)

    def _fails_already(self, name: str, first: list[Observation]) -> bool:
        return fails_already(self.visible(name), first)

    def _try(self, name: str, run: _Run, visible_only: bool) -> Mark | None:
        if (seen := run(self.visible(name).cases)) is None:
            return None
        mark = _remembered(self._by_visible, name, seen)
        if not mark.fraction or visible_only:
            return mark
        if (seen := run(self.hidden(name).cases)) is None:
            return None
        failed = _remembered(self._failed_hidden, name, seen)
        fraction = EDGE_CREDIT if all(failed) else 0.0
        if not mark.verdict.passed:
            return replace(mark, fraction=fraction)
        if failed:
            return Mark(fraction, _hidden_failure(name, failed[0] if fraction else ""), True)
        return mark

    def _by_visible(self, name: str, seen: list[Observation]) -> Mark:
        verdict = self.verdict(name, seen)
        if verdict.passed or verdict.edge_only:
            return Mark(1.0 if verdict.passed else EDGE_CREDIT, verdict)
        failed = (t for t in trials_of(self.visible(name), seen) if not (t.case.edge or t.passed))
        return Mark(0.0, verdict, witness=next(failed, None))

    def _failed_hidden(self, name: str, seen: list[Observation]) -> list[str]:
        """What is unusual in each hidden case that fails."""
        return [trial.case.edge for trial in trials_of(self.hidden(name), seen) if not trial.passed]


def _fails_again(witness: Trial | None, run: _Run) -> bool:
    """One ordinary case is enough to show that a second try can earn nothing."""
    if not witness:
        return False
    seen = run([witness.case])
    return seen is None or not replace(witness, seen=seen[0]).passed


class Observations(list[Observation]):
    """A list that a runner gives again whenever an answer behaves exactly as another did."""

    def __init__(self, seen: list[Observation]) -> None:
        super().__init__(seen)
        self.judged: dict[tuple[Any, str], Any] = {}
        self._joined: dict[int, tuple[object, Observations]] = {}

    def after(self, first: list[Observation]) -> Observations:
        # Holding `first` keeps its id from being used again.
        return self._joined.setdefault(id(first), (first, Observations(first + self)))[1]


def _remembered[T](
    work: Callable[[str, list[Observation]], T], name: str, seen: list[Observation]
) -> T:
    judged = seen.judged if isinstance(seen, Observations) else {}
    if (work, name) not in judged:
        judged[work, name] = work(name, seen)
    return judged[work, name]
