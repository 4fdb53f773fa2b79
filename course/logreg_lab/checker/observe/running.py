"""Step one of a check: run the learner's function, and write down what it did as plain data."""

import dataclasses
import linecache
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from types import FrameType
from typing import Any

import numpy as np

from logreg_lab.checker.cases import Case, Snippet
from logreg_lab.checker.listing import columns_in
from logreg_lab.checker.observations import (
    MAX_ENTRIES,
    MAX_TEXT,
    NOT_TRIED,
    Failure,
    Observation,
    Other,
)
from logreg_lab.checker.observe import calls, frames, syntax
from logreg_lab.checker.observe.limits import TOTAL_CPU_SECONDS, Guard, TooSlow, guarded
from logreg_lab.checker.observe.stalls import Stall

SLOW_SECONDS = 0.8
# A notebook number with one of these names is a size or a setting. Others may be fair constants.
_SETTINGS = {"m", "n", "k", "M", "N", "K", "lam", "alpha", "threshold", "degree", "iterations"}


def plain(value: Any, depth: int = 0) -> Any:
    """A copy of a result, in the few types that the judge knows."""
    if value is None:
        return None
    if (isinstance(value, tuple) and not depth) or (
        dataclasses.is_dataclass(value) and isinstance(value, Iterable)
    ):
        return _parts(tuple(value), depth)
    try:
        array = np.asarray(value)
        if array.size > MAX_ENTRIES:
            return Other(f"a huge array, of shape {array.shape}")
        array = np.array(array.tolist() if array.dtype == object else array)
    except (ValueError, TypeError):
        return _parts(value, depth) if isinstance(value, list) else Other("a ragged array")
    if array.dtype.kind in "biuf" or (array.dtype.kind == "U" and array.nbytes <= MAX_ENTRIES):
        return array
    if isinstance(value, list):
        return _parts(value, depth)
    if isinstance(value, np.ndarray | np.generic):
        return Other(f"an array of type {value.dtype}")
    return Other("a function" if callable(value) else f"a {type(value).__name__[:40]}")


def _parts(values: Sequence[Any], depth: int) -> Any:
    if depth or len(values) > 100:
        return Other(f"a {type(values).__name__} of {len(values)} things")
    return tuple(plain(value, depth + 1) for value in values)


class _Counted:
    def __init__(self, snippet: Snippet) -> None:
        self._function = snippet.function
        self.calls = 0

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        self.calls += 1
        return self._function(*args, **kwargs)


def fresh(argument: Any) -> Any:
    """A copy of an argument that the learner's code may do anything to."""
    if isinstance(argument, Snippet):
        return _Counted(argument)
    if isinstance(argument, list):
        return [fresh(item) for item in argument]
    return argument.copy() if isinstance(argument, np.ndarray) else argument


def differs(before: Any, after: Any) -> bool:
    if isinstance(before, list):
        return len(before) != len(after) or any(map(differs, before, after))
    if isinstance(before, np.ndarray):
        if before.shape != np.shape(after):
            return True
        if before.dtype is getattr(after, "dtype", None) and before.tobytes() == after.tobytes():
            return False
        changed = before != after
        if before.dtype.kind == "f" and changed.any():
            # Adding a number and taking it away again leaves rounding, which harms no caller.
            return not np.allclose(after, before, rtol=1e-13, atol=0)
        return bool(changed.any())
    return False


def failure_of(error: BaseException, namespace: dict[str, Any] | None) -> Failure:
    """The exception, at the last line that ran of the code written in `namespace`."""
    text = "" if isinstance(error, SystemExit) else str(error)[:MAX_TEXT]
    own = [
        at
        for at in traceback.walk_tb(error.__traceback__)
        if frames.is_written_in(at[0], namespace)
    ]
    # NumPy raises private subclasses, such as _ArrayMemoryError.
    kind = next(k.__name__ for k in type(error).__mro__ if not k.__name__.startswith("_"))[:40]
    if not own:
        return Failure(kind, text)
    return _located(Failure(kind, text), error, *own[-1])


def _located(failure: Failure, error: BaseException, frame: FrameType, number: int) -> Failure:
    line = linecache.getline(frame.f_code.co_filename, number or 0)
    step = error.__traceback__
    while step and step.tb_frame is not frame:
        step = step.tb_next
    [at] = traceback.extract_tb(step, limit=1)
    columns = columns_in(line, at.colno or 0, at.end_colno if at.end_lineno == number else None)
    name, line = frame.f_code.co_name[:MAX_TEXT], line.strip()[:MAX_TEXT]
    return Failure(failure.kind, failure.text, line, number or 0, name, columns)


