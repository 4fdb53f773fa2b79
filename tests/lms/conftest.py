import os
import shutil
from unittest.mock import patch

import pytest
from typer.testing import CliRunner

from logreg_lab.course import lessons
from logreg_ref.classroom.course import Course, init_class
from logreg_ref.classroom.sandbox.host import CannotConfine
from logreg_ref.cli import app
from tests.lms.downloads import LESSON, NEXT_LESSON


@pytest.fixture(scope="session")
def _fresh_class(tmp_path_factory):
    """Two lessons are enough here, and each one takes a second to generate."""
    root = tmp_path_factory.mktemp("fresh") / "class"
    two = {name: lessons()[name] for name in (LESSON, NEXT_LESSON)}
    with patch("logreg_lab.course.lessons", lambda: two), patch.dict(os.environ):
        list(init_class(root))
    return root


@pytest.fixture
def course(_fresh_class, tmp_path, monkeypatch):
    root = shutil.copytree(_fresh_class, tmp_path / "class")
    monkeypatch.chdir(root)
    with patch.dict(os.environ):
        yield Course(root)


@pytest.fixture
def logreg(course):
    """Runs `logreg class ...` in the class folder, and returns what it printed."""

    def run(*arguments):
        try:
            done = CliRunner().invoke(app, ["class", *map(str, arguments)], catch_exceptions=False)
        except CannotConfine as error:
            pytest.skip(f"No sandbox here: {error.args[0]}")
        assert done.exit_code == 0, done.output
        return done.output

    return run
