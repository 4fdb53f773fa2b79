"""Reading a notebook as people really save it, and telling which lesson it is."""

import json
import re
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from logreg_lab.catalogue import exercises, lessons
from logreg_lab.checker.observe.syntax import MAX_CELL_CHARACTERS
from logreg_lab.notebook.definitions import functions_in
from logreg_ref.workbook.errors import UserError

MAX_BYTES = 64 * 2**20
MAX_BRACKETS = 2_000_000
MAX_DEPTH = 64
MAX_CELLS = 2_000
MAX_CODE_CHARACTERS = 1_000_000
_CONTAINERS = (dict, list)

OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive or an office document",
    b"<": "a web page",
    b"\x00\x05\x16\x07": "a macOS resource file",
}


class Unreadable(UserError):
    """The message is the cause, worded to follow the file's name and a colon."""


def read_notebook(path: Path) -> NotebookNode:
    """The notebook at `path`, in which every cell has a type, metadata and one source string."""
    try:
        _check_size(path.stat().st_size)
        content = path.read_bytes()
    except OSError as error:
        raise Unreadable(f"the file can't be opened ({error.strerror})") from error
    return parse_notebook(content)


def parse_notebook(content: bytes) -> NotebookNode:
    _check_size(len(content))
    if _brackets(content) > MAX_BRACKETS and _brackets(_outside_strings(content)) > MAX_BRACKETS:
        raise Unreadable(f"the file holds more than {MAX_BRACKETS:,} lists and objects")
    too_deep = Unreadable(f"the file is nested more than {MAX_DEPTH} levels deep")
    try:
        notebook = json.loads(content)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise Unreadable(_why_not_json(content, getattr(error, "lineno", 1))) from error

    if isinstance(notebook, dict) and "worksheets" in notebook:
        raise Unreadable("the notebook is in format 3; open it in Jupyter and save it again")
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise Unreadable("the file is JSON, but not a notebook: it has no list of cells")
    if len(notebook["cells"]) > MAX_CELLS:
        raise Unreadable(f"the notebook has more than {MAX_CELLS:,} cells")
    if _is_too_deep(notebook):
        raise too_deep
    cells = [_tidy_cell(cell, number) for number, cell in enumerate(notebook["cells"], 1)]
    # A longer cell, which is usually pasted data, is never parsed.
    lengths = (len(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    if sum(length for length in lengths if length <= MAX_CELL_CHARACTERS) > MAX_CODE_CHARACTERS:
        raise Unreadable(f"the notebook has more than {MAX_CODE_CHARACTERS:,} characters of code")
    metadata = _tidy_metadata(notebook.get("metadata"))
    return as_nodes({"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells})


def as_nodes(value: dict[str, Any] | list[Any]) -> Any:
    """A deep copy, as nbformat's `from_dict` makes, but without `NotebookNode`'s slow methods."""
    if isinstance(value, list):
        return [as_nodes(item) if isinstance(item, _CONTAINERS) else item for item in value]
    node = dict.__new__(NotebookNode)
    for key, item in value.items():
        dict.__setitem__(node, key, as_nodes(item) if isinstance(item, _CONTAINERS) else item)
    return node


def role_of(cell: NotebookNode) -> str | None:
    """text, setup, demo, answer, check or written; None for a cell that is not the course's."""
    return _text(cell["metadata"].get("logreg", {}).get("role"))


def grade_id_of(cell: NotebookNode) -> str | None:
    return _text(cell["metadata"].get("nbgrader", {}).get("grade_id"))


def lesson_of(notebook: NotebookNode) -> str | None:
    """The lesson's id, from its metadata, its set-up cell, or the functions that it defines."""
    if (lesson := _text(notebook.metadata.get("logreg", {}).get("lesson"))) in lessons():
        return lesson
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    started = re.search(r"""^start_lesson\(["'](\w+)["']""", code, re.M)
    if started and started[1] in lessons():
        return started[1]

    found = [exercises()[name].id for name in functions_in(code) if name in exercises()]
    # A lesson may hold copies of earlier lessons' functions, but hardly of later ones.
    return max(found, default=None)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(
            f"the file is larger than {MAX_BYTES // 2**20} MB; clear its outputs and save it again"
        )


def _brackets(content: bytes) -> int:
    return content.count(b"[") + content.count(b"{")


def _outside_strings(content: bytes) -> bytes:
    """Printed arrays are full of brackets, which cost nothing to read."""
    unescaped = content.replace(b"\\\\", b"").replace(b'\\"', b"")
    return b"".join(unescaped.split(b'"')[::2])


def _why_not_json(content: bytes, line: int) -> str:
    start = content.decode("utf-8-sig", errors="replace").strip()
    if not start.strip("\0"):
        return "the file is empty"
    for signature, kind in OTHER_FORMATS.items():
        if content.lstrip().startswith(signature):
            return f"the file is {kind}, not a notebook"
    if not start.startswith("{"):
        return "the file is not a notebook; it may be a script or text that was renamed"
    if "\n<<<<<<< " in start:
        return "the file holds an unresolved merge conflict"
    if "\ufffd" in start:
        return "the file is not UTF-8 text; it may have been saved by a text editor"
    return f"the file is cut short or damaged: its JSON breaks off at line {line}"


def _is_too_deep(notebook: dict[str, Any]) -> bool:
    level: list[Any] = [notebook]
    for _ in range(MAX_DEPTH):
        contents = (parent.values() if isinstance(parent, dict) else parent for parent in level)
        level = [item for items in contents for item in items if type(item) in _CONTAINERS]
        if not level:
            return False
    return True


def _tidy_cell(cell: Any, number: int) -> dict[str, Any]:
    source = (cell.get("source") or "") if isinstance(cell, dict) else None
    lines: list[Any] = source if isinstance(source, list) else [source]
    if not all(isinstance(line, str) for line in lines):
        raise Unreadable(f"cell {number} is damaged: its source is not text")
    tidy: dict[str, Any] = {
        "cell_type": cell["cell_type"] if cell.get("cell_type") in ("code", "markdown") else "raw",
        "metadata": _tidy_metadata(cell.get("metadata")),
        # Half an emoji is valid JSON, but can't be saved or hashed.
        "source": "".join(lines).replace("\r\n", "\n").encode(errors="replace").decode(),
    }
    # Colab keeps a cell's id in its metadata.
    if cell_id := _text(cell.get("id")) or _text(tidy["metadata"].get("id")):
        tidy["id"] = cell_id
    if tidy["cell_type"] == "code":
        outputs, count = cell.get("outputs"), cell.get("execution_count")
        tidy["outputs"] = outputs if isinstance(outputs, list) else []
        tidy["execution_count"] = count if isinstance(count, int) else None
    elif isinstance(cell.get("attachments"), dict):
        tidy["attachments"] = cell["attachments"]
    return tidy


def _tidy_metadata(metadata: Any) -> dict[str, Any]:
    items = metadata.items() if isinstance(metadata, dict) else ()
    return {k: v for k, v in items if k not in ("logreg", "nbgrader") or isinstance(v, dict)}


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None
