"""The inputs of a check, as plain data that can be stored or sent to another process."""

import __future__

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

import numpy as np

RULES = 2
"""The edition of this kit's rules. It goes up whenever a check becomes stricter."""


COMPILED: dict[str, CodeType] = {}
"""By its source. A grader's child is sent what it will need."""


def compiled(source: str) -> CodeType:
    if source not in COMPILED:
        flags = __future__.annotations.compiler_flag
        COMPILED[source] = compile(source, "<course>", "exec", flags)
    return COMPILED[source]


def define(*sources: str) -> dict[str, Any]:
    """Run the course's own function definitions in a namespace that holds only `np`."""
    namespace: dict[str, Any] = {"np": np}
    for source in sources:
        exec(compiled(source), namespace)
    return namespace


@dataclass(frozen=True)
class Snippet:
    """A function as data: its source, and the values of its last parameters."""

    name: str
    source: str
    bound: dict[str, Any] = field(default_factory=dict)

    @functools.cached_property
    def function(self) -> Callable[..., Any]:
        return functools.partial(define(self.source)[self.name], **self.bound)


@dataclass(frozen=True)
class Case:
    """One call of an exercise's function."""

    args: dict[str, Any]
    """Passed by position, so learners may rename their parameters."""
    edge: str = ""
    """What is unusual here, to follow "for": "an exact tie". Failing only these costs half."""
    notes: dict[str, Any] = field(default_factory=dict)
    """Facts for judging that the function is not given, such as held-out labels."""
    repeatable: bool = True
    """False where rounding can send one wrong answer to very different results."""
    since: int = 1
    """The first edition of the rules that asks this. Students with an older kit are spared it."""
    tolerance: float | None = None
    """In place of the exercise's, where this case needs a finer or a coarser one."""
