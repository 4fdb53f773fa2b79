"""Observing an answer while correct functions stand in for the earlier ones that it calls."""

import contextlib
import functools
import inspect
from collections.abc import Iterator, Sequence
from types import CodeType, FunctionType
from typing import Any

from logreg_lab.checker.cases import Case, define
from logreg_lab.checker.observations import Observation
from logreg_lab.checker.observe import calls, syntax
from logreg_lab.checker.observe.copies import Copy
from logreg_lab.checker.observe.objectives import remembering
from logreg_lab.checker.observe.running import observe
from logreg_lab.checker.observe.tracing import trace
from logreg_lab.checker.traces import Trace


def _is_course_code(value: Any) -> bool:
    plain = syntax.plain_function(value)
    return bool(plain and plain.__code__.co_filename == "<course>")


@functools.cache
def _relay(free_variables: int) -> CodeType:
    """Code that passes its call on. It must have as many free variables as what it replaces."""
    names = ", ".join(f"free{n}" for n in range(free_variables))
    source = f"lambda {names}: lambda *a, _to, **k: _to(*a, **k) if _to else [{names}]"
    outer = eval(compile(source, syntax.RELAY, "eval"))
    return outer(*range(free_variables)).__code__


@contextlib.contextmanager
def _relaying(own: FunctionType, standin: Any) -> Iterator[None]:
    """The function itself is changed, so every alias, closure and container of it follows."""
    before = own.__code__, own.__kwdefaults__
    own.__code__, own.__kwdefaults__ = _relay(len(own.__closure__ or ())), {"_to": standin}
    try:
        yield
    finally:
        own.__code__, own.__kwdefaults__ = before


@contextlib.contextmanager
def _standing_in(
    namespace: dict[str, Any], name: str, correct: dict[str, str], keep_own: bool
) -> Iterator[Any]:
    function = namespace.get(name)
    own = {n: namespace[n] for n in correct if n in namespace}
    defined = define(*correct.values())
    standins = {n: defined[n] for n in correct if not (keep_own and n in own)}
    if objective := standins.get("cost_function"):
        standins["cost_function"] = remembering(objective)
    with contextlib.ExitStack() as stack:
        for n in [n for n in standins if n in own]:
            plain = own[n] if inspect.isfunction(own[n]) else syntax.plain_function(own[n])
            # After `stable_cost = cost`, that function is the answer, and must stay as it is.
            is_answer = syntax.plain_function(plain) is syntax.plain_function(function)
            if plain and not (
                is_answer or _is_course_code(plain) or calls.is_library(plain.__module__)
            ):
                stack.enter_context(_relaying(plain, standins[n]))
        namespace.update(standins)
        try:
            yield function
        finally:
            for n in standins:
                namespace.pop(n, None)
            namespace.update(own)


def observe_in(
    namespace: dict[str, Any],
    name: str,
    cases: Sequence[Case],
    correct: dict[str, str],
    keep_own: bool,
) -> list[Observation] | None:
    """Observe `namespace[name]`, with the functions in `correct` (name: source) in place.

    With `keep_own`, they only fill gaps; None means that this would make no difference.
    """
    if keep_own and all(_is_course_code(namespace[n]) for n in correct if n in namespace):
        return None
    with _standing_in(namespace, name, correct, keep_own) as function:
        return observe(function, cases)


def trace_in(
    namespace: dict[str, Any],
    name: str,
    cases: Sequence[Case],
    correct: dict[str, str],
    keep_own: bool,
) -> Trace | None:
    """The inside of an answer that `observe_in` has seen to fail."""
    with _standing_in(namespace, name, correct, keep_own) as function:
        return trace(Copy.of(name, function, correct), cases)
