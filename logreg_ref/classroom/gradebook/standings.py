"""Where each student stands: what the gradebook holds, checked against what is on disk now."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import batched
from pathlib import Path

from logreg_ref.classroom import submissions
from logreg_ref.classroom.collected import left_out
from logreg_ref.classroom.course import Course
from logreg_ref.classroom.gradebook.database import BATCH, Entry, Gradebook, Ledger
from logreg_ref.classroom.gradebook.lateness import Lateness, LateRules
from logreg_ref.classroom.gradebook.outcome import CellMark, Status
from logreg_ref.workbook.reading import Unreadable

SCORED: tuple[Status, ...] = ("graded", "repaired")
_RUN_AGAIN = "run `logreg class grade`"


@dataclass(frozen=True)
class CellResult:
    """One graded cell, with the instructor's own mark in place of the automatic one."""

    notebook: str
    grade_id: str
    title: str
    """The exercise's name, or else the grade id."""
    score: float | None
    """None while it waits for a person."""
    max_score: float
    by_hand: bool = False
    earlier_mark: float | None = None
    """A hand mark for another version of the answer. It does not count."""
    attempted: bool = True
    mistakes: tuple[str, ...] = ()
    message: str = ""
    answer: str = ""
    comments: tuple[str, ...] = ()
    passed: bool = False
    """Whether it passed its automatic tests."""
    in_prose: bool = False
    """Whether the answer is Markdown, and not code."""
    version: str = ""
    """Equal for identical answers."""

    @property
    def stale(self) -> bool:
        return self.earlier_mark is not None


@dataclass(frozen=True)
class Result:
    student: str
    lesson: str
    status: Status
    cause: str
    """Why the status is not "graded"."""
    max_score: float
    cells: list[CellResult] = field(default_factory=list)
    """Empty unless the status is "graded" or "repaired"."""
    late_penalty: float = 0.0
    lateness: Lateness | None = None
    alerts: list[str] = field(default_factory=list)
    late_by_lms: bool = False

    @property
    def earned(self) -> float:
        """Before the late penalty."""
        return sum(cell.score or 0.0 for cell in self.cells)

    @property
    def score(self) -> float | None:
        """After the late penalty. Unmarked answers add nothing yet; ungraded work has no score."""
        return round(self.earned - self.late_penalty, 9) if self.status in SCORED else None

    @property
    def late(self) -> bool:
        return bool(self.lateness) or self.late_by_lms

    @property
    def late_note(self) -> str:
        return self.lateness.explained(self.max_score) if self.lateness else ""

    @property
    def unmarked(self) -> list[str]:
        """The grade ids of the answers that wait for a person's mark."""
        return [cell.grade_id for cell in self.cells if cell.score is None]

    @property
    def mistakes(self) -> dict[str, tuple[str, ...]]:
        """The named mistakes, by exercise."""
        return {cell.title: cell.mistakes for cell in self.cells if cell.mistakes}


def class_results(course: Course, lessons: Iterable[str] | None = None) -> list[Result]:
    """For each lesson (by default, all), a result for each student, or one for their group."""
    gradebook, rules = Gradebook(course.db_url), LateRules(course)
    students = {*gradebook.students(), *submissions.students_in(course)}
    students.update(*rules.records.values())
    return [
        result
        for lesson in (course.lessons if lessons is None else lessons)
        for result in LessonResults(course, gradebook, lesson, rules).of(
            sorted(students - left_out(rules.records, lesson))
        )
    ]


