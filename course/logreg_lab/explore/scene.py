"""What an explorer is made of. Nothing here knows about widgets.

A `Scene` lists its controls. Its choices (such as the data set) set a `Stage`: a figure that is
built once. Its sliders then only call the stage's `draw`, which moves the animated artists.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.figure import Figure

from logreg_lab.explore.learner import Learner


@dataclass(frozen=True)
class Slider:
    """A number. With `log`, the bounds are still plain values, but `step` is in powers of ten."""

    label: str
    value: float
    low: float
    high: float
    step: float = 1
    log: bool = False


@dataclass(frozen=True)
class Player(Slider):
    """A whole number that can also be played, paused and stepped."""

    milliseconds: int = 60


@dataclass(frozen=True)
class Choice:
    """One of a few options, by name; the first, unless `start` says otherwise."""

    label: str
    options: Sequence[str]
    start: int = 0

    @property
    def value(self) -> str:
        return self.options[self.start]


@dataclass(frozen=True)
class Readout:
    """The live figures above the picture, and the sentence below it."""

    figures: Mapping[str, str]
    note: str
    warning: bool = False


@dataclass(frozen=True)
class Stage:
    """`draw` takes the sliders' values; `best_fit` finds the values for the button of that name."""

    figure: Figure
    draw: Callable[..., Readout]
    best_fit: Callable[[], Mapping[str, float]] | None = None


class Scene:
    """One explorer. `stage` is a method that takes the value of each `Choice` by name."""

    title: str
    alt: str
    controls: Mapping[str, Slider | Choice]
    stage: Callable[..., Stage]

    def __init__(self, your: Learner) -> None:
        self.your = your

    def defaults(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def split(self, values: Mapping[str, Any]) -> tuple[dict[str, str], dict[str, Any]]:
        """The values of the choices, and those of the sliders."""
        choices = {n: v for n, v in values.items() if isinstance(self.controls[n], Choice)}
        return choices, {n: v for n, v in values.items() if n not in choices}


def number(value: float, digits: int = 2) -> str:
    """A number for a readout, with a true minus sign."""
    text = f"{value:.{digits}f}" if abs(value) < 1e5 else f"{value:.1e}"
    return text.replace("-", "−") if float(text) else text.lstrip("-")
