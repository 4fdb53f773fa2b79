"""What the learner's code did, as the plain data that goes from observing to judging."""

from dataclasses import dataclass
from typing import Any

MAX_ENTRIES = 100_000
MAX_TEXT = 300
COURSE = "course."
"""What stands before the name of a notebook's function, where a library's has its module."""
REPEATEDLY = 3
"""The most times that one call's `called` lists a function."""


@dataclass(frozen=True)
class Failure:
    """An exception, or a reason why there was nothing to call."""

    kind: str
    text: str = ""
    line: str = ""
    line_number: int = 0
    function: str = ""
    columns: tuple[int, ...] = ()
    """The start and end of the part of `line` that raised, if they are known."""


@dataclass(frozen=True)
class Other:
    """A result that is not made of numbers or labels, such as a function."""

    description: str


@dataclass(frozen=True)
class Observation:
    """What one call did."""

    value: Any = None
    """None, an array, an `Other`, or a tuple of these."""
    failure: Failure | None = None
    changed: tuple[str, ...] = ()
    printed: bool = False
    calls: int = 0
    """How often it called the function that it was given."""
    called: tuple[str, ...] = ()
    """What it called, apart from NumPy and Python's own library."""
    unused: tuple[str, ...] = ()
    outside: tuple[str, ...] = ()
    """Data that it took from the notebook, and not from its arguments."""
    grew: tuple[str, ...] = ()
    """Lists that outlive a call, and are longer than when the check began."""
    misplaced: tuple[str, ...] = ()
    """Its parameters, if their names show that they are in another order."""
    returned_none: bool = False
    """Whether None came from a `return` that has a value, and not from the lack of one."""
    values: tuple[str, ...] = ()
    """What the variables were, on the line that raised."""
    bad_call: tuple[str, ...] = ()
    """The earlier exercise inside which it raised, and then each misfit in its arguments."""


NOT_TRIED = Observation(failure=Failure("NotTried"))
"""For a case that was left out. No rule that is about all the results then holds."""
