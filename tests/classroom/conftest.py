import pytest

from logreg_ref.classroom.course import init_class
from logreg_ref.classroom.sandbox.host import CannotConfine, Sandbox
from tests.classroom.classes import Class


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """A class folder as `logreg class init` leaves it."""
    try:
        Sandbox().close()
    except CannotConfine as error:
        pytest.skip(f"No sandbox here: {error.args[0]}")
    root = tmp_path_factory.mktemp("original") / "class"
    list(init_class(root))
    return root


@pytest.fixture
def klass(original, tmp_path):
    return Class(original, tmp_path / "class")
