"""An exercise as the kit knows it, and one case of it beside what the learner's code did."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from logreg_lab.checker.cases import Case, Snippet
from logreg_lab.checker.observations import NOT_TRIED, Observation

Step = tuple[list[str], list[list[Any]]]
"""The names that correct answers give a value, and what it is on each turn of each case."""


@dataclass(frozen=True, eq=False)
class Spec:
    """Everything needed to judge an exercise. It holds results, and no solution."""

    name: str
    cases: list[Case]
    expected: list[Any]
    tolerance: float
    parts: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    expects_vectorised: bool = True
    requirements: tuple[Snippet, ...] = ()
    patterns: tuple[Snippet, ...] = ()
    known_by_shape: bool = False
    shortcuts: tuple[str, ...] = ()
    """Patterns for the calls that would do the exercise's own job. See docs/checker.md."""
    allow_libraries: bool = False
    hints: tuple[str, ...] = ()
    mistakes: dict[str, str] = field(default_factory=dict)
    """The message for each known mistake."""
    fingerprints: dict[str, Any] = field(default_factory=dict)
    """For each mistake: one row for each way to make it, one column for each repeatable case."""
    steps: Sequence[Step] = ()

    def has_steps(self, case: int) -> bool:
        return any(values[case] for _, values in self.steps)

    def as_of(self, rules: int) -> "Spec":
        """What an older edition of the rules asks."""
        kept = [i for i, case in enumerate(self.cases) if case.since <= rules]
        columns = [case.since <= rules for case in self.cases if case.repeatable]

        def renumbered(case: Case) -> Case:
            if (twin := case.notes.get("penalised twin")) is None:
                return case
            return replace(case, notes=case.notes | {"penalised twin": kept.index(twin)})

        return replace(
            self,
            cases=[renumbered(self.cases[i]) for i in kept],
            expected=[self.expected[i] for i in kept],
            steps=[(names, [values[i] for i in kept]) for names, values in self.steps],
            shortcuts=self.shortcuts if rules >= 2 else (),
            fingerprints={name: rows[:, columns] for name, rows in self.fingerprints.items()},
        )


def is_numeric(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind in "biuf"


def close(got: Any, expected: Any, tolerance: float) -> Any:
    """Entry by entry, whether two arrays of one shape agree."""
    got, expected = np.asarray(got), np.asarray(expected)
    if not (is_numeric(got) and is_numeric(expected)):
        return got == expected
    got, expected = got.astype(float), expected.astype(float)
    with np.errstate(all="ignore"):
        return (abs(got - expected) <= tolerance * (1 + abs(expected))) & np.isfinite(expected)


def _as_parts(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


@dataclass
class Trial:
    """One case, its expected result, and what was observed."""

    spec: Spec
    case: Case
    expected: Any
    seen: Observation
    others: Sequence["Trial"] = field(repr=False)
    """Every trial of this check, for rules that compare two calls."""

    @property
    def args(self) -> dict[str, Any]:
        """The arguments, with functions ready to call."""
        given = self.case.args.items()
        return {name: v.function if isinstance(v, Snippet) else v for name, v in given}

    @functools.cached_property
    def got(self) -> Any:
        """The result. A list may stand for a tuple, and a tuple for an array."""
        value = self.seen.value
        if isinstance(self.expected, tuple):
            if isinstance(value, np.ndarray) and value.shape[:1] == (len(self.expected),):
                return tuple(np.asarray(part) for part in value)
            if isinstance(value, tuple) and len(value) == len(self.expected):
                # An empty list stands for an empty part of any shape.
                return tuple(
                    part.reshape(like.shape) if getattr(part, "size", 1) == like.size == 0 else part
                    for part, like in zip(value, self.expected, strict=True)
                )
        elif (
            isinstance(value, tuple)
            and self.expected.shape[:1] == (len(value),)
            and all(getattr(part, "shape", None) == self.expected.shape[1:] for part in value)
        ):
            return np.array(value)
        return value

    @property
    def pairs(self) -> list[tuple[Any, Any]]:
        """(got, expected) for each part of the result; none, if they are not as many."""
        got, expected = _as_parts(self.got), _as_parts(self.expected)
        if isinstance(self.got, tuple) != isinstance(self.expected, tuple):
            return []
        return list(zip(got, expected, strict=True)) if len(got) == len(expected) else []

    @functools.cached_property
    def well_formed(self) -> bool:
        """Whether every part has the right type and shape."""
        return bool(self.pairs) and all(
            isinstance(got, np.ndarray)
            and got.shape == expected.shape
            and (is_numeric(got) or not is_numeric(expected))
            for got, expected in self.pairs
        )

    @functools.cached_property
    def finite(self) -> bool:
        return all(np.isfinite(got).all() for got, _ in self.pairs if is_numeric(got))

    @functools.cached_property
    def unmet(self) -> str | None:
        """What the first broken requirement says."""
        if not (self.well_formed and self.finite):
            return None
        with np.errstate(all="ignore"):
            return next(filter(None, (r.function(self) for r in self.spec.requirements)), None)

    @functools.cached_property
    def right_result(self) -> bool:
        if not self.well_formed:
            return False
        if self.spec.requirements:
            return self.finite and not self.unmet
        tolerance = self.case.tolerance or self.spec.tolerance
        return all(close(*pair, tolerance).all() for pair in self.pairs)

    @property
    def was_tried(self) -> bool:
        return self.seen is not NOT_TRIED

    @property
    def passed(self) -> bool:
        return self.right_result and not self.seen.changed

    @property
    def size(self) -> int:
        return sum(np.size(v) for v in self.case.args.values() if not isinstance(v, Snippet))


def trials_of(spec: Spec, observations: Sequence[Observation]) -> list[Trial]:
    trials: list[Trial] = []
    for case, expected, seen in zip(spec.cases, spec.expected, observations, strict=True):
        trials.append(Trial(spec, case, expected, seen, trials))
    return trials


def fails_already(spec: Spec, first: Sequence[Observation]) -> bool:
    """Whether what an answer did on the first few cases leaves it with no points."""
    trials = trials_of(spec, [*first, *[NOT_TRIED] * (len(spec.cases) - len(first))])
    return not all(trial.case.edge or trial.passed for trial in trials[: len(first)])
