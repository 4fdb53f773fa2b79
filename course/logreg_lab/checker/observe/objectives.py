"""The course's optimiser asks three times about each point. An objective need work only once."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np


def _key(value: Any) -> Any:
    if type(value) is np.ndarray and value.dtype.kind in "biuf":
        return value.tobytes(), value.dtype, value.shape, value.strides
    # What is not a plain number may have changed since the last call, and so matches nothing.
    return (value, type(value)) if isinstance(value, int | float) else object()


def remembering(objective: Callable[..., Any]) -> Callable[..., Any]:
    """For the course's own code, whose (cost, gradient) depends on its arguments alone."""
    last_key: list[Any] | None = None
    last: Any = None

    @functools.wraps(objective)
    def remembered(*args: Any, **named: Any) -> Any:
        nonlocal last_key, last
        key = [*map(_key, args), *named, *map(_key, named.values())]
        if key != last_key:
            result = objective(*args, **named)
            if not (type(result) is tuple and type(result[0]) is np.float64):
                return result
            last_key, last = key, result
        return last[0], last[1].copy()

    return remembered
