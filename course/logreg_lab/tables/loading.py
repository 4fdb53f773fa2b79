"""The learner's own file as a Dataset."""

import re
from collections.abc import Iterable
from itertools import zip_longest
from os import PathLike
from pathlib import Path

import numpy as np

from logreg_lab.data.dataset import Dataset
from logreg_lab.tables.columns import (
    MISSING,
    BareColumn,
    Column,
    feature_column,
    features_of,
    labels_of,
    on_lines,
    some,
    text_column,
)
from logreg_lab.tables.grid import Grid, Row, TableError, fold, read_grids
from logreg_lab.tables.numbers import readings

HEADER_WITHIN = 50
SUMMARY = re.compile(r"(grand |sub)?totals?:?|sum|mean|average", re.IGNORECASE)


def load_table(
    path: str | PathLike[str],
    label: str,
    *,
    positive: str | float | None = None,
    ignore: Iterable[str] = (),
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read a CSV or Excel file, and print what was done to turn it into numbers.

    `label` names the column to predict; every other column is a feature, unless it is in `ignore`.
    `positive` says which of two labels is class 1, as in positive="spam".
    `decimal`, "." or ",", settles numbers such as 1,234 when the file does not.
    `sheet` picks a workbook's sheet; by default it is the first that has the label.
    `encoding`, such as "cp1251", is for text that is neither Unicode nor Western European.
    """
    if decimal not in (None, ".", ","):
        raise TableError(f"decimal must be '.' or ',', not {decimal!r}.")
    path, label = Path(path).expanduser(), str(label)
    notes: list[str] = []
    grids = read_grids(path, encoding=encoding)
    if not grids[0].encoding.startswith("utf") and grids[0].encoding != (encoding or "").lower():
        notes.append(
            f"Read the text as {grids[0].encoding}. If letters look wrong, save the file as "
            "'CSV UTF-8', or pass its encoding, as in encoding='cp1251'."
        )
    grid, header = _find_header(grids, label, sheet, notes)
    names = _column_names(header)
    target = _position(label, names)
    ignored = {_position(name, names) for name in ([ignore] if isinstance(ignore, str) else ignore)}
    rows = _examples(grid, header, target, notes)

    lines = [row.line for row in rows]
    # The header goes in too, so that a column which no row reaches still has its empty cells.
    cells = [c[1:] for c in zip_longest(*(r.cells for r in [header, *rows]), fillvalue="")]
    labels = text_column(names[target], cells[target], lines)
    columns = {
        at: feature_column(name, cells[at], lines)
        for at, name in enumerate(names)
        if at != target and at not in ignored
    }
    mark = decimal or _usual_mark(grid, [labels, *columns.values()])
    y, class_names = labels_of(labels, mark, positive, notes)
    features = [
        feature
        for at, column in columns.items()
        if header[at] or isinstance(column, BareColumn) or column.values
        for feature in features_of(column, mark, notes).items()
    ]
    if not features:
        raise TableError(" ".join([f"No column of {path.name} can be a feature.", *notes]))

    feature_names, X = [name for name, _ in features], np.column_stack([x for _, x in features])
    print(f"{path.name}: {len(X)} examples, {len(features)} features.", *notes, sep="\n- ")
    return Dataset(X, y, feature_names, class_names, path.name, tuple(notes))


def _find_header(
    grids: list[Grid], label: str, sheet: str | None, notes: list[str]
) -> tuple[Grid, Row]:
    """The first grid that has the label, and the fullest of its first rows that holds it."""
    sheets = [grid.sheet for grid in grids if grid.sheet]
    if sheet is not None:
        grids = [grid for grid in grids if fold(grid.sheet or "") == fold(sheet)]
        if not grids:
            raise TableError(f"No sheet is named {sheet!r}. The sheets: {some(sheets) or 'none'}.")
    for grid in grids:
        top = grid.rows[:HEADER_WITHIN]
        if headers := [row for row in top if fold(label) in map(fold, row.cells)]:
            if len(sheets) > 1:
                notes.append(f"Read only the sheet {grid.sheet!r}, of {some(sheets)}.")
            return grid, max(headers, key=lambda row: row.filled)
    top = [row for grid in grids for row in grid.rows[:HEADER_WITHIN] if row.filled]
    if not top:
        raise TableError("The file is empty.")
    likeliest = max(top, key=lambda row: row.filled)
    found = some(map(repr, likeliest.cells), 40)
    raise TableError(
        f"No column is named {label!r}. The table needs a row of column names, separated by "
        f"commas, semicolons or tabs. Line {likeliest.line} has: {found}. {' '.join(notes)}".strip()
    )


def _column_names(header: Row) -> list[str]:
    names = [header[at] or f"column {at + 1}" for at in range(len(header.cells))]
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise TableError(f"Line {header.line} names two columns {name!r}. Rename one.")
        seen.add(fold(name))
    return names


def _position(name: str, names: list[str]) -> int:
    folded = [fold(known) for known in names]
    if fold(name) not in folded:
        raise TableError(f"No column is named {name!r}. The columns: {some(names, 40)}.")
    return folded.index(fold(name))


def _examples(grid: Grid, header: Row, target: int, notes: list[str]) -> list[Row]:
    """The rows that are examples. Every other row that is not blank gets a note."""
    width = len(header.cells)
    rows = [row for row in grid.rows if row.filled]
    last = next((row for row in reversed(rows) if row.filled > 1), header)
    examples: list[Row] = []
    left_out: dict[str, list[int]] = {}
    for row in rows:
        if row is header:
            continue
        if row.line < header.line:
            reason = "above the column names"
        elif row.filled == 1:
            reason = "only one cell is filled"
        elif row.cells == header.cells:
            reason = "the column names again"
        elif _is_summary(row, last, examples):
            reason = "a summary of the other rows"
        elif any(map(str.strip, row.cells[width:])):
            raise TableError(
                f"Line {row.line} has {len(row.cells)} cells, but there are {width} column names. "
                f"Put quotation marks round any value that contains {grid.delimiter!r}."
            )
        elif row[target].casefold() in MISSING:
            reason = f"no value for {header[target]!r}"
        else:
            examples.append(row)
            continue
        left_out.setdefault(reason, []).append(row.line)
    notes += [f"Left out {on_lines(lines)}: {reason}." for reason, lines in left_out.items()]
    if not examples:
        raise TableError(
            f"There are no examples below line {header.line}, which was taken for the column "
            f"names. Each needs a value for {header[target]!r} and at least one other column."
        )
    return examples


def _is_summary(row: Row, last: Row, examples: list[Row]) -> bool:
    at = row.cells.index(next(filter(str.strip, row.cells)))
    if SUMMARY.fullmatch(row[at]) is None or not examples:
        return False
    # Among words, "average" or "total" may be an ordinary category.
    is_lone_last = row is last and all(fold(other[at]) != fold(row[at]) for other in examples)
    return is_lone_last or bool(readings(examples[0][at]))


def _usual_mark(grid: Grid, columns: list[Column | BareColumn]) -> str | None:
    """The file's decimal mark, if its numbers or its format show it."""
    numeric = [column for column in columns if isinstance(column, Column) and column.is_numeric]
    bare = [column.marks for column in columns if isinstance(column, BareColumn)]
    shown = {marks[0] for marks in bare + [column.marks for column in numeric] if len(marks) == 1}
    if shown:
        return shown.pop() if len(shown) == 1 else None
    has_commas = any("," in cell for column in numeric for cell in column.numbers)
    return "." if grid.delimiter == "," and not has_commas else None
