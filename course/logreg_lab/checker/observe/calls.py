"""What an answer calls as it runs, under whatever name."""

import contextlib
import functools
import inspect
import sys
from collections import defaultdict
from collections.abc import Iterator
from types import CodeType
from typing import Any

import numpy as np

from logreg_lab.checker.observations import COURSE, MAX_TEXT, REPEATEDLY
from logreg_lab.checker.observe import syntax

_TOOL = 4  # Python keeps 0, 1, 2 and 5 for debuggers, coverage, profilers and optimisers.
_MAX_NAMES = 30
_ALWAYS_FAIR = sys.stdlib_module_names | {"numpy", "logreg_lab"}


def _inner(callee: Any) -> Any:
    while isinstance(callee, functools.partial | np.vectorize):
        callee = callee.func if isinstance(callee, functools.partial) else callee.pyfunc
    return getattr(callee, "__func__", callee)


def is_library(module: str) -> bool:
    return "-packages" in (getattr(sys.modules.get(module), "__file__", None) or "")


def path_of(callee: Any) -> str | None:
    """Such as "scipy.special.expit", or "course.cost" for a function of the notebook's."""
    callee = _inner(callee)
    if isinstance(callee, np.ufunc):  # It may not know its module.
        own = hasattr(np, callee.__name__) or "vectorized" in callee.__name__
        return None if own else f"scipy.special.{callee.__name__}"
    named = callee if hasattr(callee, "__qualname__") else type(callee)
    module = str(getattr(named, "__module__", None) or "")
    # Code that is run in a bare namespace has no module, or calls it "builtins".
    if inspect.isfunction(named) and module in ("", "builtins", "__main__"):
        return f"{COURSE}{named.__name__}"[:MAX_TEXT]
    if module.partition(".")[0] in _ALWAYS_FAIR:
        return None
    if is_library(module):
        return f"{module}.{named.__qualname__}"[:MAX_TEXT]
    return f"{COURSE}{named.__name__}"[:MAX_TEXT] if inspect.isfunction(named) else None


class Calls:
    """Hears only the answer's own code, and each harmless call only once, so it costs little."""

    def __init__(self, answer: Any) -> None:
        self._heard: dict[str, int] = {}
        self.watched: dict[int, CodeType] = {}  # By id: code in two cells can be equal.
        self._asides: dict[str, set[int]] = defaultdict(set)
        """For each cell, the lines that only print or assert."""
        path = path_of(answer)  # After `sigmoid = expit`, there is no code of the learner's.
        self._itself = [path] if path and not path.startswith(COURSE) else []

    def take(self) -> tuple[str, ...]:
        """What was called since the last time, with repeats."""
        heard, self._heard = self._heard, {}
        repeats = [path for path, count in heard.items() for _ in range(count)]
        return (*self._itself, *repeats)[:_MAX_NAMES]

    def watch(self, code: CodeType) -> None:
        if id(code) not in self.watched:
            self.watched[id(code)] = code
            self._asides[code.co_filename] |= syntax.asides(code)
            sys.monitoring.set_local_events(_TOOL, code, sys.monitoring.events.CALL)
            for constant in code.co_consts:
                if isinstance(constant, CodeType):
                    self.watch(constant)

    def on_call(self, code: CodeType, offset: int, callee: Any, first_argument: Any) -> Any:
        # `map(expit, z)` calls its argument.
        passed = path_of(first_argument) if callable(first_argument) else None
        paths = [path_of(callee), None if str(passed).startswith(COURSE) else passed]
        paths = [path for path in paths if path and self._heard.get(path, 0) < REPEATEDLY]
        if not paths or sys._getframe(1).f_lineno in self._asides[code.co_filename]:
            return sys.monitoring.DISABLE
        for path in filter(None, paths):
            self._heard[path] = self._heard.get(path, 0) + 1
        helper = syntax.plain_function(_inner(callee))
        if helper and str(paths[0]).startswith(COURSE) and not syntax.is_exercise(helper):
            self.watch(helper.__code__)
        return None


@contextlib.contextmanager
def listening(answer: Any) -> Iterator[Calls]:
    calls, monitoring = Calls(answer), sys.monitoring
    if monitoring.get_tool(_TOOL) is None:
        monitoring.use_tool_id(_TOOL, "logreg")
    before = monitoring.register_callback(_TOOL, monitoring.events.CALL, calls.on_call)
    for function in (answer, syntax.plain_function(_inner(answer))):
        if inspect.isfunction(function) and not is_library(function.__module__):
            calls.watch(function.__code__)
    try:
        yield calls
    finally:
        for code in calls.watched.values():
            monitoring.set_local_events(_TOOL, code, 0)
        monitoring.register_callback(_TOOL, monitoring.events.CALL, before)
