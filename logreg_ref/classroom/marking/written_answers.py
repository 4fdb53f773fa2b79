"""Finds what a student wrote for a question outside its cell, so that the marker sees it.

A blank answer gets 0 without anyone looking. Taking a note for an answer only costs the marker a
glance, so whatever may be one is taken.
"""

import ast
import re
import warnings
from collections.abc import Iterator

from nbformat import NotebookNode

from logreg_lab.checker.observe.syntax import MAX_CELL_CHARACTERS
from logreg_lab.notebook.definitions import parse
from logreg_ref.workbook.matching import same_text, takes_answer
from logreg_ref.workbook.reading import grade_id_of

MIN_WORDS_AMONG_CODE = 3
# Scripts that have no spaces count a word for each character.
_WORD = re.compile(r"[\u2e80-\ud7ff]|[^\W\d_]{2,}")
_COMMENT = re.compile(r"(?:^|\s)#+ *(.*)", re.M)


def gather_prose(notebook: NotebookNode, template: NotebookNode) -> list[str]:
    """Copy such prose into the repaired notebook's answer cells. Returns those that were blank."""
    given = {cell.id: cell for cell in template.cells}
    cells = notebook.cells
    if all(cell.id in given for cell in cells):
        return []
    known = {line.strip() for cell in template.cells for line in cell.source.splitlines()}
    graded = [i for i, c in enumerate(cells) if c.id in given and _is_graded(c)]
    filled, moved = [], []
    for number, at in enumerate(graded):
        question = cells[at]
        if not (takes_answer(question) and question.metadata.nbgrader.get("grade")):
            continue
        end = next((i for i in range(at + 1, len(cells)) if cells[i].id in given), len(cells))
        below = [i for i in range(at + 1, end) if cells[i].cell_type == "markdown"]
        blank = same_text(question, given[question.id])
        near = below
        if blank:
            bounds = [-1, *graded, len(cells)]
            # From one graded cell to the next, and the notebook's end, where people add things.
            stretch = {
                *range(bounds[number] + 1, bounds[number + 2]),
                *range(graded[-1], len(cells)),
            }
            near = [i for i in sorted(stretch) if cells[i].id not in given]
        elif question.cell_type != "markdown":
            continue
        cells[at] = answer = NotebookNode(question)
        texts = [text for i in near if (text := _text_for(answer, cells[i], known))]
        if texts:
            text = "\n\n".join(texts if blank else [question.source, *texts])
            # As comments, code is not run a second time.
            answer.source = re.sub("(?m)^", "# ", text) if answer.cell_type == "code" else text
            filled += [grade_id_of(question) or ""] * blank
            moved += below if answer.cell_type == "markdown" else []
    notebook.cells = [cell for i, cell in enumerate(cells) if i not in moved]
    return filled


def _is_graded(cell: NotebookNode) -> bool:
    return takes_answer(cell) or bool(cell.metadata.get("nbgrader", {}).get("grade"))


def _text_for(answer: NotebookNode, cell: NotebookNode, known: set[str]) -> str:
    """The cell's own lines, if they may answer the question. Its pictures go to `answer`."""
    lines = [
        line for line in cell.source.splitlines() if not line.strip() or line.strip() not in known
    ]
    text = "\n".join(lines).strip()
    if cell.cell_type == "code" and answer.cell_type != "code":
        text = "\n".join(_prose_in(cell.source, text))
    for name, picture in cell.get("attachments", {}).items() if answer.cell_type != "code" else ():
        held = dict(answer.get("attachments", {}))
        free = name if name not in held else f"{len(held)}-{name}"
        answer["attachments"] = held | {free: picture}
        text = text.replace(f"attachment:{name}", f"attachment:{free}")
    return text


def _prose_in(source: str, new_lines: str) -> Iterator[str]:
    """The comments and strings that a student added to a code cell, or all that is no Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = parse(source[:MAX_CELL_CHARACTERS])
    except SyntaxError, ValueError, RecursionError, MemoryError:
        if len(source) <= MAX_CELL_CHARACTERS and _WORD.search(new_lines):
            yield new_lines
        return
    strings = [
        node.value.strip()
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        # A string may begin in one line and end in another, or be written with escapes.
        if (first := _WORD.search(node.value)) and first[0] in new_lines
        if any(line in new_lines for line in source.splitlines()[node.lineno - 1 : node.end_lineno])
    ]
    parts = [*_COMMENT.findall(new_lines), *strings]
    only_words = all(
        isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        for statement in tree.body
    )
    if any(len(_WORD.findall(p)) >= (1 if only_words else MIN_WORDS_AMONG_CODE) for p in parts):
        yield from parts
    elif only_words and new_lines:
        yield new_lines
