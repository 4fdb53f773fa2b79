"""The commands that move a lesson between a class folder and an LMS."""

from collections import Counter
from collections.abc import Sequence
from datetime import tzinfo
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from logreg_ref.errors import UserError

if TYPE_CHECKING:
    from logreg_ref.classroom.course import Course
    from logreg_ref.classroom.results import Result

Lesson = Annotated[str, typer.Argument(metavar="LESSON", help="Its name or its number.")]
AnyLesson = Annotated[
    str | None, typer.Argument(metavar="[LESSON]", help="Default: every lesson with work.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", dir_okay=False, help="Write here.")
]


def handout(
    lesson: Lesson,
    answers_through: Annotated[
        str | None,
        typer.Option(metavar="LESSON", help="Include the answers up to this earlier lesson."),
    ] = None,
    output: Output = None,
) -> None:
    """Make the zip that students get: handouts/LESSON.zip."""
    from logreg_ref.classroom.course import Course
    from logreg_ref.classroom.handout import write_handout

    course = Course.find()
    lesson = course.lesson(lesson)
    last = course.lesson(answers_through) if answers_through else None
    target = output or course.root / "handouts" / f"{lesson}.zip"
    extras = write_handout(course, lesson, target, last)
    answers = f"the answers up to {last}" if last else "no answers"
    typer.echo(f"Wrote {target}. It holds {answers}.")
    if extras:
        typer.echo(f"It also holds your own {', '.join(extras)}.")


def collect(
    lesson: Lesson,
    path: Annotated[
        Path, typer.Argument(metavar="PATH", exists=True, help="A zip, a folder or one notebook.")
    ],
    timezone: Annotated[
        str | None,
        typer.Option(metavar="ZONE", help="The LMS's, as Europe/Paris. Default: this computer's."),
    ] = None,
    worksheet: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="Moodle's grading worksheet, for times and addresses."),
    ] = None,
) -> None:
    """Sort a Canvas, Moodle, Blackboard, Brightspace or plain download into submitted/."""
    from logreg_ref.classroom.course import Course
    from logreg_ref.classroom.lms.collect import collect
    from logreg_ref.classroom.lms.senders import MOODLE

    course = Course.find()
    lesson = course.lesson(lesson)
    done = collect(course, lesson, path, _zone(timezone), worksheet)
    _list("Files not placed", done.unplaced)
    _list("Students who need a look", done.alerts)
    if not done.changes:
        raise UserError(f"No file in {path} names a student. Put each one's work in a folder.")
    counts = ", ".join(f"{count} {change}" for change, count in done.changes.most_common())
    typer.echo(f"Read as a {done.system} download. Students: {counts}.")
    if done.late:
        typer.echo(
            f"Marked late: {done.late}. Canvas gives no times, so no points are taken off here. "
            "Use Canvas's own late policy."
        )
    if done.system == MOODLE and not worksheet:
        typer.echo("Moodle gives no times. For a due date to apply, collect with --worksheet.")
    if done.undated:
        typer.echo(
            f"Students whose time could not be read, and who so count as on time: {done.undated}. "
            "Download again with the LMS in English, and do not open the files in a spreadsheet."
        )
    typer.echo(f"Next: logreg class grade {lesson}")


