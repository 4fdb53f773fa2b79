"""Grades a class: finds what has changed, has it graded, and records it a batch at a time."""

import contextlib
import hashlib
import importlib.util
import json
import os
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import batched
from pathlib import Path
from typing import NamedTuple

from logreg_lab.checker import Failure
from logreg_ref.classroom import submissions
from logreg_ref.classroom.assignments.own import register
from logreg_ref.classroom.assignments.source import Assignment, read_assignment
from logreg_ref.classroom.collected import read_record
from logreg_ref.classroom.course import Course
from logreg_ref.classroom.gradebook import source_cells
from logreg_ref.classroom.gradebook.database import BATCH, Digests, Entry, Gradebook, Graded, Ledger
from logreg_ref.classroom.gradebook.deadlines import unclaimed_extensions
from logreg_ref.classroom.gradebook.outcome import Outcome
from logreg_ref.classroom.gradebook.standings import Result
from logreg_ref.classroom.marking.regrading import Earlier, release
from logreg_ref.classroom.marking.remote_notebook import LOST
from logreg_ref.classroom.marking.workers import Setup, Workers
from logreg_ref.classroom.pages.copied import signs_of_copying
from logreg_ref.classroom.pages.feedback import update_feedback
from logreg_ref.classroom.settings import settings_of
from logreg_ref.workbook.errors import UserError
from logreg_ref.workbook.reading import Unreadable

SECONDS_BETWEEN_SAVES = 2.0
# With these, a test's failure on the instructor's own answer says nothing about any answer.
_CANNOT_RUN = (
    "PermissionError",
    "ModuleNotFoundError",
    "FileNotFoundError",
    "SyntaxError",
    "TooSlow",
    LOST,
)


class Change(NamedTuple):
    """Of an automatic mark. None is no mark, or one that waits for a person."""

    title: str
    before: float | None
    after: float | None


