"""The commands that grade a class, and that simulate one."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer
lazy from rich.console import Console
lazy from rich.progress import MofNCompleteColumn, Progress

lazy from logreg_lab.display import printable
lazy from logreg_ref.classroom.course import Course
lazy from logreg_ref.classroom.demo import make_demo
lazy from logreg_ref.classroom.grade_class import Summary, grade_class
lazy from logreg_ref.classroom.marking.fork_server import start_fork_server
lazy from logreg_ref.classroom.submissions import misplaced

commands = typer.Typer()


@commands.command()
def grade(
    lesson: Annotated[str | None, typer.Argument(help="Default: every lesson.")] = None,
    sandbox: Annotated[
        bool,
        typer.Option(help="Confine students' code. Without it, that code has all your access."),
    ] = True,
    force: Annotated[bool, typer.Option("--force", help="Regrade unchanged work too.")] = False,
    student: Annotated[
        list[str] | None, typer.Option(help="Grade only this student. May be repeated.")
    ] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Default: one for each core.")] = None,
) -> None:
    """Grade submitted/ into the gradebook, autograded/ and feedback/. Safe to run again."""
    course = Course.find()
    start_fork_server()
    lessons = [course.lesson(lesson)] if lesson else None
    try:
        with _progress_bar() as show:
            summaries = grade_class(
                course,
                lessons,
                confined=sandbox,
                force=force,
                only=student or (),
                workers=jobs,
                on_progress=show,
            )
    except KeyboardInterrupt:
        typer.echo("Stopped. What was graded is saved; run this again to finish.", err=True)
        raise typer.Exit(130) from None
    strays = [
        f"Not graded, since it is not in submitted/STUDENT/LESSON/: {path}"
        for path in misplaced(course)
    ]
    for line in [*_report(summaries), *strays]:
        typer.echo(printable(line))


@contextlib.contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Grading")
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _report(summaries: list[Summary]) -> Iterator[str]:
    if not summaries:
        yield "There is nothing to grade in submitted/. Add work with `logreg class collect`."
        return
    for summary in summaries:
        statuses = sorted(summary.statuses.items(), key=lambda pair: (-pair[1], pair[0]))
        counts = ", ".join(f"{count} {status}" for status, count in statuses)
        late = f"; {summary.late} late" if summary.late else ""
        news = f"{summary.regraded} new or changed" if summary.regraded else "nothing new"
        yield f"{summary.lesson}: {counts}{late} ({news})"
        yield from (f"  {notice}" for notice in summary.notices)
        if summary.kept:
            who = ", ".join(sorted(summary.kept))
            yield f"  Marks from before the upgrade stand, though it would give less: {who}"
    if any(summary.to_look_at for summary in summaries):
        yield from ("", "These need a look:")
        for summary in summaries:
            students: dict[str, list[str]] = {}
            for student, reason in sorted(summary.to_look_at.items()):
                students.setdefault(reason, []).append(student)
            for reason, names in students.items():
                yield f"  {', '.join(names)}, {summary.lesson}: {reason}"
    if any(summary.changed for summary in summaries):
        yield from ("", "These marks changed with no new work:")
        for summary in summaries:
            for (title, before, after), names in sorted(summary.changed.items(), key=str):
                change = f"{title} from {_points(before)} to {_points(after)}"
                yield f"  {', '.join(sorted(names))}, {summary.lesson}: {change}"
    if copied := [line for summary in summaries for line in summary.copied]:
        yield from ("", "Possibly copied (no points are taken off):")
        yield from (f"  {line}" for line in copied)
    yield ""
    for summary in summaries:
        if summary.unmarked:
            command = f"logreg class marking {summary.lesson}"
            yield f"Answers to mark by hand: {summary.unmarked}. Run `{command}`."
    name = summaries[0].lesson if len(summaries) == 1 else "NAME"
    yield f"Feedback is in feedback/. For your LMS, run `logreg class feedback {name}`."
    yield "For a table of marks, run `logreg class export`."


def _points(score: float | None) -> str:
    return "no mark" if score is None else f"{score:g}"


@commands.command()
def demo(
    folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)],
    students: Annotated[int, typer.Option(min=1, max=100_000, help="The size of the class.")] = 30,
    lesson: Annotated[
        list[str] | None, typer.Option(help="Simulate only this lesson. May be repeated.")
    ] = None,
) -> None:
    """Make a class folder in DIR with simulated submissions, to try things on."""
    for line in make_demo(folder, students, lesson or ()):
        typer.echo(line)
