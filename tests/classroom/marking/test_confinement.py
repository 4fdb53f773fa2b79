"""The sandbox's guards, tried on files and listeners that these tests make."""

import io
import os
import re
import shutil
import socket
import subprocess
import sys
import textwrap

import numpy as np
import pytest

from logreg_lab.catalogue import spec
from logreg_ref.classroom.marking import remote_notebook as remote
from logreg_ref.classroom.marking.grade_notebook import grade_notebook
from logreg_ref.classroom.marking.sandbox import requests
from logreg_ref.workbook import paths
from tests.classroom.classes import FILE, FULL, LESSON, RIGHT, saved, scores, solved

GRADE = [sys.executable, "-c", "from logreg_ref.cli import main; main()", "class", "grade"]


def right_if_denied(action, denial="PermissionError"):
    """A notebook that earns full marks only if `action` is refused."""
    attempt = textwrap.indent(f"import os, pathlib, socket\n{action}", "    ")
    return solved(sigmoid=f"try:\n{attempt}\nexcept {denial}:\n    {RIGHT}")


def denied(klass, actions, **options):
    """The names of the actions that were refused."""
    for name, action in actions.items():
        klass.hand_in(name, right_if_denied(action))
    klass.grade(**options)
    results = klass.results()
    return {name for name in actions if scores(results[name]) == FULL}


def test_nothing_of_the_class_or_the_home_can_be_read(klass, tmp_path, monkeypatch):
    klass.hand_in("other", solved())
    (home := tmp_path / "home").mkdir()
    (home / "notes.txt").write_text("private")
    monkeypatch.setenv("HOME", str(home))
    files = {
        "source": klass.course.source(LESSON),
        "gradebook": klass.root / "gradebook.db",
        "secret": klass.root / "secret.txt",
        "submission": klass.folder("other") / FILE,
        "home": home / "notes.txt",
    }
    actions = {name: f"open({str(path)!r}, 'rb').read()" for name, path in files.items()}
    actions["listing"] = f"os.listdir({str(klass.root)!r})"
    assert denied(klass, actions) == set(actions)
    # The same actions succeed without the sandbox, so it is the sandbox that refuses them.
    assert denied(klass, actions, confined=False, force=True) == set()


def test_nothing_outside_can_be_written_or_deleted(klass):
    klass.hand_in("victim", solved())
    target = klass.folder("victim") / FILE
    before = target.read_bytes(), target.stat().st_mode
    actions = {
        "overwrite": f"open({str(target)!r}, 'w')",
        "delete": f"os.remove({str(target)!r})",
        "truncate": f"os.truncate({str(target)!r}, 0)",
        "chmod": f"os.chmod({str(target)!r}, 0)",
        "move": f"os.rename({str(target)!r}, 'mine')",
        "link": f"os.link({str(target)!r}, 'mine')",
        "create": f"open({str(target.with_name('new'))!r}, 'w')",
        "parent": "open('../new', 'w')",
        "folder": "os.mkdir('../new')",
        "locked-folder": "os.mkdir('mine', 0)",
    }
    assert denied(klass, actions) == set(actions)
    assert (target.read_bytes(), target.stat().st_mode) == before
    assert scores(klass.results()["victim"]) == FULL


def test_no_connection_signal_or_new_process(klass):
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        actions = {
            "tcp": f"socket.socket().connect({tcp.getsockname()})",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            "signal": f"os.kill({bystander.pid}, 15)",
            "fork": "os.fork() or os._exit(0)",
        }
        assert denied(klass, actions) == set(actions)
        assert bystander.poll() is None
        bystander.kill()
        for listener, receive in (tcp, tcp.accept), (udp, lambda: udp.recv(1)):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                receive()


def test_the_instructors_environment_stays_outside(klass, monkeypatch):
    monkeypatch.setenv("MADE_UP_TOKEN", "x")
    for name in ("MADE_UP_TOKEN", "LOGREG_SECRET_FILE"):
        klass.hand_in(name, right_if_denied(f"os.environ[{name!r}]", "KeyError"))
    klass.hand_in("import", right_if_denied("import logreg_ref", "ImportError"))
    klass.grade()
    assert [scores(result) for result in klass.results().values()] == [FULL] * 3


def test_answers_installed_among_the_libraries_cannot_be_read(klass, tmp_path):
    """As in a wheel, where they lie in a folder that the child must be able to import from."""
    site = tmp_path / "site-packages"
    for package in (paths.PACKAGE, paths.KIT):
        shutil.copytree(package, site / package.name)
    shutil.copytree(paths.SOLUTIONS, site / "logreg_ref/notebooks/solutions", dirs_exist_ok=True)
    (site / "library.py").write_text("")
    for name in ("model.py", f"answers/{LESSON}.json", f"notebooks/solutions/{FILE}"):
        action = f"open({str(site / 'logreg_ref' / name)!r})"
        klass.hand_in(name.split("/")[0], right_if_denied(action))
    klass.hand_in("library", solved(sigmoid=f"import library\n{RIGHT}"))
    subprocess.run(GRADE, cwd=klass.root, env=os.environ | {"PYTHONPATH": str(site)}, check=True)
    assert [scores(result) for result in klass.results().values()] == [FULL] * 4


def test_links_in_a_submission_are_not_followed(klass):
    klass.hand_in("notebook", {})
    (klass.folder("notebook") / FILE).symlink_to(klass.course.source(LESSON))
    klass.hand_in("data", right_if_denied("open('data.txt')", "FileNotFoundError"))
    (klass.folder("data") / "data.txt").symlink_to(klass.root / "secret.txt")
    klass.grade()
    assert "link" in klass.results()["notebook"].cause
    assert scores(klass.results()["data"]) == FULL


