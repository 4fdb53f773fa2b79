"""The shape in which the course hands over any data set."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray


def short_name(feature_name: str) -> str:
    """A feature's name without its unit: "bill length (mm)" -> "bill length"."""
    return feature_name.split(" (")[0]


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Examples `X` (m, n), with no column of ones, and their labels `y` (m,).

    With two classes, `y` holds 0 and 1, and `class_names` says what they stand for.
    With more, `y` holds the labels themselves, and `class_names` lists them in sorted order.
    `notes` says what was done to the source to make this table.
    """

    X: NDArray[np.float64]
    y: NDArray[Any]
    feature_names: list[str]
    class_names: list[Any]
    title: str
    notes: tuple[str, ...] = ()

    def select(self, *names: str) -> "Dataset":
        """The same examples with only the named columns, in the order given."""
        columns = [self._column_of(name) for name in names]
        return replace(
            self,
            X=np.ascontiguousarray(self.X[:, columns]),
            y=self.y.copy(),
            feature_names=[self.feature_names[column] for column in columns],
        )

    def _column_of(self, name: str) -> int:
        short_names = [short_name(feature) for feature in self.feature_names]
        for spellings in (self.feature_names, short_names):
            folded = [spelling.casefold() for spelling in spellings]
            if folded.count(name.casefold()) == 1:
                return folded.index(name.casefold())
        raise ValueError(
            f"{name!r} does not name one column. Choose from: {', '.join(self.feature_names)}."
        )

    def __repr__(self) -> str:
        examples, features = self.X.shape
        classes = ", ".join(map(str, self.class_names))
        return f"<{self.title}: {examples} examples, {features} features; classes {classes}>"
