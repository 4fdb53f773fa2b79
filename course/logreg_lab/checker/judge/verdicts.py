"""Putting a verdict together: what was seen, where, why, and on which input."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from logreg_lab.checker.cases import Case
from logreg_lab.checker.judge import evidence, places, shortcuts
from logreg_lab.checker.judge.causes import causes_of, symptom_of
from logreg_lab.checker.judge.flow import Flow
from logreg_lab.checker.observations import Failure, Observation
from logreg_lab.checker.traces import Trace
from logreg_lab.checker.trials import Spec, Trial, trials_of
from logreg_lab.checker.verdict import Finding, Verdict

Tracer = Callable[[list[Case]], Trace | None]
Judging = Callable[[Tracer | None, places.Search | None], Verdict]
_WAITING = {
    "NotAttempted": "Write your code in its cell, in place of the placeholder, and run that cell.",
    "Undefined": "No function has that name. Run its cell, and keep the name in its `def` line.",
}


class _Quote(NamedTuple):
    line: int
    where: str
    text: str
    note: str = ""
    is_only_fault: bool = False


def judge(
    spec: Spec,
    observations: Sequence[Observation],
    trace: Tracer | None = None,
    search: places.Search | None = None,
) -> Verdict:
    """`trace` and `search` are used only if the answer fails, and only to find the place."""
    return judging(spec, observations)(trace, search)


def judging(spec: Spec, observations: Sequence[Observation]) -> Judging:
    """All of the work that needs no trace, which answers that behave alike can share."""
    trials = trials_of(spec, observations)
    failed = [trial for trial in trials if trial.was_tried and not trial.passed]
    if path := shortcuts.taken(spec, observations):
        trial = next(trial for trial in trials if path in trial.seen.called)
        return lambda trace, _: _shortcut(
            spec, path, bool(failed), _place(trial, ("shortcut",), trace, None)
        )
    if not failed:
        return lambda *_: Verdict(True, f"`{spec.name}` passes all {len(trials)} checks.")
    failure = failed[0].seen.failure
    if failure and (absent := _nothing_to_run(spec.name, failure)) is not None:
        return lambda *_: absent
    trial = min(failed, key=lambda t: (bool(t.case.edge), _stage(t), t.size))
    return partial(_refusal, trial, causes_of(trial, trials), evidence.call(trial))


def _refusal(
    trial: Trial,
    causes: list[Finding],
    example: str,
    trace: Tracer | None,
    search: places.Search | None,
) -> Verdict:
    spec, edge_only = trial.spec, bool(trial.case.edge)  # An ordinary case would be shown first.
    names = tuple(dict.fromkeys(cause.name for cause in causes if cause.name))
    stop = _stop(spec, trial.seen.failure)
    place = _place(trial, names, trace, search) or (stop if "syntax-error" in names else None)
    if place and place.is_only_fault and names[1:] == ("constant-factor",):
        # One change mends it all, so what looked like a second fault is a part of the first.
        causes, names = [cause for cause in causes if cause.name == names[0]], names[:1]
    opening = (
        f"`{spec.name}` goes wrong {place.where}." if place else f"`{spec.name}` is not right yet."
    )
    if edge_only:
        opening = f"`{spec.name}` is right on ordinary input, but not for {trial.case.edge}."
        opening += f" It goes wrong {place.where}." if place else ""
    paragraphs = [f"{opening} {symptom_of(trial)}".strip(), *_quoted(trial, place, stop)]
    if len({cause.name for cause in causes}) > 1:
        paragraphs.append("There is more than one thing to mend.")
    paragraphs += [cause.text for cause in causes]
    if not trial.others[-1].was_tried:
        paragraphs.append("It is also very slow, so it was not tried on the later inputs.")
    elif not causes and not place:
        paragraphs.append("It matches no mistake that I know.")
    paragraphs += ["This is a small input on which it fails:", example]
    message = "\n\n".join(filter(str.strip, paragraphs))
    return Verdict(False, message, names, edge_only=edge_only, line=place.line if place else None)


def _stage(trial: Trial) -> int:
    """Faults are reported in this order, since each can be the cause of the later ones."""
    faults = [trial.seen.failure, not trial.well_formed, trial.seen.changed, not trial.finite, True]
    return next(stage for stage, fault in enumerate(faults) if fault)


def _where(spec: Spec, line: int, function: str) -> str:
    is_helper = function.isidentifier() and function != spec.name
    return f"on line {line}" + f", in `{function}`" * is_helper


def _stop(spec: Spec, failure: Failure | None) -> _Quote | None:
    """The line that raised, which need not be the faulty one."""
    if not failure or failure.line_number < 1:
        return None
    where = _where(spec, failure.line_number, failure.function)
    return _Quote(failure.line_number, where, evidence.underlined(failure.line, failure.columns))


def _place(
    trial: Trial, causes: Sequence[str], trace: Tracer | None, search: places.Search | None
) -> _Quote | None:
    spec = trial.spec
    shown = next(index for index, other in enumerate(trial.others) if other is trial)
    with_steps = [i for i, t in enumerate(trial.others) if t.was_tried and spec.has_steps(i)]
    if trial.well_formed and trial.finite and not spec.has_steps(shown):
        # Wrong numbers are easier to follow on a case whose steps are known.
        known = (i for i in with_steps if not trial.others[i].right_result)
        trial = trial.others[shown := next(known, shown)]
    is_endless = trial.seen.failure and trial.seen.failure.kind in ("TooSlow", "MemoryError")
    others = [i for i in with_steps if i != shown and not is_endless]
    failing = [i for i in others if not trial.others[i].passed and not spec.cases[i].edge]
    cases = [
        shown,
        *failing[:2],
        *[i for i in others if trial.others[i].passed and not spec.cases[i].edge][:3],
    ]
    if not trace or not (traced := trace([spec.cases[index] for index in cases])):
        return None
    try:
        flow = Flow(spec, traced, cases)
        if not (place := places.find(flow, trial, causes, search)):
            return None
        function, line = flow.listing.line(place.node)
        text = evidence.underlined(flow.listing.text(place.node), flow.listing.columns(place.node))
    except Exception:  # A trace may be forged, and a verdict must not depend on it.
        return None
    return _Quote(line, _where(spec, line, function), text, place.note, place.is_only_fault)


def _quoted(trial: Trial, place: _Quote | None, stop: _Quote | None) -> list[str]:
    """The faulty line, and the error with its own line if that is another."""
    failure, values = trial.seen.failure, trial.seen.values
    error = evidence.error(failure) if failure else ""
    held = f"On that line, {evidence.listed(values)}." if values else ""
    if place and stop and place.where == stop.where:
        return [evidence.block(f"{place.text}\n{error}".strip()), f"{place.note} {held}".strip()]
    paragraphs = [evidence.block(place.text), place.note] if place else []
    if stop:
        paragraphs.append(f"It stops {stop.where}:")
    if failure:
        paragraphs.append(evidence.block(f"{stop.text if stop else ''}\n{error}".strip()))
    return [*paragraphs, held]


def _shortcut(spec: Spec, path: str, is_wrong: bool, place: _Quote | None) -> Verdict:
    who = shortcuts.worker(path)
    seen = f"The values are right, but {who} did the work."
    paragraphs = [
        f"`{spec.name}` does not pass yet. {f'It hands the work to {who}.' if is_wrong else seen}"
    ]
    if place:
        paragraphs[0] += f" That is {place.where}."
        paragraphs.append(evidence.block(place.text))
    message = "\n\n".join([*paragraphs, shortcuts.advice(path)])
    return Verdict(False, message, ("shortcut",), line=place.line if place else None)


def _nothing_to_run(name: str, failure: Failure) -> Verdict | None:
    if advice := _WAITING.get(failure.kind):
        return Verdict(False, f"`{name}` is not attempted yet. {advice}", attempted=False)
    if failure.kind == "Unavailable":
        return Verdict(False, failure.text, attempted=False)
    if failure.kind == "NotAFunction":
        return Verdict(
            False,
            f"`{name}` is no longer a function: a line such as `{name} = ...` has replaced it "
            f"with a value of type {failure.text}. Give that variable another name, and run "
            "the function's cell again.",
            ("function-overwritten",),
        )
    return None