@dataclass
class Summary:
    """How one lesson stands after a run."""

    lesson: str
    regraded: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    unmarked: int = 0
    late: int = 0
    to_look_at: dict[str, str] = field(default_factory=dict)
    """The reason, by student."""
    notices: list[str] = field(default_factory=list)
    changed: dict[Change, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The students to whom each change happened with no new work."""
    copied: list[str] = field(default_factory=list)
    kept: set[str] = field(default_factory=set)
    """The students who keep a mark from before an upgrade."""

    def add(self, result: Result) -> Result:
        self.statuses[result.status] += 1
        self.unmarked += len(result.unmarked)
        self.late += result.late
        no_score = [f"{result.status}: {result.cause}"] * (result.score is None)
        if reasons := no_score + result.alerts:
            self.to_look_at[result.student] = "; ".join(reasons)
        return result


@dataclass(frozen=True)
class _Job:
    assignment: Assignment
    ledger: Ledger
    terms: str
    due: dict[str, Digests]
    """The students whose work needs grading."""


def grade_class(
    course: Course,
    lessons: Sequence[str] | None = None,
    *,
    confined: bool = True,
    force: bool = False,
    only: Collection[str] = (),
    workers: int | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Summary]:
    """Bring the gradebook, autograded/ and feedback/ up to date, for each lesson that has work."""
    secret, gradebook = course.secret, Gradebook(course.db_url)
    with_folders = submissions.students_in(course)
    students = {}
    for lesson in lessons or course.lessons:
        everyone = _students(course, gradebook, lesson, with_folders)
        if chosen := [student for student in everyone if student in only or not only]:
            students[lesson] = chosen
    if unknown := set(only).difference(*students.values()):
        raise UserError(f"submitted/ has no such work by {min(unknown)}. Check the folder's name.")
    allow_libraries = settings_of(course).allow_libraries
    register(course.own_exercises)
    summaries = {lesson: Summary(lesson) for lesson in students}
    jobs = [
        job
        for lesson in students
        for job in _jobs(course, gradebook, summaries[lesson], students[lesson], force)
        if job.due
    ]
    total = sum(len(job.due) for job in jobs)
    assignments, terms = [job.assignment for job in jobs], [job.terms for job in jobs]
    setup = Setup(course, secret, assignments, confined, allow_libraries, release(), terms)

    def when_saved(summary: Summary) -> Generator[str]:
        """Each student once all of their work is recorded, so pages are written in the meantime."""
        own = {n: job for n, job in enumerate(jobs) if job.assignment.lesson == summary.lesson}
        left = Counter(student for job in own.values() for student in job.due)
        yield from (student for student in students[summary.lesson] if not left[student])
        for number, job in own.items():
            with contextlib.closing(_Recorder(course, job, summary)) as recorder:
                for student, outcome in pool.grade(number, recorder.to_grade()):
                    left.subtract(saved := recorder.add(student, outcome))
                    on_progress(sum(s.regraded for s in summaries.values()), total)
                    yield from (student for student in saved if not left[student])

    with contextlib.ExitStack() as stack:
        if total:
            count = min(workers or os.process_cpu_count() or 1, total)
            pool = stack.enter_context(Workers(setup, count))
        for number, job in enumerate(jobs):
            failures = pool.try_source(number)
            summaries[job.assignment.lesson].notices += _about_tests(job.assignment, failures)
        for lesson, summary in summaries.items():
            ready = stack.enter_context(contextlib.closing(when_saved(summary)))
            results = map(summary.add, update_feedback(course, lesson, ready))
            summary.copied = signs_of_copying(course, lesson, results)
            summary.notices += unclaimed_extensions(course, lesson)
    return list(summaries.values())


def _students(
    course: Course, gradebook: Gradebook, lesson: str, with_folders: list[str]
) -> list[str]:
    """Those who have handed in something, and those whose work has gone since it was graded."""
    sent_no_notebook = [s for s, sent in read_record(course, lesson).items() if sent.problem]
    present = [s for s in with_folders if course.submitted(s, lesson).is_dir()]
    return sorted({*present, *sent_no_notebook, *gradebook.students_graded(lesson)})


def _jobs(
    course: Course, gradebook: Gradebook, summary: Summary, students: list[str], force: bool
) -> Iterator[_Job]:
    lesson, config = summary.lesson, course.config()
    source_digest = submissions.digest_of_source(course.source_folder(lesson))
    for source in submissions.notebooks_in(course.source_folder(lesson)):
        recorded = source_cells.recorded_sources(course, lesson, source.stem)
        with contextlib.chdir(course.root):  # Paths in nbgrader's settings start from there.
            assignment = read_assignment(source, config, recorded)
        if source_cells.record_cells(course, lesson, source.stem, assignment.master):
            summary.notices.append(f"The gradebook now has the cells and points of {source.name}.")
        own = [course.own_exercises / f"{name}.py" for name in assignment.exercises]
        texts = [path.read_text("utf-8", "replace") for path in own if path.is_file()]
        terms = _digest(course.secret, settings_of(course).allow_libraries, texts)
        called = submissions.digest_of_folder(course.own_exercises) if texts else ""
        tests = _digest(release(), terms, called, assignment.seconds, assignment.rules)
        ledger, due = Ledger(gradebook, lesson, source.stem), {}
        for batch in batched(students, BATCH, strict=False):
            for student, entry in ledger.entries(batch).items():
                work = submissions.digest_of_folder(course.submitted(student, lesson))
                digests = Digests(work, source_digest, tests)
                shown = course.autograded(student, lesson) / source.name
                if force or not _is_current(entry, digests, shown):
                    due[student] = digests
        yield _Job(assignment, ledger, terms, due)


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def _is_current(entry: Entry, digests: Digests, autograded: Path) -> bool:
    if not entry.outcome or entry.digests != digests or entry.outcome.status == "ungraded":
        return False
    packages = (name for name in entry.outcome.missing_modules if name.isidentifier())
    if any(map(importlib.util.find_spec, packages)):
        return False
    # `nbgrader autograde` or `nbgrader db` may have been here since.
    saved = {name: row.auto_score for name, row in entry.grades.items()}
    scores = {name: mark.score for name, mark in entry.outcome.marks.items()}
    return not scores or (scores == saved and autograded.is_file())


def _about_tests(assignment: Assignment, failures: dict[str, Failure]) -> Iterator[str]:
    for name, failure in failures.items():
        error = f"{failure.kind}: {failure.text}".rstrip(": ")
        if failure.kind in _CANNOT_RUN:
            raise UserError(
                f"The test {name} in source/{assignment.lesson} can't run even on your own answer "
                f"({error}), so nothing was graded. A test gets {assignment.seconds:g} seconds "
                "(c.Execute.timeout) and the files beside its notebook, and has no network and no "
                "other programs. Change it, or pass --no-sandbox."
            )
        yield f"Your own answer fails {name} ({error}). Is that test right?"
    for name in assignment.idle_tests:
        yield f"Lines below the hidden test in {name} earn nothing. Move them to a new test cell."


def _changes(entry: Entry, graded: Graded) -> Iterator[Change]:
    """The automatic marks that differ though the work does not. A manual mark hides them."""
    if entry.digests:
        same_work = entry.digests.work == graded.digests.work
    else:  # nbgrader's own kernel graded it, or nothing did.
        same_work = bool(entry.submission) and entry.submission.timestamp == graded.timestamp
    old, new = entry.outcome.marks if entry.outcome else {}, graded.outcome.marks
    before = {name: mark.score for name, mark in old.items()}
    before |= {name: row.auto_score for name, row in entry.grades.items()}
    if not same_work or all(score is None for score in before.values()):
        return
    for name in before | new:
        was, now = before.get(name), new[name].score if name in new else None
        by_hand = name in entry.grades and entry.grades[name].manual_score is not None
        if was != now and not by_hand and (was or now or (name in before and name in new)):
            mark = new.get(name) or old.get(name)
            yield Change(mark.title if mark else name, was, now)


class _Recorder:
    """Saves often enough that a kill loses little, and once more when it is closed."""

    def __init__(self, course: Course, job: _Job, summary: Summary) -> None:
        self._course, self._job, self._summary = course, job, summary
        self._entries: dict[str, Entry] = {}
        """What the gradebook held on those who are being graded."""
        self._batch: list[Graded] = []
        self._last_save = time.monotonic()

    def to_grade(self) -> Iterator[tuple[str, Earlier | None]]:
        for batch in batched(self._job.due, BATCH, strict=False):
            for student, entry in self._job.ledger.entries(batch).items():
                self._entries[student], now = entry, self._job.due[student]
                if entry.outcome and entry.digests and entry.digests.work == now.work:
                    yield student, Earlier(entry.outcome, entry.digests.source == now.source)
                else:
                    yield student, None

    def add(self, student: str, outcome: Outcome) -> list[str]:
        """Returns the students whose outcomes have been saved with this one."""
        folder, timestamp = self._course.submitted(student, self._job.assignment.lesson), None
        try:
            timestamp = submissions.timestamp_of(folder)
        except Unreadable as error:
            outcome = Outcome("unreadable", str(error))
        graded = Graded(student, self._job.due[student], outcome, timestamp)
        for change in _changes(self._entries.pop(student), graded):
            self._summary.changed[change].append(student)
        if any(mark.kept for mark in outcome.marks.values()):
            self._summary.kept.add(student)
        self._summary.regraded += 1
        self._batch.append(graded)
        is_time = time.monotonic() > self._last_save + SECONDS_BETWEEN_SAVES
        return self.close() if is_time or len(self._batch) >= BATCH or not self._entries else []

    def close(self) -> list[str]:
        batch, self._batch, self._last_save = self._batch, [], time.monotonic()
        if batch:
            self._job.ledger.save(batch)
        return [graded.student for graded in batch]
