"""The child's side of the pipe: it confines itself, and then answers the grader's requests."""

import math
import os
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import numpy as np
import numpy.ma  # NumPy loads these on first use, which would be in every child.
import numpy.random

from logreg_lab.checker import codec
from logreg_lab.checker.observe import limits

from . import libraries, requests
from .notebook import Notebook


def serve(
    request_pipe: int,
    reply_pipe: int,
    notebook: Notebook,
    level: int = libraries.SCIENCE,
    confine: Callable[[], None] = lambda: None,
) -> None:
    """Answer each request with one line, until the grader closes the pipe."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    with os.fdopen(request_pipe, "rb") as incoming, os.fdopen(reply_pipe, "wb") as outgoing:

        def reply(value: Any) -> None:
            outgoing.write(codec.dumps(value, packed=True).encode(errors="replace") + b"\n")
            outgoing.flush()

        try:
            confine()
        except OSError as error:
            reply(str(error))
            return
        reply(os.getpid())
        # The grader's watchdog can tell sleeping from waiting for a busy machine. A clock can't.
        limits.WALL_SECONDS = math.inf
        # Last, so that a file of the student's can't take the place of a library.
        sys.path.append(str(Path.cwd()))
        sys.dont_write_bytecode = True
        sys.meta_path.insert(0, _AsksForLibraries(level, outgoing))
        # Each nursery has its own state, and a mark must not depend on which one this is.
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002
        for do, arguments in requests.unpacked(incoming):
            reply(getattr(notebook, do)(**arguments))


class _AsksForLibraries:
    """Rather than import a slow library, a child ends, and asks to be born with it."""

    def __init__(self, level: int, outgoing: IO[bytes]) -> None:
        self._levels, self._outgoing = libraries.above(level), outgoing

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if name in self._levels:
            self._outgoing.write(libraries.request_for(self._levels[name]))
            self._outgoing.flush()
            os._exit(0)


def try_the_environment() -> None:
    """Raises unless this process can use its folder, and go on importing from its packages."""
    own = __name__.partition(".")[0]
    loaded = [m for name, m in sys.modules.items() if "." not in name and name != own]
    try:
        for module in loaded:
            if (known := getattr(module, "__dict__", {})).get("__path__") and known.get("__file__"):
                Path(module.__file__ or "").read_bytes()
                next(Path(module.__file__ or "").parent.iterdir())
        Path("trial").write_bytes(b"")
        Path("trial").unlink()
    except OSError as error:
        raise OSError(
            f"it would be denied {error.filename}, which it needs. That happens on some WSL2 and "
            "Docker mounts, and with packages that are links. Install Python and this course on "
            "the system's own disk"
        ) from error
