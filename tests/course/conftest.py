import shutil

import pytest

from tests.support import run


@pytest.fixture(scope="session")
def new_class(tmp_path_factory):
    """A class folder as `logreg class init` leaves it. Read it, but change only a copy."""
    root = tmp_path_factory.mktemp("new") / "class"
    run("logreg", "class", "init", root, cwd=root.parent)
    return root


@pytest.fixture
def class_folder(new_class, tmp_path):
    return shutil.copytree(new_class, tmp_path / "class")
