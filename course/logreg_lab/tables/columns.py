"""From one column of text to features or labels, with a note on each decision."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg_lab.tables.grid import TableError, fold, tidy
from logreg_lab.tables.numbers import MARKS, parse_bare_numbers, parse_numbers, readings, unit_of

MAX_CATEGORIES = 20
MAX_CLASSES = 100
MISSING = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "?"}
USUAL_GAPS = {"NaN", *MISSING, *map(str.upper, MISSING)}
# Among numbers these mean "no value" too. Among words they may be categories.
MISSING_NUMBER = {"none", "missing", "unknown", "-", "--", "–", "—", ".", "#div/0!", "#value!"}
DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b|\d{1,2}[ -][^\W\d]{3,9}[ -]\d{2,4}$")
IDENTIFIER = re.compile(
    r"(?i:^(column \d+|unnamed: 0|index|row|rownames)$|(^|[ _.])id$)|[a-z]I[dD]$"
)
WHOLE = re.compile(r"\d+([.,]0+)?")
MEASURE = re.compile(r"(.*\d) ?((?:[^\W\d]|°)[^\s\d]{0,9})")
NEGATIVE = re.compile(r"(no|non|not|nein|false|falsch|faux|negative)\b")

Features = dict[str, NDArray[np.float64]]


def some(items: Iterable[object], limit: int = 5) -> str:
    """The first few items, and how many more there are."""
    texts = [str(item) for item in items]
    rest = f" and {len(texts) - limit} more" if len(texts) > limit else ""
    return ", ".join(texts[:limit]) + rest


def on_lines(lines: list[int]) -> str:
    return f"line{'s' * (len(lines) > 1)} {some(lines)}"


@dataclass
class Column:
    name: str
    cells: list[str]
    lines: list[int]

    @cached_property
    def values(self) -> dict[str, int]:
        """Each different cell that is not missing, and how often it occurs."""
        counts = Counter(self.cells).items()
        return {cell: count for cell, count in counts if cell.casefold() not in MISSING}

    @cached_property
    def by_mark(self) -> dict[str, dict[str, float]]:
        """Under each decimal mark, the cells that spell a number, and that number."""
        return {mark: parse_numbers(self.values, mark) for mark in MARKS}

    @cached_property
    def numbers(self) -> list[str]:
        point, comma = self.by_mark.values()
        return [cell for cell in self.values if cell in point or cell in comma]

    @cached_property
    def words(self) -> list[str]:
        numbers = set(self.numbers)
        others = (cell for cell in self.values if cell not in numbers)
        return [cell for cell in others if cell.casefold() not in MISSING_NUMBER]

    @cached_property
    def is_numeric(self) -> bool:
        count = self.values.__getitem__
        return sum(map(count, self.numbers)) > sum(map(count, self.words))

    @cached_property
    def marks(self) -> list[str]:
        """The decimal marks under which every number here can be read."""
        return [mark for mark in MARKS if len(self.by_mark[mark]) == len(self.numbers)]

    def error(self, cell: str, problem: str) -> TableError:
        line = self.lines[self.cells.index(cell)]
        return TableError(f"Line {line}, column {self.name!r}: {cell!r} {problem}")


@dataclass
class BareColumn:
    """Nothing but bare numbers and gaps, so that no cell needs a look of its own."""

    name: str
    numbers: NDArray[np.float64]
    marks: list[str]
    lines: list[int]


def text_column(name: str, cells: Sequence[str], lines: list[int]) -> Column:
    tidied = {cell: tidy(cell) for cell in set(cells)}
    return Column(name, [tidied[cell] for cell in cells], lines)


def feature_column(name: str, cells: Sequence[str], lines: list[int]) -> Column | BareColumn:
    """Either kind gives the same feature. The bare one is far quicker."""
    filled = [cell not in USUAL_GAPS for cell in cells]
    if IDENTIFIER.search(name) or not (bare := parse_bare_numbers([*compress(cells, filled)])):
        return text_column(name, cells, lines)
    numbers = np.full(len(cells), np.nan)
    numbers[np.array(filled)], marks = bare
    return BareColumn(name, numbers, marks, lines)


def features_of(column: Column | BareColumn, usual_mark: str | None, notes: list[str]) -> Features:
    """The features that a column gives: one for numbers, several for categories, or none."""
    if isinstance(column, BareColumn):
        return {column.name: _without_gaps(column, column.numbers, notes)}
    column = _without_its_unit(column, notes)
    if reason := _reason_to_leave_out(column):
        notes.append(f"Left out {column.name!r}: {reason}.")
        return {}
    if column.is_numeric:
        return {column.name: _numbers(column, usual_mark, notes)}
    return _indicators(column, notes)


def _without_its_unit(column: Column, notes: list[str]) -> Column:
    """Cells such as "172 cm" are numbers if every one of them has the same unit."""
    if column.numbers:
        return column
    measures = [
        found for found in map(MEASURE.fullmatch, column.words) if found and readings(found[1])
    ]
    if len(measures) < len(column.words) or len({found[2] for found in measures}) != 1:
        return column
    notes.append(f"Read {column.name!r} without its unit, {measures[0][2]}.")
    numbers = {found[0]: found[1] for found in measures}
    return Column(column.name, [numbers.get(cell, cell) for cell in column.cells], column.lines)


def _reason_to_leave_out(column: Column) -> str | None:
    if not column.values:
        return "it is empty"
    if column.is_numeric:
        all_differ = len(column.numbers) == len(column.cells)
        if (
            all_differ
            and IDENTIFIER.search(column.name)
            and all(map(WHOLE.fullmatch, column.cells))
        ):
            return "it numbers the rows, and measures nothing"
        return None
    if all(DATE.match(cell) for cell in column.values):
        return "it holds dates"
    kinds = len({cell.casefold() for cell in column.values})
    if kinds > MAX_CATEGORIES or 2 < kinds == len(column.cells):
        return f"it is text with {kinds} different values, too many to be categories"
    if kinds == 1 and all(cell in column.values for cell in column.cells):
        return "it is the same text in every row"
    return None


def _numbers(column: Column, usual_mark: str | None, notes: list[str]) -> NDArray[np.float64]:
    if column.words:
        raise column.error(
            column.words[0],
            "is not a number, though most of the column is. Correct or empty that cell, "
            f"or pass ignore=[{column.name!r}].",
        )
    units = {unit_of(cell): cell for cell in column.numbers}
    if len(units) > 1:
        first, second, *_ = units.values()
        raise column.error(second, f"is not in the unit of {first!r}. Write them all one way.")
    if unit := next(iter(units)):
        notes.append(f"Read {column.name!r} without its {unit} sign.")

    by_cell = column.by_mark[_decimal_mark(column, usual_mark)]
    numbers = np.array([by_cell.get(cell, np.nan) for cell in column.cells])
    return _without_gaps(column, numbers, notes)


def _without_gaps(
    column: Column | BareColumn, numbers: NDArray[np.float64], notes: list[str]
) -> NDArray[np.float64]:
    gaps = np.isnan(numbers)
    if gaps.any():
        numbers[gaps] = median = np.median(numbers[~gaps])
        lines = [column.lines[row] for row in np.flatnonzero(gaps)]
        notes.append(
            f"{column.name!r} has no value on {on_lines(lines)}: filled in its median, {median:g}."
        )
    return numbers


def _decimal_mark(column: Column, usual_mark: str | None) -> str:
    if not column.marks:
        point, comma = (
            next(cell for cell in column.numbers if cell not in column.by_mark[other])
            for other in ",."
        )
        raise column.error(comma, f"has another decimal mark than {point!r}. Use only one.")
    if usual_mark in column.marks:
        return usual_mark
    if len(column.marks) == 2:
        for cell, number in column.by_mark["."].items():
            if number != (other := column.by_mark[","][cell]):
                raise column.error(
                    cell,
                    f"could be {number:g} or {other:g}. "
                    "Say which mark is the decimal one: pass decimal='.' or decimal=','.",
                )
    return column.marks[0]


def _one_spelling(column: Column, notes: list[str]) -> list[str]:
    """The cells, each in the commonest letter case of its value. A missing one is empty."""
    spellings: dict[str, str] = {}
    for cell, _ in Counter(column.cells).most_common():
        if cell in column.values:
            spellings.setdefault(cell.casefold(), cell)
    merged = [
        f"{cell!r} as {usual!r}"
        for cell in column.values
        if (usual := spellings[cell.casefold()]) != cell
    ]
    if merged:
        notes.append(f"In {column.name!r}, read {some(merged)}.")
    usual_of = {cell: spellings[cell.casefold()] for cell in column.values}
    return [usual_of.get(cell, "") for cell in column.cells]


def _no_before_yes(text: str) -> tuple[bool, str]:
    return not NEGATIVE.match(text.casefold()), text.casefold()


def _indicators(column: Column, notes: list[str]) -> Features:
    cells = np.array([cell or "(missing)" for cell in _one_spelling(column, notes)])
    baseline, *others = sorted(set(cells.tolist()), key=_no_before_yes)
    notes.append(
        f"{column.name!r} is text: made a 0/1 column for {some(map(repr, others))}. "
        f"{baseline!r} is 0 throughout."
    )
    return {f"{column.name} = {category}": (cells == category).astype(float) for category in others}


def labels_of(
    column: Column, usual_mark: str | None, positive: str | float | None, notes: list[str]
) -> tuple[NDArray[Any], list[Any]]:
    """`y` and the class names, as a Dataset holds them. No cell may be missing."""
    if len(column.numbers) == len(column.values):
        y = _numbers(column, usual_mark, notes)
        if np.all((y == y.round()) & (abs(y) < 2**53)):
            y = y.astype(int)
    else:
        y = np.array(_one_spelling(column, notes))
    counts = Counter(y.tolist())
    classes = sorted(counts)
    if len(classes) == 1:
        raise TableError(f"{column.name!r} is {classes[0]!r} in every row. It needs two classes.")
    if len(classes) > MAX_CLASSES or 10 < len(classes) > len(y) / 2:
        raise TableError(
            f"{column.name!r} has {len(classes)} different values in {len(y)} rows, so it does "
            "not look like a class. Choose another column, or group its values first."
        )
    if len(classes) > 2:
        if positive is not None:
            raise TableError(
                f"positive= chooses between two classes, but {column.name!r} has {len(classes)}: "
                f"{some(map(repr, classes), 20)}. Leave it out, or group them into two first."
            )
        sizes = [f"{label!r} ({counts[label]})" for label in classes]
        notes.append(f"y is {column.name!r}, with {len(classes)} classes: {some(sizes, 20)}.")
        return y, classes
    no, yes = sorted(classes, key=_no_before_yes) if y.dtype.kind == "U" else classes
    if positive is not None and not _is_named(yes, positive):
        if not _is_named(no, positive):
            raise TableError(
                f"{column.name!r} is never {positive!r}. Pass positive={yes!r} or positive={no!r}."
            )
        no, yes = yes, no
    swap = f" To swap them, pass positive={no!r}." if positive is None else ""
    notes.append(
        f"y is 1 where {column.name!r} is {yes!r} ({counts[yes]} of {len(y)} rows), "
        f"and 0 where it is {no!r}.{swap}"
    )
    return (y == yes).astype(int), [str(no), str(yes)]


def _is_named(label: str | float, name: str | float) -> bool:
    return label == name or fold(str(label)) == fold(str(name))
