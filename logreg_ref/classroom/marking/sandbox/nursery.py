"""A process that does the imports once, and forks a child for each submission.

It starts as a fresh interpreter, and never sees the secret, a solution or a submission.
"""

import contextlib
import gc
import importlib
import io
import json
import os
import shutil
import signal
import socket
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
lazy import resource

import numpy as np

from logreg_lab.checker import Case, codec
from logreg_lab.notebook import definitions
lazy from logreg_lab.notebook.full_run import FullRun

from . import guest, libraries, requests
from .notebook import Notebook
lazy from . import landlock
lazy from .confine import Confinement

MAX_ORDER = 2**17
_TURNS = 4
_SAMPLE = '''
import math

def f(x, k):
    """A sample of what answers do."""
    for _ in range(len(x)):
        if {} >= 0:
            y = np.exp(-g(x)) @ np.column_stack([np.ones(2), x[:, 0]]).T / k / math.e
    return np.mean(np.log(y**2)), y
'''


def main(settings: dict[str, Any]) -> None:
    sys.modules["logreg_ref"] = None  # type: ignore[assignment]
    if not settings["forks"]:
        guest.serve(os.dup(0), os.dup(1), Notebook())
        return
    control = socket.socket(fileno=os.dup(0))
    folder, level = Path(os.environ["HOME"]).parent, settings["level"]
    # Grading may be over, and the folder gone, before this process is ready.
    with contextlib.suppress(ConnectionError, FileNotFoundError):
        try:
            confine = _confinement(settings)
        except OSError as error:
            control.send(json.dumps({"error": str(error)}).encode())
            return
        notebook = _prepared(level)
        control.send(b"{}")
        _fork_on_request(control, partial(guest.serve, notebook=notebook, level=level), confine)
    # The grader may have been killed, and left this behind.
    shutil.rmtree(folder, ignore_errors=True)


def _prepared(level: int) -> Notebook:
    for module in libraries.up_to(level):
        with contextlib.suppress(ImportError):
            importlib.import_module(module)
    _warm_up()
    if level == libraries.PLAIN:
        return Notebook()
    # IPython loads much of itself on first use.
    with (trial := FullRun()).as_kernel():
        trial.cell("from logreg_lab import data\n%time 1\n%matplotlib inline\ndisplay(1)", [])
    return Notebook(FullRun())


def _warm_up() -> None:
    """Python imports, compiles and specialises on first use. Here that is paid for only once."""
    cases = [Case({"x": np.ones((2, 2)), "k": k}) for k in (0.5, np.ones(3))]
    checks = [
        requests.pack(do, name="f", keep_own=False, cases=cases) for do in ("observe", "trace")
    ]
    for turn in range(_TURNS):
        notebook = Notebook()
        notebook.open([_SAMPLE.format(turn)])
        notebook.load("f", [0], {"g": "def g(x):\n    return x"}, compute=True)
        for do, arguments in requests.unpacked(io.BytesIO(b"".join(checks))):
            codec.dumps(getattr(notebook, do)(**arguments), packed=True)
        notebook.active([0])


def _confinement(settings: dict[str, Any]) -> Callable[[bool], None]:
    user, confinement = settings["user"], None
    if settings["confined"]:
        public, private = ([Path(path) for path in settings[key]] for key in ("public", "private"))
        ruleset = landlock.build_ruleset(Path.cwd(), public, private) if user is None else None
        confinement = Confinement(ruleset)

    def confine(first: bool) -> None:
        if user is not None:
            os.setgroups([])
            os.setgid(user)
            os.setuid(user)
        if confinement:
            confinement.enter(settings["memory"], settings["disk"])
            # Another user may well be unable to read a library that it will never need.
            if first and user is None:
                guest.try_the_environment()
        elif user is not None:
            # A process left behind could plant links in the folder that root fills for the next.
            resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))

    return confine


def _fork_on_request(
    control: socket.socket, serve: Callable[..., None], confine: Callable[[bool], None]
) -> None:
    """Every order ends the last child. One that comes with two pipes starts the next."""
    child, first = None, True
    while True:
        try:
            message, pipes, _, _ = socket.recv_fds(control, MAX_ORDER, 2)
        finally:
            if child is not None:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
                child = None
        if not message:
            return
        # The cells that every student was given are parsed once, for all children.
        definitions.statements_in(json.loads(message).get("cells", []))
        if pipes:
            # A child's garbage collector would otherwise touch, and so copy, every page.
            gc.freeze()
            child = os.fork()
            if child == 0:
                try:
                    control.close()
                    serve(*pipes, confine=partial(confine, first))
                finally:
                    os._exit(0)
            first = False
            for pipe in pipes:
                os.close(pipe)
        with contextlib.suppress(ConnectionError):
            control.send(b"{}")