def test_a_students_settings_do_not_reach_the_process_that_forks(klass):
    uses_pyplot = "import matplotlib.pyplot as plt\nassert plt.rcParams['lines.linewidth'] != 77\n"
    notebook = solved(sigmoid=uses_pyplot + RIGHT)
    klass.hand_in("a", {FILE: notebook, "matplotlibrc": b"lines.linewidth: 77"})
    klass.hand_in("b", notebook)
    klass.grade()
    assert scores(klass.results()["b"]) == FULL


def test_one_student_leaves_nothing_for_the_next(klass):
    klass.hand_in("a", solved(sigmoid=f"open('left', 'w')\nnp.left = 1\n{RIGHT}"))
    klass.hand_in("b", right_if_denied("open('left')", "FileNotFoundError"))
    klass.hand_in("c", right_if_denied("np.left", "AttributeError"))
    klass.grade()
    assert [scores(result) for result in klass.results().values()] == [FULL] * 3


@pytest.mark.parametrize(
    ("body", "alert"),
    [
        ("sum(range(10**15))", "did not finish"),
        ("import time\ntime.sleep(1000)", "did not finish"),
        ("for n in range(10**9):\n    open(str(n), 'wb').write(bytes(10**6))", "too much to disk"),
        ("for n in range(10**9):\n    open(str(n), 'wb').close()", "too much to disk"),
        (
            "import os\nwhile True:\n    os.mkdir('d' * 99)\n    os.chdir('d' * 99)",
            "too much to disk",
        ),
        (
            "import threading as t, time\nt.stack_size(2**16)\nfor _ in range(40):\n"
            "    t.Thread(target=time.sleep, args=[99]).start()\ntime.sleep(99)",
            "too many threads",
        ),
    ],
)
def test_code_that_cannot_be_interrupted_is_stopped_from_outside(klass, monkeypatch, body, alert):
    monkeypatch.setattr(remote, "GRACE_SECONDS", 1 - remote.TOTAL_CPU_SECONDS)
    klass.hand_in("a", solved(sigmoid=body))
    outcome = grade_notebook(klass.folder("a"), klass.course.source(LESSON), "any secret")
    assert alert in outcome.alerts[0]
    assert [outcome.marks[f"test_{name}"].score for name in FULL] == [0, 1, 2]


def test_a_reply_that_is_no_observation_costs_only_its_exercise(klass):
    replies = [
        "b'not json'",
        "b'null'",
        "b'[' * 10**6",
        "b'x' * 2 * 10**7",
        "b'[]'",
        """b'[' + b','.join([b'{"$record":"Observation","changed":5}'] * N) + b']'""",
        """b'[' + b','.join([b'{"$record":"Snippet","name":"f","source":"1"}'] * N) + b']'""",
    ]
    for number, reply in enumerate(replies):
        reply = reply.replace("N", str(len(spec("sigmoid").cases)))
        body = (
            "import sys\nframe = sys._getframe()\n"
            "while 'outgoing' not in frame.f_locals:\n    frame = frame.f_back\n"
            f"frame.f_locals['outgoing'].write({reply} + b'\\n')"
        )
        klass.hand_in(f"reply{number}", solved(sigmoid=body))
    klass.grade()
    found = [scores(result) for result in klass.results().values()]
    assert found == [FULL | {"sigmoid": 0}] * len(replies)


def test_an_error_message_cannot_carry_hidden_inputs_into_the_feedback(klass):
    klass.hand_in(
        "a",
        solved(
            sigmoid=f"np.seen = [*getattr(np, 'seen', []), z]\n{RIGHT}",
            add_intercept="raise ValueError(getattr(np, 'seen', ['nothing seen'])[-9:])",
        ),
    )
    klass.grade()
    assert "[&#x27;nothing seen&#x27;]" in klass.page("a")


def test_a_child_is_not_sent_the_labels_that_it_has_to_predict():
    cases = spec("predict_wins").cases
    [(_, sent)] = requests.unpacked(io.BytesIO(requests.pack("observe", cases=cases)))
    assert "won" in cases[0].notes and not any(case.notes for case in sent["cases"])
    np.testing.assert_equal([case.args for case in sent["cases"]], [case.args for case in cases])


def test_without_fork_grading_is_refused_unless_the_sandbox_is_waived(klass, tmp_path):
    klass.hand_in("a", solved(add_intercept="import os\nos._exit(1)"))
    (tmp_path / "sitecustomize.py").write_text(
        "import multiprocessing, os\nmultiprocessing.set_start_method('spawn')\ndel os.fork"
    )
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    options = {"cwd": klass.root, "env": os.environ | {"PYTHONPATH": path}}
    refusal = subprocess.run(GRADE, capture_output=True, text=True, **options)
    assert refusal.returncode
    assert re.fullmatch(r"Error: .*Linux.*Gradescope.*--no-sandbox.*\n", refusal.stderr)
    assert klass.auto_scores() == {}

    subprocess.run([*GRADE, "--no-sandbox"], check=True, **options)
    assert scores(klass.results()["a"]) == FULL | {"add_intercept": 0}


def test_one_notebook_can_be_graded_with_no_class_folder(original, tmp_path):
    (tmp_path / "work.ipynb").write_bytes(saved(solved(sigmoid="return z")))
    outcome = grade_notebook(tmp_path / "work.ipynb", paths.SOLUTIONS / FILE, "any secret")
    marks = {mark.title: mark.score for mark in outcome.marks.values() if mark.title in FULL}
    assert (outcome.status, marks) == ("graded", FULL | {"sigmoid": 0})