def _raised(error: BaseException, function: Callable[..., Any]) -> dict[str, Any]:
    answer = syntax.plain_function(function)
    failure = failure_of(error, answer.__globals__ if answer else None)
    place, callee = frames.last_own(error, answer) if answer else (None, None)
    if not place or not isinstance(error, Exception):
        return {"failure": failure}
    if callee and (misfits := [text[:MAX_TEXT] for text in frames.misfits(callee, error)]):
        call = (callee.f_code.co_name[:MAX_TEXT], *misfits)
        return {"failure": _located(failure, error, *place), "bad_call": call}
    values = () if callee else frames.values_at(*place)
    return {"failure": failure, "values": tuple(text[:MAX_TEXT] for text in values)}


def _outside_data(function: Callable[..., Any], unused: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(
        name
        for name, value in syntax.globals_read(function).items()
        if (isinstance(value, np.ndarray) and value.size > 1)
        or (isinstance(value, int | float | np.number) and (name in _SETTINGS or unused))
    )


def _always_returns(function: Callable[..., Any]) -> bool:
    tree = syntax.definition_of(function)
    return bool(tree and syntax.always_returns(tree))


def _call(function: Callable[..., Any], case: Case, guard: Guard) -> dict[str, Any]:
    args = {name: fresh(value) for name, value in case.args.items()}
    return {
        "value": guard.call(lambda: plain(function(*args.values()))),
        "changed": tuple(name for name in args if differs(case.args[name], args[name])),
        "printed": guard.output.used,
        "calls": sum(arg.calls for arg in args.values() if isinstance(arg, _Counted)),
    }


def result_of(function: Callable[..., Any], case: Case, guard: Guard) -> Observation | None:
    """Just enough to tell whether the call passes. None if it raises."""
    try:
        return Observation(**_call(function, case, guard))
    except (Exception, SystemExit, TooSlow):
        return None


def _observe_one(function: Callable[..., Any], case: Case, guard: Guard) -> dict[str, Any]:
    try:
        facts = _call(function, case, guard)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return _raised(error, function)
    return facts | {"returned_none": facts["value"] is None and _always_returns(function)}


def _misplaced(function: Callable[..., Any], case: Case) -> tuple[str, ...]:
    """Its parameters, if one has the name of an argument that comes in another position."""
    own = syntax.parameters(function)
    pairs = zip(own, case.args, strict=False)
    return own if any(mine != given and mine in case.args for mine, given in pairs) else ()


def _lengths(function: Callable[..., Any]) -> dict[str, int]:
    """Of each list that outlives a call: the notebook's, and those that are default values."""
    defaults = getattr(syntax.plain_function(function), "__defaults__", None) or ()
    held = syntax.globals_read(function)
    held |= zip(reversed(syntax.parameters(function)), reversed(defaults), strict=False)
    return {name: len(value) for name, value in held.items() if isinstance(value, list)}


def observe(
    function: Any, cases: Sequence[Case], enough: Callable[[list[Observation]], bool] | None = None
) -> list[Observation]:
    """Call `function` on a copy of each case. Nothing that it prints, warns or raises gets out.

    Once it has proved slow, the other cases are left out if `enough` says so of those seen.
    """
    if not callable(function):
        kind = "Undefined" if function is None else "NotAFunction"
        return [Observation(failure=Failure(kind, type(function).__name__[:40]))] * len(cases)
    if syntax.is_blank(function):
        return [Observation(failure=Failure("NotAttempted"))] * len(cases)
    tree = syntax.definition_of(function)
    unused = syntax.unused_parameters(tree) if tree else ()
    always: dict[str, Any] = {"unused": unused, "outside": _outside_data(function, unused)}
    always["misplaced"] = _misplaced(function, cases[0]) if cases else ()
    lengths, answer = _lengths(function), syntax.plain_function(function)
    seen: list[Observation] = []
    loaded = len(sys.modules)
    with guarded() as guard, calls.listening(function) as heard:
        for case in cases:
            last = seen[-1].failure if seen else None
            if last and last.kind in ("TooSlow", "MemoryError"):
                seen.append(seen[-1])
                continue
            # A library's first import is slow, and the answer is not.
            is_slow = guard.spent >= SLOW_SECONDS and len(sys.modules) == loaded
            if is_slow and enough and enough(seen):
                return seen + [NOT_TRIED] * (len(cases) - len(seen))
            if answer:
                guard.stall = Stall(answer.__globals__, TOTAL_CPU_SECONDS / len(cases), guard.spent)
            facts = _observe_one(function, case, guard) | always
            grew = (
                tuple(n for n, size in _lengths(function).items() if size > lengths.get(n, size))
                if lengths
                else ()
            )
            seen.append(Observation(**facts, called=heard.take(), grew=grew))
    if not tree and all(s.failure and s.failure.kind == "NotImplementedError" for s in seen):
        return [Observation(failure=Failure("NotAttempted"))] * len(cases)
    return seen
