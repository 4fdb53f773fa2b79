"""One judging process for each core. Each has its own sandbox, and none opens the gradebook."""

import contextlib
import functools
import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, replace
from itertools import islice
from multiprocessing.queues import SimpleQueue
from typing import Self

from logreg_lab.checker import Failure
from logreg_ref.classroom.assignments.own import register
from logreg_ref.classroom.assignments.source import Assignment
from logreg_ref.classroom.course import Course
from logreg_ref.classroom.gradebook.outcome import Outcome
from logreg_ref.classroom.marking.autograded_notebook import autograded_notebook
from logreg_ref.classroom.marking.fork_server import start_fork_server
from logreg_ref.classroom.marking.grade_notebook import failures_of_source, grade_work
from logreg_ref.classroom.marking.regrading import Earlier, never_lower
from logreg_ref.classroom.marking.sandbox.host import Sandbox
from logreg_ref.classroom.submissions import copy_receipts
from logreg_ref.grading.marks import Grader
from logreg_ref.workbook.errors import UserError
from logreg_ref.workbook.saving import replace_whole

JOBS_AHEAD = 12
"""For each worker: enough to last while a batch is saved and its pages are written."""


@dataclass(frozen=True)
class Setup:
    course: Course
    secret: str
    assignments: Sequence[Assignment]
    confined: bool
    allow_libraries: bool
    release: str
    terms: Sequence[str]
    """For each assignment. These two are recorded in each outcome."""


class Workers:
    """Assignments are named by their position in `Setup.assignments`."""

    def __init__(self, setup: Setup, count: int) -> None:
        start_fork_server()
        self._count = count
        self._folder = tempfile.TemporaryDirectory(prefix="logreg-", ignore_cleanup_errors=True)
        self._cores: SimpleQueue[set[int]] = multiprocessing.SimpleQueue()
        for cores in _shares_of_cores(count):
            self._cores.put(cores)
        arguments = setup, self._folder.name, self._cores
        self._pool = ProcessPoolExecutor(count, None, _start, arguments)
        # The pool starts a process only for a waiting job, and each takes a while to get ready.
        for _ in range(count - 1):
            self._pool.submit(int)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        # They hold nothing that needs saving, and their sandboxes end with them.
        self._pool.kill_workers()
        self._cores.close()
        self._folder.cleanup()
        if isinstance(error, BrokenProcessPool):
            raise UserError("A grading process was killed. Run this again to finish.") from error

    def try_source(self, assignment: int) -> dict[str, Failure]:
        """Also shows, before anything is written, that the sandbox works here."""
        return self._pool.submit(_try_source, assignment).result()

    def grade(
        self, assignment: int, students: Iterable[tuple[str, Earlier | None]]
    ) -> Iterator[tuple[str, Outcome]]:
        """Outcomes as they come. Few jobs wait at a time, so memory stays flat."""
        waiting = iter(students)
        running: dict[Future[Outcome], str] = {}
        while True:
            for student, earlier in islice(waiting, JOBS_AHEAD * self._count - len(running)):
                running[self._pool.submit(_grade, assignment, student, earlier)] = student
            if not running:
                return
            for done in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(done), done.result()


def _shares_of_cores(count: int) -> list[set[int]]:
    """A worker and its child take turns, which is quickest on one core. An empty share is any."""
    cores = os.sched_getaffinity(0) if sys.platform == "linux" else set()
    return [{core} for core in cores] if len(cores) == count else [set()] * count


_setup: Setup


def _start(setup: Setup, folder: str, cores: SimpleQueue[set[int]]) -> None:
    global _setup
    if own := cores.get():
        os.sched_setaffinity(0, own)
    _setup, tempfile.tempdir = setup, folder
    gc.freeze()  # Else each full collection goes through all that was imported.
    gc.set_threshold(30_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    register(setup.course.own_exercises)
    # Any error comes again, to the first job.
    with contextlib.suppress(UserError):
        _sandbox()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@functools.cache
def _sandbox() -> Sandbox:
    return Sandbox(confined=_setup.confined, private=[_setup.course.root])


@functools.cache
def _rehearsed(number: int) -> Assignment:
    assignment = _setup.assignments[number]
    _sandbox().rehearse(c.source for c in assignment.template.cells if c.cell_type == "code")
    return assignment


def _try_source(number: int) -> dict[str, Failure]:
    assignment = _rehearsed(number)
    source = _setup.course.source_folder(assignment.lesson) / f"{assignment.name}.ipynb"
    return failures_of_source(source, assignment, _sandbox())


@functools.cache
def _grader(rules: int) -> Grader:
    return Grader(_setup.secret, rules, _setup.allow_libraries)


def _grade(number: int, student: str, earlier: Earlier | None) -> Outcome:
    assignment = _rehearsed(number)
    submitted = _setup.course.submitted(student, assignment.lesson)
    path = _setup.course.autograded(student, assignment.lesson) / f"{assignment.name}.ipynb"
    # A newer edition in source/ does not reach back to work that was done under an older one.
    rules = min(assignment.rules, earlier.outcome.rules) if earlier else assignment.rules
    try:
        outcome, notebook = grade_work(submitted, assignment, _grader(rules), _sandbox())
    except UserError:
        raise
    except Exception as error:
        # One odd notebook must not stop the class, nor be given a 0 for the grader's fault.
        cause = f"the grader failed on it ({error!a:.150}); it is tried again on each run"
        outcome, notebook = Outcome("ungraded", cause), None
    outcome = replace(outcome, rules=rules, release=_setup.release, terms=_setup.terms[number])
    if earlier:
        outcome = never_lower(outcome, earlier, assignment)
    if not outcome.marks:
        path.unlink(missing_ok=True)
    if notebook is not None:
        replace_whole(path, autograded_notebook(notebook, assignment, outcome), durable=False)
        copy_receipts(submitted, path.parent)
    return outcome
