"""A class folder: an ordinary nbgrader course, with a secret for its hidden tests."""

import contextlib
import os
import sys
import traceback
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from filelock import FileLock, Timeout
lazy from traitlets.config.loader import PyFileConfigLoader

from logreg_ref.classroom import formgrader
from logreg_ref.workbook import paths
from logreg_ref.workbook.errors import UserError

CONFIG = formgrader.CONFIG
SAFEGUARD = "nbgrader_config.json"
SECRET = "secret.txt"
LOCK = ".logreg.lock"
_OWN = (
    *(CONFIG, SAFEGUARD, SECRET, LOCK, "source", "release", "submitted", "autograded"),
    *("feedback", "collected", "backups", "exercises", "exchange", "handed-out.json"),
)
# Our own commands read the settings too, and need not load nbgrader's steps to do so.
_own_reading = ContextVar("own_reading", default=False)


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def find(cls) -> Course:
        """The class folder that the working directory is in."""
        for folder in (Path.cwd(), *Path.cwd().parents):
            if (folder / CONFIG).is_file() and (folder / "source").is_dir():
                return cls(folder)
        raise UserError(
            "This is not a class folder. Go into one, or make one with `logreg class init DIR`."
        )

    @property
    def secret(self) -> str:
        path = self.root / SECRET
        if path.is_file() and (secret := path.read_text(encoding="utf-8").strip()):
            return secret
        raise UserError(
            f"{path} is missing or empty, so nothing was graded. Restore it from a backup. Or run "
            "`logreg class init .` in the class folder for a new one, with new hidden inputs."
        )

    @property
    def lessons(self) -> list[str]:
        """The assignments in source/, the instructor's own among them."""
        return sorted({path.parent.name for path in self.root.glob("source/[!.]*/*.ipynb")})

    @property
    def lessons_with_work(self) -> list[str]:
        folders = {path.name for path in self.submissions.glob("*/*")}
        return [name for name in self.lessons if name in folders or self.collected(name).exists()]

    def lesson(self, name: str) -> str:
        """The lesson that `name` stands for: its id, its number, or its path."""
        wanted = Path(name).stem.lower()
        for lesson in self.lessons:
            if wanted == lesson.lower() or lesson.split("_")[0] == wanted.zfill(2):
                return lesson
        raise UserError(f"There is no lesson {name}. Choose from {', '.join(self.lessons)}.")

    def source(self, lesson: str) -> Path:
        """An assignment's notebook, where it has the assignment's own name."""
        return self.source_folder(lesson) / f"{lesson}.ipynb"

    def source_folder(self, lesson: str) -> Path:
        return self.root / "source" / lesson

    def release(self, lesson: str) -> Path:
        return self.root / "release" / lesson

    @property
    def submissions(self) -> Path:
        return self.root / "submitted"

    def submitted(self, student: str, lesson: str) -> Path:
        return self.submissions / student / lesson

    def autograded(self, student: str, lesson: str) -> Path:
        return self.root / "autograded" / student / lesson

    def feedback(self, student: str, lesson: str) -> Path:
        return self.root / "feedback" / student / lesson

    def collected(self, lesson: str) -> Path:
        """What `collect` and `export` remember."""
        return self.root / "collected" / f"{lesson}.json"

    def replaced_attempts(self, student: str, lesson: str) -> Path:
        return self.root / "collected" / lesson / student

    def backups(self, lesson: str) -> Path:
        return self.root / "backups" / lesson

    @property
    def own_exercises(self) -> Path:
        return self.root / "exercises"

    @property
    def exchange(self) -> Path:
        return self.root / "exchange"

    @property
    def marking(self) -> Path:
        return self.root / "marking"

    @property
    def handouts(self) -> Path:
        return self.root / "handouts"

    @property
    def handout_log(self) -> Path:
        return self.root / "handed-out.json"

    def output(self, chosen: Path | None, default: str) -> Path:
        """Where a command writes its result: at `default` in the class folder, or as `-o` says."""
        target = chosen or self.root / default
        database = Path(unquote(self.db_url.removeprefix("sqlite:///")))
        for own in (database, *(self.root / name for name in _OWN)):
            if any(_same_file(own, place) for place in (target, *target.resolve().parents)):
                raise UserError(
                    f"{target} would change the class's own {own.name}, so nothing was written. "
                    f"Choose another place, such as {default}."
                )
        return target

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Commands take turns. The lock ends with its process, so none is ever left behind."""
        lock = FileLock(self.root / LOCK)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            print("Waiting for another command in this class folder to finish.", file=sys.stderr)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    @property
    def db_url(self) -> str:
        return self.config().CourseDirectory.get("db_url") or _database_in(self.root)

    def config(self) -> Any:
        """The folder's nbgrader settings, as nbgrader itself would read them."""
        path = self.root / CONFIG
        try:
            with self.importable(), _own_reading.set(True):
                return PyFileConfigLoader(CONFIG, str(self.root)).load_config()
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if Path(frame.filename) == path]
            where = f", line {lines[-1]}" if lines else ""
            raise UserError(
                f"{path}{where}: {type(error).__name__}: {error}. Mend that, and run this again."
            ) from error

    @contextlib.contextmanager
    def importable(self) -> Iterator[None]:
        """As under nbgrader, the settings may name the instructor's own modules in this folder."""
        sys.path.insert(0, str(self.root))
        try:
            yield
        finally:
            sys.path.remove(str(self.root))


def _database_in(root: Path) -> str:
    return f"sqlite:///{quote(str(root / 'gradebook.db'))}"


def _same_file(one: Path, other: Path) -> bool:
    """Also through a link, and where the file system ignores letter case."""
    if one.exists() and other.exists():
        return one.samefile(other)
    return one.resolve() == other.resolve()


def configure(config: Any, folder: Path, confined: bool = True) -> None:
    """Called by a class's nbgrader_config.py, before nbgrader does anything.

    With `confined=False`, `nbgrader autograde` runs students' code in nbgrader's own kernel.
    """
    root = Path(folder)
    try:
        _ = Course(root).secret
    except UserError as error:
        # nbgrader would log an Exception from its config file, and carry on.
        raise SystemExit(str(error)) from None
    config.CourseDirectory.root = str(root)
    config.CourseDirectory.setdefault("db_url", _database_in(root))
    config.OverwriteCells.add_missing_cells = True
    config.GenerateAssignment.post_convert_hook = (
        "logreg_ref.classroom.assignments.release.after_nbgrader"
    )
    if not _own_reading.get():
        formgrader.take_over(root, confined)
    # Kernels inherit these.
    os.environ["LOGREG_SECRET_FILE"] = str(root / SECRET)
    os.environ["LOGREG_ANSWERS"] = str(paths.ANSWERS)
