"""Numbers as spreadsheets show them: 1,234.5 or 1.234,5, perhaps with % or a currency sign."""

import math
import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

MARKS = ".,"
SIGNS = "%$€£¥₹"
UNIT = re.compile(rf"\s*([{SIGNS}])\s*")
DECORATION = re.compile(f"[{SIGNS}−(]")


def _grammar(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+"
    return re.compile(
        rf"[+-]?(?:(?:{grouped}|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?", re.ASCII
    )


GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
# Among texts of these characters alone, `float` accepts just what the grammar does.
BARE = {mark: re.compile(rf"[0-9eE+\-{mark}]+") for mark in MARKS}
TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def parse_number(text: str, mark: str) -> float | None:
    """The finite number that `text` spells when `mark` is the decimal mark, if there is one."""
    grammar = GRAMMARS[mark]
    if not grammar.fullmatch(text):
        if not DECORATION.search(text):
            return None
        text = UNIT.sub("", text, count=1).replace("−", "-")
        if text.startswith("(") and text.endswith(")"):  # an accountant's minus
            text = "-" + text[1:-1]
        if not grammar.fullmatch(text):
            return None
    number = float(text.translate(TO_PYTHON[mark]))
    return number if math.isfinite(number) else None


def parse_numbers(texts: Iterable[str], mark: str) -> dict[str, float]:
    return {text: number for text in texts if (number := parse_number(text, mark)) is not None}


def parse_bare_numbers(texts: list[str]) -> tuple[NDArray[np.float64], list[str]] | None:
    """All the numbers at once, and the decimal marks that can read them.

    None if any has a unit, thousands or two readings, or is no number: `parse_number` is for those.
    """
    joined = "".join(texts)
    marks = [mark for mark in MARKS if BARE[mark].fullmatch(joined)]
    if not marks or (len(marks) == 1 and all(len(readings(text)) == 2 for text in texts)):
        return None
    if marks == [","]:
        texts = [text.replace(",", ".") for text in texts]
    try:
        numbers = np.fromiter(map(float, texts), np.float64, len(texts))
    except ValueError:
        return None
    return (numbers, marks) if np.isfinite(numbers).all() else None


def readings(text: str) -> dict[str, float]:
    """What `text` is worth under each decimal mark that can read it."""
    return {mark: number for mark in MARKS if (number := parse_number(text, mark)) is not None}


def unit_of(text: str) -> str:
    found = UNIT.search(text)
    return found[1] if found else ""