class LessonResults:
    def __init__(self, course: Course, gradebook: Gradebook, lesson: str, rules: LateRules) -> None:
        self._course, self._lesson, self._rules = course, lesson, rules
        source, recorded = course.source_folder(lesson), gradebook.notebooks(lesson)
        self.notebooks = [p.stem for p in submissions.notebooks_in(source) if p.stem in recorded]
        self._ledgers = [Ledger(gradebook, lesson, name) for name in self.notebooks]
        self._source = submissions.digest_of_source(source)

    def of(self, students: Iterable[str], save_penalties: bool = False) -> Iterator[Result]:
        """Penalties follow today's due date and marks. Saving them lets nbgrader see them too."""
        for batch in batched(students, BATCH, strict=False):
            ledgers = [(ledger, ledger.entries(batch)) for ledger in self._ledgers]
            results, changed = [], {}
            for student in batch:
                entries = [entries[student] for _, entries in ledgers]
                parts = [self._part(student, ledger, found[student]) for ledger, found in ledgers]
                results.append(result := self._charged(student, parts, entries))
                for entry, part in zip(entries, parts, strict=True):
                    share = result.late_penalty and result.late_penalty * (
                        part.earned / result.earned
                    )
                    if entry.work and share != (entry.work.late_submission_penalty or 0):
                        changed[entry.work.id] = share or None
            if save_penalties and changed:
                self._ledgers[0].save_late_penalties(changed)
            yield from results

    def _charged(self, student: str, parts: list[Result], entries: list[Entry]) -> Result:
        late_by_lms = self._rules.late_by_lms(self._lesson, student)
        result = replace(self._combined(student, parts), late_by_lms=late_by_lms)
        if result.status not in SCORED:
            return result
        sent, scores = entries[0].submission.timestamp, [part.earned for part in parts]
        late, penalty = self._rules.charge(self._lesson, student, sent, scores, result.max_score)
        return replace(result, lateness=late, late_penalty=penalty)

    def _part(self, student: str, ledger: Ledger, entry: Entry) -> Result:
        status, cause = self._status(student, entry)
        max_score = sum(ledger.max_scores.values())
        if status not in SCORED:
            return Result(student, self._lesson, status, cause, max_score)
        cells = _cells(ledger, entry)
        alerts = [*(entry.outcome.alerts if entry.outcome else [])]
        alerts += [
            f"{cell.title} has changed since it was marked by hand, so that mark does not count"
            for cell in cells
            if cell.stale
        ]
        return Result(student, self._lesson, status, cause, max_score, cells, alerts=alerts)

    def _status(self, student: str, entry: Entry) -> tuple[Status, str]:
        folder = self._course.submitted(student, self._lesson)
        if not folder.is_dir():
            if (sent := self._rules.records[self._lesson].get(student)) and sent.problem:
                return "unreadable", sent.problem
            return "missing", "nothing was handed in"
        if not (entry.outcome and entry.digests):
            by_stock = _graded_by_nbgrader(entry, folder)
            return ("graded", "") if by_stock else ("ungraded", f"not graded yet; {_RUN_AGAIN}")
        if entry.digests.work != submissions.digest_of_folder(folder):
            return "ungraded", f"the submission has changed since it was graded; {_RUN_AGAIN}"
        if entry.digests.source != self._source:
            return "ungraded", f"source/ has changed since this was graded; {_RUN_AGAIN}"
        if entry.outcome.marks and not entry.work:
            return "ungraded", f"its marks were removed from the gradebook; {_RUN_AGAIN}"
        return entry.outcome.status, entry.outcome.cause

    def _combined(self, student: str, parts: list[Result]) -> Result:
        """One result for a lesson, which an instructor may have given several notebooks."""
        if len(parts) == 1:
            return parts[0]
        if not parts:
            handed_in = self._course.submitted(student, self._lesson).is_dir()
            cause = f"the lesson is not in the gradebook yet; {_RUN_AGAIN}"
            return Result(student, self._lesson, "ungraded" if handed_in else "missing", cause, 0)
        statuses = {part.status for part in parts}
        order: tuple[Status, ...] = ("ungraded", "unreadable", "repaired", "graded", "missing")
        status = next(status for status in order if status in statuses)
        named = zip(self.notebooks, parts, strict=True)
        cause = "; ".join(f"{name}: {part.cause}" for name, part in named if part.cause)
        scored = parts if status in SCORED else []
        return Result(
            student,
            self._lesson,
            status,
            cause,
            sum(part.max_score for part in parts),
            [cell for part in scored for cell in part.cells],
            alerts=[alert for part in scored for alert in part.alerts]
            + [cause] * (bool(scored) and "missing" in statuses),
        )


def _graded_by_nbgrader(entry: Entry, folder: Path) -> bool:
    """Whether `nbgrader autograde` got to the end of this attempt. A crash leaves empty rows."""
    if all(row.auto_score is None for row in entry.grades.values()):
        return False
    try:
        return entry.submission.timestamp == submissions.timestamp_of(folder)
    except Unreadable:
        return False


def _cells(ledger: Ledger, entry: Entry) -> list[CellResult]:
    marks = entry.outcome.marks if entry.outcome else {}
    cells = []
    for grade_id in [name for name in marks | ledger.max_scores if name in entry.grades]:
        row, title = entry.grades[grade_id], grade_id.removeprefix("test_")
        mark = marks.get(grade_id) or CellMark(title, None, 0, answer_ids=[title])
        stale = grade_id in entry.stale
        by_hand = row.manual_score is not None and not stale
        score = row.manual_score if by_hand else row.auto_score
        commented = dict.fromkeys([*mark.answer_ids, grade_id])
        comments = (entry.comments[n].manual_comment for n in commented if n in entry.comments)
        cells.append(
            CellResult(
                ledger.notebook,
                grade_id,
                mark.title,
                score if score is None or stale else score + (row.extra_credit or 0),
                ledger.max_scores[grade_id],
                by_hand,
                row.manual_score if stale else None,
                mark.attempted,
                mark.mistakes,
                mark.message,
                mark.answer,
                tuple(filter(None, comments)),
                mark.passed,
                grade_id in ledger.in_prose,
                entry.version(grade_id),
            )
        )
    return cells
