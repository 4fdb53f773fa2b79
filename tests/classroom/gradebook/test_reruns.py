"""Grading again: what is redone, what is kept, and what a kill leaves behind."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sysconfig
import threading
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

import psutil
import pytest

from logreg_ref.workbook.errors import UserError
from tests.classroom.classes import (
    FILE,
    FULL,
    LESSON,
    WRITTEN,
    WRONG,
    Class,
    cell,
    deleted,
    scores,
    solved,
)
from tests.support import run

CODE = sum(FULL.values())


@pytest.fixture(scope="module")
def graded_once(original, tmp_path_factory):
    klass = Class(original, tmp_path_factory.mktemp("graded") / "class")
    klass.hand_in("ada", solved())
    klass.hand_in("bo", solved(sigmoid=WRONG))
    assert klass.grade().regraded == 2
    return klass.root


@pytest.fixture
def graded(graded_once, klass):
    shutil.copytree(graded_once, klass.root, dirs_exist_ok=True)
    return klass


def test_only_changed_work_is_regraded(graded):
    assert graded.grade().regraded == 0
    graded.hand_in("bo", solved())
    assert (graded.results()["bo"].status, graded.results()["bo"].score) == ("ungraded", None)
    assert graded.grade().regraded == 1
    assert scores(graded.results()["bo"]) == FULL
    assert graded.grade(force=True).regraded == 2
    assert graded.grade(force=True, only=["bo"]).regraded == 1
    with pytest.raises(UserError, match="no such work by cy"):
        graded.grade(only=["cy"])


def test_new_points_or_a_new_secret_regrade_everyone(graded):
    graded.edit_source(lambda nb: cell(nb, "sigmoid").update(execution_count=3))
    assert graded.grade().regraded == 0
    graded.edit_source(lambda nb: cell(nb, "test_sigmoid").metadata.nbgrader.update(points=10))
    assert graded.results()["ada"].status == "ungraded"
    assert graded.grade().regraded == 2
    assert graded.auto_scores()["ada"]["test_sigmoid"] == 10
    assert graded.results()["ada"].cells[0].max_score == 10
    (graded.root / "secret.txt").write_text("another secret")
    assert graded.grade().regraded == 2


def test_what_was_removed_is_made_again(graded):
    shutil.rmtree(graded.root / "feedback")
    shutil.rmtree(graded.folder("ada", "autograded"))
    with graded.gradebook() as book:
        book.remove_submission(LESSON, "bo")
    assert graded.results()["bo"].status == "ungraded"
    assert graded.grade().regraded == 2
    assert "minus lost" in graded.page("bo")


def test_manual_marks_and_comments_survive_and_reach_the_feedback(graded):
    graded.mark_by_hand("bo", WRITTEN, 1.5, "Say <b>why</b>.")
    graded.mark_by_hand("bo", "test_sigmoid", 1)
    for force in (False, True):
        graded.grade(force=force)
        result = graded.results()["bo"]
        assert (result.score, result.unmarked) == (CODE - FULL["sigmoid"] + 2.5, [])
        assert not result.alerts
        assert "Say &lt;b&gt;why&lt;/b&gt;." in graded.page("bo")


@pytest.mark.parametrize("status", ["unreadable", "missing"])
def test_automatic_marks_do_not_outlive_the_work(graded, status):
    graded.mark_by_hand("ada", WRITTEN, 2)
    graded.hand_in("ada", b"")
    if status == "missing":
        shutil.rmtree(graded.folder("ada"))
    graded.grade()
    assert (graded.results()["ada"].status, graded.results()["ada"].score) == (status, None)
    assert set(graded.auto_scores()["ada"].values()) == {None}
    assert not (graded.folder("ada", "autograded") / FILE).exists()
    assert not any("points" in p.read_text() for p in graded.root.glob("feedback/ada/*/*.html"))

    graded.hand_in("ada", solved())
    graded.grade()
    assert graded.results()["ada"].score == CODE + 2


def test_a_removed_test_takes_its_marks_along_but_never_a_manual_one(graded):
    graded.edit_source(lambda notebook: deleted(notebook, "test_sigmoid"))
    graded.grade()
    with graded.gradebook() as book:
        assert book.find_submission(LESSON, "ada").score == CODE - FULL["sigmoid"]

    graded.mark_by_hand("ada", WRITTEN, 2)
    graded.edit_source(lambda notebook: deleted(notebook, WRITTEN))
    with pytest.raises(UserError, match="given by hand"):
        graded.grade()
    with graded.gradebook() as book:
        assert book.find_grade(WRITTEN, LESSON, LESSON, "ada").manual_score == 2


def test_late_penalties_follow_the_due_date_extensions_and_manual_marks(graded):
    graded.configure("c.LateSubmissionPlugin.penalty_method = 'zero'")
    with graded.gradebook() as book:
        book.update_or_create_assignment(LESSON, duedate=datetime(2027, 1, 15, 11))
        book.grant_extension(LESSON, "bo", hours=2)
    graded.mark_by_hand("ada", WRITTEN, 2)
    ada, bo = graded.results().values()
    assert (ada.score, ada.late_penalty, ada.lateness.seconds) == (0, CODE + 2, 3600)
    assert (bo.late_penalty, bo.lateness) == (0, None)

    assert graded.grade().late == 1
    assert "handing in late" in graded.page("ada")
    with graded.gradebook() as book:
        assert book.find_submission(LESSON, "ada").late_submission_penalty == CODE + 2
        book.grant_extension(LESSON, "ada", days=1)
    graded.grade()
    with graded.gradebook() as book:
        assert book.find_submission(LESSON, "ada").late_submission_penalty == 0


def test_a_timestamp_that_is_no_time_is_not_taken_as_punctual(klass):
    klass.hand_in("ada", solved(), sent="last night")
    assert "timestamp.txt" in klass.grade().to_look_at["ada"]
    assert klass.results()["ada"].score is None


def test_grading_waits_for_another_writer(graded):
    with closing(sqlite3.connect(graded.root / "gradebook.db", check_same_thread=False)) as other:

        def lock(done, total):
            if done == 1:
                other.execute("UPDATE grade SET manual_score = 1 WHERE auto_score IS NULL")
                threading.Timer(0.5, other.commit).start()

        graded.grade(force=True, on_progress=lock)
    assert graded.results()["ada"].score == CODE + 1


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"junk" * 999)])
def test_a_lost_gradebook_is_reported_and_not_replaced(graded, damage):
    damage(graded.root / "gradebook.db")
    with pytest.raises(UserError, match="backup"):
        graded.grade()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_the_next_run_finishes_one_that_was_stopped(klass, stop):
    for number in range(60):
        klass.hand_in(f"student{number}", solved())
    klass.hand_in("z-holds-it-up", solved(sigmoid="import time\ntime.sleep(1000)"))
    command = [Path(sysconfig.get_path("scripts"), "logreg"), "class", "grade", "--jobs", "2"]
    with subprocess.Popen(
        command,
        cwd=klass.root,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        while not saved_so_far(klass):
            assert process.poll() is None
            time.sleep(0.1)
        helpers = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
        # Every process that shares this pipe has ended by the time that it closes.
        said = process.communicate(timeout=60)[1]
    assert b"Traceback" not in said
    assert stop == signal.SIGKILL or len(said.splitlines()) == 1
    assert helpers

    done = saved_so_far(klass)
    assert all(len(cells) == len(FULL) + 1 for cells in klass.auto_scores().values())
    klass.hand_in("z-holds-it-up", solved())
    assert klass.grade().regraded == 61 - done
    assert {result.status for result in klass.results().values()} == {"graded"}


def saved_so_far(klass):
    with closing(sqlite3.connect(klass.root / "gradebook.db", timeout=60)) as db:
        return db.execute("SELECT count(*) FROM submitted_notebook").fetchone()[0]


def test_the_demo_can_be_graded_as_it_says(original, tmp_path):
    not_activated = {"cwd": tmp_path, "env": os.environ | {"PATH": os.defpath}}
    run("logreg", "class", "demo", "trial", "--students", "24", "--lesson", "1", **not_activated)
    (tmp_path / "trial/submitted/student001/stray.ipynb").touch()
    two_cores = os.environ | {"PYTHON_CPU_COUNT": "2"}
    said = run("logreg", "class", "grade", cwd=tmp_path / "trial", env=two_cores).stdout
    assert "Not graded" in said.splitlines()[-1] and said.endswith("stray.ipynb\n")
    assert f"{LESSON}: 17 graded, 4 repaired, 2 unreadable" in said
    assert f"student024, {LESSON}: unreadable: {FILE}: the file is empty" in said
    again = run("logreg", "class", "demo", "trial", cwd=tmp_path, check=False)
    assert again.returncode and "not empty" in again.stderr
