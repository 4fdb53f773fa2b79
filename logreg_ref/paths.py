"""Where the course's files are, in a checkout or in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).parent
LESSONS = PACKAGE / "lessons"
ANSWERS = PACKAGE / "answers"

_in_wheel = PACKAGE / "notebooks"
NOTEBOOKS = _in_wheel if _in_wheel.is_dir() else PACKAGE.parent
COURSE = NOTEBOOKS / "course"
SOLUTIONS = NOTEBOOKS / "solutions"

# Not found by import: inside a course folder, that could give the folder's own, older copy.
KIT = PACKAGE.parent / "logreg_lab" if _in_wheel.is_dir() else COURSE / "logreg_lab"