def export(
    lesson: AnyLesson = None,
    into: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="Fill in a copy of this Canvas or Moodle file."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The Canvas column for this lesson.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace marks that were entered in the LMS.")
    ] = False,
    output: Output = None,
) -> None:
    """Write grades.csv: every score, or with --into, your LMS's gradebook filled in."""
    from logreg_ref.classroom.course import Course
    from logreg_ref.classroom.lms.export import write_grades
    from logreg_ref.classroom.lms.filling import fill

    if (column or overwrite) and not into:
        raise UserError("--column and --overwrite need --into, with your LMS's gradebook file.")
    course = Course.find()
    results = _results(course, lesson)
    target = output or course.root / "grades.csv"
    if not into:
        write_grades(course, results, target)
        counts = Counter(result.status for result in results).most_common()
        typer.echo(f"Wrote {target}: {', '.join(f'{n} {status}' for status, n in counts)}.")
        if any(result.score is None for result in results):
            typer.echo("Missing, unreadable and ungraded work has an empty score, not 0.")
        _say_what_is_unmarked(results)
        return

    columns = fill(course, results, into, target, column, overwrite)
    for filled in columns:
        _list(f"{filled.lesson}: rows left as they were", filled.skipped)
        for cause, count in filled.ungraded.items():
            typer.echo(f"{filled.lesson}: {count} rows left as they were: {cause}.")
        absent = [(result.student, result.status) for result in filled.absent]
        _list(f"{filled.lesson}: work that has no row in {into.name}", absent)
        typer.echo(
            f"{filled.lesson}: {len(filled.entered)} marks in {filled.title!r}, "
            f"out of {filled.maximum:g}."
        )
    for other in sorted({r.lesson for r in results} - {filled.lesson for filled in columns}):
        typer.echo(f"{other}: not entered, because no single column is for it.")
    typer.echo(f"Wrote {target}. {into.name} is unchanged.")
    _say_what_is_unmarked([result for filled in columns for result in filled.entered])


def report(lesson: AnyLesson = None, output: Output = None) -> None:
    """Write report.html: scores, pass rates, and the mistakes to teach again."""
    from logreg_ref.classroom.course import Course
    from logreg_ref.classroom.report import report_page

    course = Course.find()
    target = output or course.root / "report.html"
    target.write_text(report_page(_results(course, lesson)), encoding="utf-8")
    typer.echo(f"Wrote {target}. Open it in a browser.")


class Visibility(StrEnum):
    visible = "visible"
    after_due_date = "after_due_date"
    after_published = "after_published"


def gradescope(
    lesson: Lesson,
    visibility: Annotated[
        Visibility, typer.Option(help="When students see their scores.")
    ] = Visibility.visible,
    output: Output = None,
) -> None:
    """Make an autograder for Gradescope: gradescope/LESSON-autograder.zip."""
    from logreg_ref.classroom.course import Course
    from logreg_ref.classroom.gradescope.bundle import write_autograder

    course = Course.find()
    lesson = course.lesson(lesson)
    target = output or course.root / "gradescope" / f"{lesson}-autograder.zip"
    points = write_autograder(course, lesson, target, visibility)
    typer.echo(
        f"Wrote {target}. It holds the solutions and your secret: never give it to students."
    )
    typer.echo(f"In Gradescope, set Autograder Points to {points['automatically']:g}.")
    if points["by hand"]:
        typer.echo(f"Enable manual grading for the written answers: {points['by hand']:g} points.")


def _results(course: "Course", lesson: str | None) -> list["Result"]:
    from logreg_ref.classroom.results import class_results

    folders = {path.name for path in course.root.glob("submitted/*/*")}
    records = {path.stem for path in course.root.glob("collected/*.json")}
    with_work = [name for name in course.lessons if name in folders | records]
    results = class_results(course, [course.lesson(lesson)] if lesson else with_work)
    if not results:
        raise UserError("No work has been collected yet. Run `logreg class collect` first.")
    return results


def _say_what_is_unmarked(results: Sequence["Result"]) -> None:
    for lesson, count in Counter(result.lesson for result in results if result.unmarked).items():
        typer.echo(
            f"Not final: {count} of the scores for {lesson} leave out written answers that are "
            "still unmarked. Mark those in formgrader, and export again."
        )


def _zone(name: str | None) -> tzinfo | None:
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        raise UserError(f"There is no time zone {name}. Write it like America/New_York.") from None


def _list(heading: str, items: Sequence[tuple[str, str]]) -> None:
    from logreg_lab.display import printable

    if items:
        shown = (printable(f"  {name}: {text}") for name, text in items)
        typer.echo("\n".join([f"{heading} ({len(items)}):", *shown, ""]))
