"""A student's notebook in a sandboxed child, as the grader sees it. No reply is trusted."""

import dataclasses
import functools
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from logreg_lab.checker import Failure, Observation, codec
from logreg_lab.checker.observations import MAX_ENTRIES, Other
from logreg_lab.checker.observe.limits import TOTAL_CPU_SECONDS
from logreg_lab.checker.traces import Trace, is_trace
from logreg_ref.classroom.marking.sandbox import requests
from logreg_ref.classroom.marking.sandbox.host import ChildLost, Sandbox
from logreg_ref.classroom.marking.sandbox.notebook import MAX_OBSTACLES
from logreg_ref.grading.marks import Observations

# The child stops itself first, and then can say where. This is for code that ignores that.
GRACE_SECONDS = 2.0
MAX_TEXT = 1000
MAX_REMEMBERED = 100_000
LOST = "child lost"
"""The kind of `Failure` that the grader itself writes. No child may claim it."""


class Remote:
    """Starts a child whenever there is none, so one that is lost costs only its last request."""

    def __init__(
        self, sandbox: Sandbox, cells: list[str], files: Mapping[str, Path], level: int
    ) -> None:
        self._sandbox, self.cells, self._files = sandbox, cells, files
        self.level = level
        """Which libraries the next child is born with."""
        self._started = 0
        self.stop()

    @property
    def child(self) -> int | None:
        """A number that tells the running child from earlier ones."""
        return self._started if self.running else None

    @property
    def running(self) -> bool:
        return self._sandbox.running

    def stop(self) -> None:
        self._sandbox.stop()

    def ask(self, do: str, seconds: float = TOTAL_CPU_SECONDS, **arguments: Any) -> Any:
        """Call a method of the child's `Notebook`. A reply of another type raises ChildLost."""
        if not self.running:
            self._sandbox.start(self._files, self.level)
            self._started += 1
            self.ask("open", cells=self.cells)
        reply = self._sandbox.ask(requests.pack(do, **arguments), seconds + GRACE_SECONDS)
        read = _read_again if len(reply) <= MAX_REMEMBERED else _read
        try:
            return read(do, reply, len(arguments.get("cases", self.cells)))
        except ValueError, TypeError, LookupError, ArithmeticError, RecursionError, MemoryError:
            self.stop()
            raise ChildLost("interfered with the grader's messages") from None


def _read(do: str, reply: bytes, count: int) -> Any:
    value = codec.loads(reply)
    if not _is_reply(do, value, count):
        raise ValueError(f"This is no reply to {do}.")
    return Observations(value) if do == "observe" and value is not None else value


# Most answers behave exactly as a classmate's did, and need not be read and judged again.
_read_again = functools.lru_cache(maxsize=200)(_read)


def _is_reply(do: str, value: Any, count: int) -> bool:
    match do, value:
        case "observe", list():
            return len(value) == count and all(map(_is_observation, value))
        case "plan" | "active", list():
            return all(type(cell) is int and 0 <= cell < count for cell in value)
        case "run", list():
            return len(value) <= MAX_OBSTACLES and all(map(_is_failure, value))
        case "trace", Trace():
            return is_trace(value) and all(map(_is_writable, value.sources.values()))
        case "test", str() | Failure():
            return _is_text(value) or _is_failure(value)
        case "reads", dict():
            return all(isinstance(names, str) for names in value.values())
        case "differs", _:
            return isinstance(value, bool)
    return value is None and do not in ("plan", "active", "run", "reads")


def _is_writable(text: str) -> bool:
    """Half an emoji is valid JSON, but can't be written to a page."""
    return not re.search("[\ud800-\udfff]", text)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and len(value) <= MAX_TEXT and _is_writable(value)


def _is_failure(value: Any) -> bool:
    return (
        isinstance(value, Failure)
        and all(map(_is_text, (value.kind, value.text, value.line, value.function)))
        and type(value.line_number) is int
        and type(value.columns) is tuple
        and len(value.columns) in (0, 2)
        and all(type(column) is int and 0 <= column <= MAX_TEXT for column in value.columns)
        and value.kind != LOST
    )


def _is_value(value: Any, nested: bool = False) -> bool:
    if isinstance(value, tuple):
        return not nested and all(_is_value(part, nested=True) for part in value)
    if isinstance(value, np.ndarray):
        return value.size <= MAX_ENTRIES
    return value is None or (isinstance(value, Other) and _is_text(value.description))


_PLAIN_FIELDS = [f for f in dataclasses.fields(Observation) if f.default is not None]


def _is_observation(seen: Any) -> bool:
    if not (isinstance(seen, Observation) and _is_value(seen.value)):
        return False
    for field in _PLAIN_FIELDS:
        value = getattr(seen, field.name)
        if type(value) is not type(field.default):
            return False
        if isinstance(value, tuple) and not all(map(_is_text, value)):
            return False
    return seen.failure is None or _is_failure(seen.failure)
