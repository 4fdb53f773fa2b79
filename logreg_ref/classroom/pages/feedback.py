"""A student's feedback: one page for a lesson, which needs no other file and no network."""

import html
import re
from collections.abc import Iterable, Iterator

from markupsafe import Markup

from logreg_lab import catalogue, display
from logreg_ref.classroom.course import Course
from logreg_ref.classroom.gradebook.database import Gradebook
from logreg_ref.classroom.gradebook.deadlines import move_extensions_to_submissions
from logreg_ref.classroom.gradebook.lateness import LateRules
from logreg_ref.classroom.gradebook.standings import CellResult, LessonResults, Result
from logreg_ref.classroom.pages import prose
from logreg_ref.classroom.submissions import copy_receipts
from logreg_ref.classroom.templates import render
from logreg_ref.workbook.saving import replace_whole

_QUOTED_LINE = re.compile(r"^ {4}(.*\S.*)\n +\^+ *$", re.M)


def update_feedback(course: Course, lesson: str, students: Iterable[str]) -> Iterator[Result]:
    """Each student's result, once their page and nbgrader's record of their penalty follow it."""
    results = LessonResults(course, Gradebook(course.db_url), lesson, LateRules(course))
    for result in results.of(students, save_penalties=True):
        folder = course.feedback(result.student, lesson)
        # nbgrader releases a page for each notebook, so a lesson with several gets copies.
        pages = [folder / f"{name}.html" for name in results.notebooks]
        if result.status in ("missing", "ungraded"):
            for path in pages:
                path.unlink(missing_ok=True)
        else:
            for path in pages:
                replace_whole(path, page(result).encode(errors="replace"), durable=False)
            copy_receipts(course.submitted(result.student, lesson), folder)
        yield result
    move_extensions_to_submissions(course, lesson)


def page(result: Result) -> str:
    return render(
        "feedback.html",
        result=result,
        title=title_of(result.lesson),
        verdict=_verdict,
        code=_code,
        prose=prose.as_html,
    )


def title_of(lesson: str) -> str:
    known = catalogue.lessons().get(lesson)
    return known.title if known else lesson


def _verdict(cell: CellResult) -> Markup:
    tone: display.Tone = "pass" if cell.passed else "fail" if cell.attempted else "waiting"
    return Markup(display.as_html(cell.message, tone))


def _code(cell: CellResult) -> Markup:
    """The answer, with a highlight if just one of its lines is the one that the verdict quotes."""
    lines = cell.answer.split("\n")
    quoted = {line.strip() for line in _QUOTED_LINE.findall(cell.message)}
    faulty = [number for number, line in enumerate(lines) if line.strip() in quoted]
    shown = [html.escape(line) for line in lines]
    if len(faulty) == 1:
        shown[faulty[0]] = f"<mark>{shown[faulty[0]]}</mark>"
    return Markup("\n".join(shown))
