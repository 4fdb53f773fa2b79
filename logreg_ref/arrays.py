"""Names for the arrays and functions that the mathematics passes around."""

from collections.abc import Callable
from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Vector: TypeAlias = NDArray[Any]
Matrix: TypeAlias = NDArray[Any]
Objective: TypeAlias = Callable[[Vector], tuple[float, Vector]]
