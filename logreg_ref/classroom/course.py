"""A class folder: an ordinary nbgrader course, with a secret for its hidden tests."""

import logging
import os
import secrets
import shutil
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from logreg_ref import paths
from logreg_ref.errors import UserError

CONFIG = "nbgrader_config.py"
SECRET = "secret.txt"
_CONFIG_TEXT = """\
from pathlib import Path

from logreg_ref.classroom.course import configure

c = get_config()
here = Path(__file__).resolve().parent
configure(c, here)  # Lets the hidden tests find secret.txt.

c.CourseDirectory.course_id = "logreg"
# On JupyterHub, point this at a folder that every student can write to.
c.Exchange.root = str(here / "exchange")
"""


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def find(cls) -> "Course":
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

    def lesson(self, name: str) -> str:
        """The lesson that `name` stands for: its id, its number, or its path."""
        wanted = Path(name).stem.lower()
        for lesson in self.lessons:
            if wanted == lesson.lower() or lesson.split("_")[0] == wanted.zfill(2):
                return lesson
        raise UserError(f"There is no lesson {name}. Choose from {', '.join(self.lessons)}.")

    def source(self, lesson: str) -> Path:
        return self.root / "source" / lesson / f"{lesson}.ipynb"

    def release(self, lesson: str) -> Path:
        return self.root / "release" / lesson

    @property
    def db_url(self) -> str:
        return (
            self.config().CourseDirectory.get("db_url") or f"sqlite:///{self.root / 'gradebook.db'}"
        )

    def config(self) -> Any:
        """The folder's nbgrader settings, as nbgrader itself would read them."""
        from traitlets.config.loader import PyFileConfigLoader

        return PyFileConfigLoader(CONFIG, str(self.root)).load_config()

    def generate(self, lesson: str) -> None:
        """nbgrader's generate_assignment: source/ to release/, and the tests to the gradebook."""
        from nbgrader.converters import GenerateAssignment, NbGraderException
        from nbgrader.coursedir import CourseDirectory

        # To make a gradebook, nbgrader runs `alembic`, even if this environment is not activated.
        scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)
        if scripts not in path.split(os.pathsep):
            os.environ["PATH"] = scripts + os.pathsep + path
        config = self.config()
        config.CourseDirectory.assignment_id = lesson
        log = logging.getLogger("logreg.generate")
        log.setLevel(logging.ERROR)
        coursedir = CourseDirectory(config=config, log=log)
        try:
            GenerateAssignment(coursedir=coursedir, config=config, log=log, force=True).start()
        except NbGraderException as error:
            raise UserError(f"nbgrader could not generate {lesson}: {error}") from None


def configure(config: Any, root: Path) -> None:
    """Called by a class's nbgrader_config.py, before nbgrader does anything."""
    try:
        _ = Course(root).secret
    except UserError as error:
        # nbgrader would log an Exception from its config file, and carry on.
        raise SystemExit(str(error)) from None
    config.CourseDirectory.root = str(root)
    config.OverwriteCells.add_missing_cells = True
    # Kernels inherit these.
    os.environ["LOGREG_SECRET_FILE"] = str(root / SECRET)
    os.environ["LOGREG_ANSWERS"] = str(paths.ANSWERS)


def init_class(root: Path) -> Iterator[str]:
    """Make a class folder, or add to one what it lacks, and say what was done."""
    from logreg_lab.course import lessons
    from logreg_ref.install import install_kit

    course = Course(root.resolve())
    config = course.root / CONFIG
    if config.exists() and "logreg_ref" not in config.read_text(encoding="utf-8"):
        raise UserError(f"{root} is another nbgrader course. Name a new folder.")
    (course.root / "exchange").mkdir(parents=True, exist_ok=True)
    secret = course.root / SECRET
    if not secret.exists() or not secret.read_bytes().strip():
        secret.touch(mode=0o600)
        secret.write_text(secrets.token_hex(32) + "\n", encoding="utf-8")
        yield f"Made {root / SECRET}. The hidden tests follow from it: keep it safe and private."
    if not config.exists():
        config.write_text(_CONFIG_TEXT, encoding="utf-8")
    for lesson in lessons():
        source = course.source(lesson)
        if not source.exists():
            source.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(paths.SOLUTIONS / source.name, source)
        # nbgrader releases everything in source/<lesson>/, so an old kit must not stay there.
        if old_kit := install_kit(source.parent, backups=course.root / "backups" / lesson):
            yield f"Updated the kit of {lesson}. The old one is in {old_kit}."
        if old_kit or not course.release(lesson).exists():
            course.generate(lesson)
    yield f"{root} is ready, with {len(course.lessons)} lessons in source/ and release/."
