"""Step two of a check: turn observations into a verdict. No learner's code runs here."""

from collections.abc import Sequence

import numpy as np

from logreg_lab.checker import evidence, exceptions, forms
from logreg_lab.checker.fingerprints import recognise
from logreg_lab.checker.observing import Failure, Observation
from logreg_lab.checker.patterns import general_pattern
from logreg_lab.checker.trials import Spec, Trial, trials_of
from logreg_lab.checker.verdict import Finding, Verdict


def judge(spec: Spec, observations: Sequence[Observation]) -> Verdict:
    """Say what was seen, why that usually happens, and on which input."""
    trials = trials_of(spec, observations)
    failed = [trial for trial in trials if not trial.passed]
    if not failed:
        return Verdict(True, f"`{spec.name}` passes all {len(trials)} checks.")
    failure = failed[0].seen.failure
    if failure and (absent := _nothing_to_run(spec.name, failure)) is not None:
        return absent
    edge_only = all(trial.case.edge for trial in failed)
    trial = min(failed, key=lambda t: (bool(t.case.edge), _stage(t), t.size))
    causes = _causes(trial, trials)
    opening = f"`{spec.name}` is not right yet."
    if edge_only:
        opening = f"`{spec.name}` is right on ordinary input, but not for {trial.case.edge}."
    paragraphs = [f"{opening} {_symptom(trial)}".strip()]
    if trial.seen.failure:
        paragraphs.append(evidence.line(trial.seen.failure))
    if len(causes) > 1:
        paragraphs.append("There is more than one thing to mend.")
    paragraphs += [cause.text for cause in causes] or ["It matches no mistake that I know."]
    paragraphs += ["This is a small input on which it fails:", evidence.call(trial)]
    mistake = " + ".join(cause.name for cause in causes if cause.name) or None
    return Verdict(False, "\n\n".join(filter(str.strip, paragraphs)), mistake, edge_only=edge_only)


def _nothing_to_run(name: str, failure: Failure) -> Verdict | None:
    match failure.kind:
        case "NotAttempted":
            advice = "Write your code in its cell, in place of the placeholder, and run that cell."
        case "Undefined":
            advice = "No function has that name. Run its cell, and keep the name in its `def` line."
        case "Unavailable":
            return Verdict(False, failure.text, attempted=False)
        case "NotAFunction":
            return Verdict(
                False,
                f"`{name}` is no longer a function: a line such as `{name} = ...` has replaced it "
                f"with a value of type {failure.text}. Give that variable another name, and run "
                "the function's cell again.",
                "function-overwritten",
            )
        case _:
            return None
    return Verdict(False, f"`{name}` is not attempted yet. {advice}", attempted=False)


def _stage(trial: Trial) -> int:
    """Faults are reported in this order, since each can be the cause of the later ones."""
    faults = [trial.seen.failure, not trial.well_formed, trial.seen.changed, not trial.finite, True]
    return next(stage for stage, fault in enumerate(faults) if fault)


def _symptom(trial: Trial) -> str:
    if failure := trial.seen.failure:
        if failure.kind == "TooSlow":
            return "It does not finish."
        shapes = evidence.shapes(trial)
        return f"It stops with an error{f' when {shapes}' if shapes else ''}."
    if not trial.well_formed:
        return forms.symptom(trial)
    if not trial.finite:
        return "Its result holds NaN (not a number) or infinity."
    if trial.right_result:
        return "Its result is right, but it has a side effect."
    return trial.unmet or evidence.first_difference(trial)


def _causes(trial: Trial, trials: Sequence[Trial]) -> list[Finding]:
    spec, seen = trial.spec, trial.seen
    causes = [Finding(name, spec.mistakes[name]) for name in recognise(spec, trials)]
    if seen.changed:
        # A known mistake keeps its own name, even if it also changes an argument.
        causes.append(Finding(None if causes else "changed-argument", _changed(seen.changed)))
    if seen.outside and not trial.right_result:
        return [Finding("notebook-variable", _outside(seen)), *causes]
    if causes:
        return causes
    if seen.failure:
        return [exceptions.explain(seen.failure)]
    found = _own_pattern(trial, trials) if trial.well_formed else forms.cause(trial)
    if not found and trial.well_formed and not spec.requirements:
        found = general_pattern(trials)
    if not found and seen.unused:
        found = Finding(
            "unused-argument",
            f"It never uses {evidence.quoted(seen.unused)}, and the right result depends on every "
            "argument. Which step needs it?",
        )
    if not found and not trial.finite:
        found = Finding(
            None,
            "NaN and infinity come from a division by 0, the logarithm of 0 or of a negative "
            "number, or an `exp` that overflows. Print each step for the input below, to find the "
            "first one that holds either.",
        )
    return [found] if found else []


def _own_pattern(trial: Trial, trials: Sequence[Trial]) -> Finding | None:
    """The first of this exercise's own patterns that fits a failed trial."""
    failed = [t for t in (trial, *trials) if t.well_formed and t.finite and not t.right_result]
    for pattern in trial.spec.patterns:
        with np.errstate(all="ignore"):
            text = next(filter(None, map(pattern.function, failed)), None)
        if text:
            return Finding(pattern.name.replace("_", "-"), text)
    return None


def _changed(names: Sequence[str]) -> str:
    return (
        f"It changes its argument {evidence.quoted(names)}, so the caller's data is different "
        "after the call. `b = a` and slices do not copy an array, and `-=` or `b[0] = 0` then "
        "write into the original. Work on a copy, or build a new array."
    )


def _outside(seen: Observation) -> str:
    ignored = f" It never uses its argument {evidence.quoted(seen.unused)}." if seen.unused else ""
    return (
        f"It reads {evidence.quoted(seen.outside)} from the notebook, outside the function, so it "
        f"can work only for the notebook's own example.{ignored} Take every value from the "
        "arguments."
    )
