"""Making a class folder, and bringing an older one up to date."""

import secrets
from collections.abc import Iterator
from pathlib import Path

from logreg_lab.catalogue import lessons
from logreg_ref.classroom.assignments.editions import outdated, published, why_kept
from logreg_ref.classroom.assignments.release import generate, renew_kits
from logreg_ref.classroom.assignments.syllabus import Syllabus
from logreg_ref.classroom.course import CONFIG, SAFEGUARD, SECRET, Course
from logreg_ref.classroom.formgrader import is_ours
from logreg_ref.classroom.gradebook.source_cells import create_gradebook
from logreg_ref.classroom.submissions import notebooks_in
from logreg_ref.workbook.errors import UserError
from logreg_ref.workbook.saving import replace_whole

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
_SAFEGUARD_TEXT = '{"BaseConverter": {"pre_convert_hook": "logreg_ref.classroom.safeguard.hook"}}\n'


def init_class(root: Path) -> Iterator[str]:
    """Make a class folder, or add to one what it lacks, and say what was done."""
    course = Course(root.resolve())
    config, secret = course.root / CONFIG, course.root / SECRET
    if config.exists() and not is_ours(config):
        raise UserError(f"{root} is another nbgrader course. Name a new folder.")
    course.exchange.mkdir(parents=True, exist_ok=True)
    with course.locked():
        if not secret.exists() or not secret.read_bytes().strip():
            secret.touch(mode=0o600)
            replace_whole(secret, secrets.token_hex(32) + "\n")
            yield f"Made {root / SECRET}. The hidden tests follow from it: keep it private."
        if not config.exists():
            replace_whole(config, _CONFIG_TEXT)
        if not (course.root / SAFEGUARD).exists():
            replace_whole(course.root / SAFEGUARD, _SAFEGUARD_TEXT)
        if not any(course.submissions.glob("*")):  # Else a blank one would hide the loss of marks.
            create_gradebook(course)
        added = [lesson for lesson in lessons() if not notebooks_in(course.source_folder(lesson))]
        is_new = not course.lessons
        for lesson in added:
            replace_whole(course.source(lesson), published(lesson).read_bytes(), durable=False)
        if added and not is_new:
            yield f"Added {', '.join(added)}."
        syllabus = Syllabus(course)
        yield from _release_all(syllabus, added)
        yield f"{root} is ready, with {len(course.lessons)} assignments in source/ and release/."
        if offered := [lesson for lesson in outdated(syllabus) if not why_kept(syllabus, lesson)]:
            yield (
                f"There are corrected editions of {', '.join(offered)}, which you have not edited "
                "or handed out. To take them all, run `logreg class update`."
            )


def _release_all(syllabus: Syllabus, added: list[str]) -> Iterator[str]:
    """What was released before gets only the new kit, since its source may hold a draft."""
    course, renewed = syllabus.course, []
    for lesson in course.lessons:
        try:
            if lesson in added or not notebooks_in(course.release(lesson)):
                generate(course, lesson, syllabus)
            elif renew_kits(course, lesson, syllabus.class_file(lesson)):
                renewed.append(lesson)
        except UserError as error:
            yield f"Passed over {lesson}: {error}"
    if renewed:
        yield f"Updated the kit of {', '.join(renewed)}. The old ones are in backups/."
