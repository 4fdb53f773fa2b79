"""Small classes to grade, and the things that students do to a notebook."""

import copy
import json
import shutil

from nbformat.v4 import new_code_cell
from nbgrader.api import Gradebook

from logreg_lab.catalogue import lessons
from logreg_ref.classroom.course import Course
from logreg_ref.classroom.grade_class import grade_class
from logreg_ref.classroom.gradebook.standings import class_results
from logreg_ref.exercises import exercise
from tests.support import answered, read

LESSON = "01_sigmoid"
FILE = f"{LESSON}.ipynb"
FULL = {name: exercise(name).points for name in lessons()[LESSON].exercises}
WRITTEN = lessons()[LESSON].written[0]
RIGHT = "return 1 / (1 + np.exp(-z))"
WRONG = "return 1 / (1 + np.exp(z))"
EDGE = "return np.exp(z) / (1 + np.exp(z))"


class Class:
    """A copy of a new class folder, with one lesson."""

    def __init__(self, original, root, lesson=LESSON):
        self.root, self.lesson, self.course = root, lesson, Course(root)
        for step in ("source", "release"):
            (root / step / lesson).mkdir(parents=True)
            shutil.copy(original / step / lesson / f"{lesson}.ipynb", root / step / lesson)
        for name in ("nbgrader_config.py", "nbgrader_config.json", "secret.txt", "gradebook.db"):
            shutil.copy(original / name, root)

    def add_kit(self, original):
        """Only nbgrader's own commands need it."""
        kit = f"source/{self.lesson}/logreg_lab"
        shutil.copytree(original / kit, self.root / kit)

    def folder(self, student, step="submitted"):
        return self.root / step / student / self.lesson

    def hand_in(self, student, work, sent="2027-01-15 12:00:00 UTC"):
        """`work` is a notebook, the bytes of one, or several of either by file name."""
        several = isinstance(work, dict) and "cells" not in work
        files = work if several else {f"{self.lesson}.ipynb": work}
        folder = self.folder(student)
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else saved(content))
        (folder / "timestamp.txt").write_text(sent)
        (folder / "submission_secret.txt").write_text(student)

    def grade(self, workers=1, **options):
        """For a few students, starting a second worker costs more than it saves."""
        [summary] = grade_class(self.course, [self.lesson], workers=workers, **options)
        return summary

    def results(self):
        return {result.student: result for result in class_results(self.course, [self.lesson])}

    def page(self, student):
        return (self.folder(student, "feedback") / f"{self.lesson}.html").read_text("utf-8")

    def gradebook(self):
        return Gradebook(self.course.db_url, "logreg")

    def auto_scores(self):
        """By student and grade id, as nbgrader reads them."""
        with self.gradebook() as book:
            return {
                work.student.id: {g.name: g.auto_score for nb in work.notebooks for g in nb.grades}
                for work in book.assignment_submissions(self.lesson)
            }

    def mark_by_hand(self, student, grade_id, score, comment=None):
        with self.gradebook() as book:
            where = grade_id, self.lesson, self.lesson, student
            grade = book.find_grade(*where)
            grade.manual_score, grade.needs_manual_grade = score, False
            if comment:
                book.find_comment(*where).manual_comment = comment
            book.db.commit()

    def edit_source(self, edit):
        path = self.course.source(self.lesson)
        notebook = read(path)
        edit(notebook)
        path.write_bytes(saved(notebook))

    def use_nbgraders_kernel(self):
        leave_unconfined(self.root)

    def configure(self, text):
        with (self.root / "nbgrader_config.py").open("a") as file:
            file.write(f"\n{text}\n")


def leave_unconfined(root):
    """So that `nbgrader autograde` is nbgrader's own, as an oracle."""
    config = root / "nbgrader_config.py"
    text = config.read_text()
    assert "configure(c, here" in text
    config.write_text(text.replace("configure(c, here)", "configure(c, here, confined=False)"))


def saved(notebook):
    return json.dumps(notebook).encode()


def scores(result):
    """The points for each exercise of the course."""
    return {cell.title: cell.score for cell in result.cells if cell.title in FULL}


def solved(**bodies):
    return answered(LESSON, **bodies)


def position(notebook, cell_id):
    return [cell.get("id") for cell in notebook.cells].index(cell_id)


def cell(notebook, cell_id):
    return notebook.cells[position(notebook, cell_id)]


def inserted(notebook, source, above=None, below=None):
    new = new_code_cell(source) if isinstance(source, str) else source
    notebook.cells.insert(position(notebook, above or below) + bool(below), new)
    return notebook


def rewritten(notebook, cell_id, source):
    """`{}` in `source` stands for what the cell holds now."""
    cell(notebook, cell_id).source = source.replace("{}", cell(notebook, cell_id).source)
    return notebook


def deleted(notebook, cell_id):
    del notebook.cells[position(notebook, cell_id)]
    return notebook


def duplicated(notebook, cell_id, source=None):
    twin = copy.deepcopy(cell(notebook, cell_id))
    twin.source = source or twin.source
    return inserted(notebook, twin, below=cell_id)


def without_metadata(notebook):
    notebook.metadata = {}
    for one in notebook.cells:
        one.metadata = {}
        del one["id"]
    return notebook


def nbgrader_cell(source, grade_id, new=new_code_cell, **flags):
    """A cell as nbgrader's "Create Assignment" panel marks it."""
    off = dict.fromkeys(["grade", "locked", "solution", "task"], False)
    return new(
        source, metadata={"nbgrader": off | {"grade_id": grade_id, "schema_version": 3} | flags}
    )
