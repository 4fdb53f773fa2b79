"""`logreg class grade` against `nbgrader autograde` and `generate_feedback`, by wall time.

Each lesson gets a simulated class in which no two notebooks are alike. Ours grades all of it, as a
command, with its start-up and feedback pages. nbgrader grades a few of the same notebooks. The
gaps between the files that it writes give its time for each, so its start-up is counted only once.
A machine's speed drifts, so each side is given its best: the shortest of nbgrader's gaps, and the
shortest of three runs of ours, one before nbgrader's and two after.

Ours then grades the class again, changed so that no answer works without the full run.
"""

import argparse
import contextlib
import json
import shutil
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import psutil
from nbgrader.api import Gradebook

from logreg_lab.catalogue import lessons
from logreg_ref.classroom.assignments.new_class import init_class
from logreg_ref.classroom.course import CONFIG, SAFEGUARD, Course
from logreg_ref.classroom.demo import simulate
from logreg_ref.classroom.submissions import students_in

SCRIPTS = Path(sysconfig.get_path("scripts"))


def seconds_for(root: Path, program: str, *arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([SCRIPTS / program, *arguments], cwd=root, check=True, capture_output=True)
    return time.perf_counter() - start


def seconds_between(files: Iterable[Path]) -> float:
    times = sorted(path.stat().st_mtime for path in files)
    return min(later - earlier for earlier, later in pairwise(times))


def new_class(original: Path, root: Path, lesson: str) -> Course:
    def other_lessons(folder: str, names: list[str]) -> set[str]:
        return lessons().keys() - {lesson} if Path(folder).parent == original else set()

    return Course(shutil.copytree(original, root, ignore=other_lessons))


def cell_scores(course: Course, lesson: str, students: list[str]) -> list[float | None]:
    with Gradebook(course.db_url, "logreg") as book:
        notebooks = (book.find_submission_notebook(lesson, lesson, name) for name in students)
        return [g.auto_score for one in notebooks for g in sorted(one.grades, key=lambda g: g.name)]


def need_the_full_run(course: Course, lesson: str) -> None:
    """Every answer now reads a name that only a call in the student's own cell defines."""
    own = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None, "id": "own"}
    own["source"] = "def prepare():\n    global READY\n    READY = 1\n\n\nprepare()"
    for path in course.submissions.glob(f"*/{lesson}/*.ipynb"):
        notebook = json.loads(path.read_text("utf-8").replace("  # Simulated.", " * READY"))
        after_setup = [cell["id"] for cell in notebook["cells"]].index("setup") + 1
        notebook["cells"].insert(after_setup, own)
        path.write_text(json.dumps(notebook, indent=1), "utf-8")


def stock_seconds(course: Course, lesson: str) -> float:
    """Neither step may be the one that a class folder's settings put in its place."""
    (course.root / SAFEGUARD).unlink()
    config = course.root / CONFIG
    settings = config.read_text("utf-8")
    config.write_text(settings.replace("(c, here)", "(c, here, confined=False)"), "utf-8")
    seconds = seconds_for(course.root, "nbgrader", "autograde", lesson)
    config.write_text('c.CourseDirectory.course_id = "logreg"', "utf-8")
    return seconds + seconds_for(course.root, "nbgrader", "generate_feedback", lesson)


def our_seconds(course: Course, lesson: str) -> float:
    return seconds_for(course.root, "logreg", "class", "grade", lesson)


def compare(original: Path, lesson: str, students: int, sample: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        ours, full, stock = (new_class(original, Path(folder, n), lesson) for n in "123")
        for course in ours, full:
            simulate(course, lesson, students, accidents=False)
        need_the_full_run(full, lesson)
        ungraded = [Course(shutil.copytree(ours.root, Path(folder, n))) for n in "45"]
        slow, first = our_seconds(full, lesson), our_seconds(ours, lesson)

        names = students_in(ours)[:sample]
        for name in names:
            shutil.copytree(ours.submitted(name, lesson), stock.submitted(name, lesson))
        measured = stock_seconds(stock, lesson)
        quick = min(first, *(our_seconds(course, lesson) for course in ungraded))
        written = (f"autograded/*/{lesson}/*.ipynb", f"feedback/*/{lesson}/*.html")
        each = sum(seconds_between(stock.root.glob(pattern)) for pattern in written)
        theirs = measured + each * (students - sample)
        scores = list(
            zip(*(cell_scores(c, lesson, names) for c in (ours, full, stock)), strict=True)
        )
    equal = sum(len(set(three)) == 1 for three in scores)
    return (
        f"| {lesson} | {each:.2f} | {theirs:.0f} | {quick:.1f} | {theirs / quick:.0f}× "
        f"| {slow:.1f} | {theirs / slow:.0f}× | {equal} of {len(scores)} |"
    )


def growth(original: Path, lesson: str, students: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        course = new_class(original, Path(folder, "class"), lesson)
        simulate(course, lesson, students, accidents=False)
        command = [SCRIPTS / "logreg", "class", "grade", lesson]
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, cwd=course.root, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.1)
        seconds = time.perf_counter() - start
    if process.returncode:
        raise SystemExit("Grading failed.")
    return f"| {students} | {seconds:.1f} | {1000 * seconds / students:.1f} | {peak / 2**20:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lesson", choices=lessons(), help="Default: every lesson.")
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--sample", type=int, default=4, help="For nbgrader; at least 2.")
    parser.add_argument(
        "--growth", action="store_true", help="Ours alone, also at ten times the size."
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        original = Path(folder, "class")
        list(init_class(original))
        if options.growth:
            print("| Submissions | Seconds | ms each | Peak MB, all processes |")
            print("| ---: | ---: | ---: | ---: |")
            for students in options.students, 10 * options.students:
                print(
                    growth(original, options.lesson or "04_gradient_descent", students), flush=True
                )
            return
        print(
            f"| Lesson | nbgrader, s each | nbgrader, s for {options.students} | Ours, s | Ratio "
            "| With the full run, s | Ratio | Equal scores in the sample |"
        )
        print("| --- |" + " ---: |" * 7)
        for lesson in [options.lesson] if options.lesson else lessons():
            print(compare(original, lesson, options.students, options.sample), flush=True)


if __name__ == "__main__":
    main()
