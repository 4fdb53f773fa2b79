"""The data that explorers show, under the names that their "Data" choices use."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from logreg_lab import data
from logreg_lab.data import Dataset
from logreg_lab.explore.parts.marks import Array

Sets = dict[str, Callable[[], Dataset]]


def rows(dataset: Dataset, chosen: Array) -> Dataset:
    return replace(dataset, X=dataset.X[chosen], y=dataset.y[chosen])


def divide(dataset: Dataset, count: int, seed: int = 0) -> tuple[Dataset, Dataset]:
    """`count` examples at random, and the rest. The same ones come every time."""
    # Unlike the newer generators, RandomState promises the same stream in every NumPy.
    chosen = np.random.RandomState(seed).permutation(len(dataset.y)) < count
    return rows(dataset, chosen), rows(dataset, ~chosen)


def some(dataset: Dataset, count: int, seed: int = 0) -> Dataset:
    return divide(dataset, count, seed)[0]


def spreads(dataset: Dataset) -> Array:
    return np.where(np.ptp(dataset.X, axis=0) > 0, dataset.X.std(axis=0), 1)


def design(dataset: Dataset, points: Array | None = None, scaled: bool = True) -> Array:
    """The model's inputs for these points (by default the examples), on the data set's scale."""
    # Always through a Dataset, so that a bare matrix cannot make this an answer to add_intercept.
    shown = dataset if points is None else replace(dataset, X=points)
    centre, spread = (dataset.X.mean(axis=0), spreads(dataset)) if scaled else (0, 1)
    return np.c_[shown.X[:, 0] ** 0, (shown.X - centre) / spread]


def tumours() -> Dataset:
    return data.tumours().select("radius", "texture")


def gentoos(*features: str) -> Dataset:
    birds = data.penguins().select(*features)
    labels = np.where(birds.y == "Gentoo", 1, 0)
    return replace(birds, y=labels, class_names=["other species", "Gentoo"])


def ring() -> Dataset:
    """Simulated: class 1 lies outside a circle, give or take some noise."""
    random = np.random.RandomState(3)
    points = random.uniform(-1.75, 1.75, (300, 2))
    outside = np.hypot(*points.T) + random.normal(0, 0.16, 300) > 1.3
    names = ["simulated feature 1", "simulated feature 2"]
    return Dataset(points, outside.astype(int), names, ["inner", "outer"], "Ring (simulated)")


ONE_FEATURE: Sets = {
    "Tumours": lambda: some(data.tumours().select("radius"), 120),
    # In this sample the species overlap enough for the best theta to lie on the maps.
    "Penguins": lambda: some(gentoos("flipper length"), 120, seed=6),
}
CURVED: Sets = {"Chinstrap penguins": data.chinstraps, "Ring (simulated)": ring, "Tumours": tumours}
