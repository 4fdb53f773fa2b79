"""Makes nbgrader's Autograde and Generate Feedback, as buttons and as commands, run ours.

nbgrader's own give students' code the instructor's access, and show students the hidden tests. Its
hooks run too late, once it has deleted the results that were there, and no setting replaces a whole
step. So the two steps' `start` is wrapped, and any other course goes on as before.
"""

import fnmatch
import functools
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

lazy from nbgrader import converters

# By folder, and not in the settings: nbgrader drops those whole if a later line has a fault.
_commands: dict[Path, set[str]] = {}

CONFIG = "nbgrader_config.py"


def is_ours(config: Path) -> bool:
    return config.is_file() and b"logreg_ref" in config.read_bytes()


def take_over(folder: Path, confined: bool) -> None:
    _commands[folder.resolve()] = {"grade", "pages"} if confined else {"pages"}
    wrap_steps()


def _runs_ours(folder: Path, command: str) -> bool:
    """If a class's settings never got as far as `configure`, our command says what is wrong."""
    return command in _commands[folder] if folder in _commands else is_ours(folder / CONFIG)


@functools.cache
def wrap_steps() -> None:
    _wrap(converters.Autograde, "grade")
    _wrap(converters.GenerateFeedback, "pages")


def _wrap(step: Any, command: str) -> None:
    stock = step.start

    def start(self: Any) -> None:
        if not _runs_ours(Path(self.coursedir.root).resolve(), command):
            stock(self)
            return
        for lesson, students in _chosen(self.coursedir).items():
            force = ["--force"] if command == "grade" and self.force else []
            _run(self, command, *force, *(f"--student={name}" for name in students), "--", lesson)

    step.start = start


def _chosen(folders: Any) -> dict[str, list[str]]:
    """The students of each assignment that was asked for. nbgrader takes both as patterns."""
    found: dict[str, list[str]] = {}
    left_out = folders.student_id_exclude.split(",")
    for work in sorted(Path(folders.root, folders.submitted_directory).glob("[!.]*/[!.]*/")):
        student, lesson = work.parent.name, work.name
        wanted = _matches(student, folders.student_id) and _matches(lesson, folders.assignment_id)
        if wanted and student not in left_out:
            found.setdefault(lesson, []).append(student)
    if not found:
        folders.log.error("submitted/ has no such work. Add it with `logreg class collect`.")
        raise converters.NbGraderException("There is nothing to do.")
    return found


def _matches(name: str, pattern: str) -> bool:
    return name == pattern or fnmatch.fnmatch(name, pattern)


def _run(step: Any, *arguments: str) -> None:
    """In a process of its own, which waits for the class's lock and shares no server's threads."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", "logreg_ref.cli", "class", *arguments],
        cwd=step.coursedir.root,
        env=os.environ | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    said = (done.stdout + done.stderr).strip()
    if done.returncode:
        step.log.error("%s", said)
        raise converters.NbGraderException(said)
    step.log.info("%s", said)
