"""Checking in two steps: `observe` runs a learner's code, and `judge` runs none of it."""

from logreg_lab.checker.cases import Case, Snippet
from logreg_lab.checker.judging import judge
from logreg_lab.checker.observing import Failure, Observation, observe
from logreg_lab.checker.trials import Spec, Trial
from logreg_lab.checker.verdict import Verdict

__all__ = [
    "Case",
    "Failure",
    "Observation",
    "Snippet",
    "Spec",
    "Trial",
    "Verdict",
    "judge",
    "observe",
]
