"""The learner's functions, made safe for an explorer to call."""

import contextlib
import io
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

Function = Callable[..., Any]


class LearnerError(Exception):
    """One of the learner's functions raised. The message names it."""


class Learner:
    """Each function as an attribute. It gets copies of arrays; its lists come back as arrays."""

    def __init__(self, functions: Mapping[str, Function]) -> None:
        self._functions = {name: _guarded(name, function) for name, function in functions.items()}

    def __getattr__(self, name: str) -> Function:
        try:
            return vars(self)["_functions"][name]
        except KeyError:
            raise AttributeError(name) from None


def _guarded(name: str, function: Function) -> Function:
    def call(*arguments: Any, **options: Any) -> Any:
        copies = [a.copy() if isinstance(a, np.ndarray) else a for a in arguments]
        try:
            return _plain(function(*copies, **options))
        except LearnerError:
            raise  # from another of the learner's functions, called by this one
        except Exception as error:
            raise LearnerError(
                f"Your `{name}` raised {type(error).__name__} with these settings: {error}\n"
                f"Look at the exercise `{name}`, run its cell, and then run this cell again."
            ) from error

    return call


def _plain(result: Any) -> Any:
    if isinstance(result, tuple | list) and len({np.shape(part) for part in result}) > 1:
        return tuple(_plain(part) for part in result)  # such as (cost, gradient)
    return np.array(result)[()]


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """Keep the learner's prints and warnings out of the explorer's cell."""
    with contextlib.ExitStack() as stack:
        stack.enter_context(np.errstate(all="ignore"))
        # These two change the whole process, so from another thread they would silence a running
        # cell. Jupyter sends what such a thread prints to its log, not to the notebook.
        if threading.current_thread() is threading.main_thread():
            stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
            stack.enter_context(warnings.catch_warnings(action="ignore"))
        yield
