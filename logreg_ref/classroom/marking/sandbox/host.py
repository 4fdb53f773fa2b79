"""The grader's side of the sandbox: start a child, ask it things, and trust nothing it says."""

import contextlib
import json
import math
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Self

from logreg_ref.classroom.marking.sandbox import libraries
from logreg_ref.classroom.marking.sandbox.nursery import MAX_ORDER
from logreg_ref.classroom.marking.sandbox.watchdog import Limits, Watchdog
from logreg_ref.workbook import paths
from logreg_ref.workbook.errors import UserError

MARKING = Path(__file__).resolve().parents[1]

# Loads this package as plain `sandbox`, because importing `logreg_ref` would load the answers.
BOOTSTRAP = """
import gc, json, sys
gc.disable()  # Until the imports are done.
settings = json.loads(sys.argv.pop())
sys.path[:] = [settings["marking"], settings["kit"], *settings["path"]]
from sandbox import nursery
sys.path[:] = settings["path"]
gc.freeze()
gc.set_threshold(30_000)  # Few children live long enough for a collection to pay.
gc.enable()
nursery.main(settings)
"""


class CannotConfine(UserError):
    def __str__(self) -> str:
        return (
            f"Students' code can't be confined here, so nothing was graded: {self.args[0]}. "
            "Grade on Linux 5.13 or later with Landlock and libseccomp, or on Gradescope "
            "(`logreg class gradescope`), or pass --no-sandbox to run their code with all of "
            "your own access."
        )


class ChildLost(Exception):
    """The child ended, was stopped, or sent nonsense. The message completes "Your code ..."."""


class NeedsLibraries(Exception):
    """The child has ended, and its work must start again at the level that is the argument."""


class Sandbox:
    """Holds at most one child at a time. `private` names folders that no child may read.

    Root may name a `user` id for the children, which then guards files in place of Landlock.
    """

    def __init__(
        self,
        *,
        confined: bool = True,
        private: Iterable[Path] = (),
        limits: Limits | None = None,
        user: int | None = None,
    ) -> None:
        # Elsewhere, system libraries that NumPy uses are not safe to fork.
        self._forks = sys.platform == "linux" and hasattr(os, "fork")
        if confined and not self._forks:
            raise CannotConfine("that needs Linux, with fork")
        self.confined = confined
        self.limits = limits or Limits()
        answers = (paths.PACKAGE, paths.SOLUTIONS, paths.KIT / "answers")
        self._private = [path.resolve() for path in (*answers, *private)]
        self._folder = Path(tempfile.mkdtemp(prefix="logreg-")).resolve()
        self.scratch = self._folder / "work"
        self.scratch.mkdir()
        self._user = user
        if user is not None:
            self._folder.chmod(0o711)
            os.chown(self.scratch, user, user)
        self._process: subprocess.Popen[bytes] | None = None
        self._pipes: list[IO[bytes]] = []
        self._watchdog = Watchdog(self.limits, self.scratch)
        self._nurseries: dict[int, tuple[subprocess.Popen[bytes], socket.socket]] = {}
        self._level = libraries.PLAIN
        self._rehearsed: list[bytes] = []
        # Some restrictions are refused only when a child asks for them.
        try:
            self.start()
        except UserError:
            self.close()
            raise
        self.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def rehearse(self, cells: Iterable[str]) -> None:
        """Parse cells once for all later children, which may read them: give only public ones."""
        self.stop()
        orders = [json.dumps({"cells": [source]}).encode() for source in cells]
        orders = [order for order in orders if len(order) < MAX_ORDER]
        self._rehearsed += orders
        for _, control in self._nurseries.values():
            for order in orders:
                self._order(control, order)

    def start(self, files: Mapping[str, Path] = {}, level: int = libraries.PLAIN) -> None:
        """Replace the child by a new one, whose folder holds only copies of `files`."""
        self.stop()
        self._level = level
        if self._forks:
            self._fork()
        else:
            self._process = self._launch(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert self._process.stdin and self._process.stdout
            self._pipes = [self._process.stdin, self._process.stdout]
        # The greeting comes before any student's code has run, so it can be believed.
        pid_or_problem = json.loads(self._pipes[1].readline() or b'"the child did not start"')
        if isinstance(pid_or_problem, str):
            raise self._failure(pid_or_problem)
        # Only now: a new nursery is not confined, and matplotlib reads settings from this folder.
        for name, path in files.items():
            (self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, self.scratch / name)
        entries = list(self.scratch.rglob("*")) if files else []
        size = sum(entry.stat().st_size for entry in entries)
        if self._user is not None:
            for entry in entries:
                os.chown(entry, self._user, self._user)
        self._watchdog.watch(pid_or_problem, len(entries), size)

    @property
    def running(self) -> bool:
        return bool(self._pipes)

    def ask(self, request: bytes, seconds: float) -> bytes:
        """The child's one-line reply, for which it may use `seconds` of processor time."""
        requests, replies = self._pipes
        self._watchdog.allow(seconds)
        try:
            requests.write(request)
            requests.flush()
            reply = replies.readline(self.limits.reply)
        except OSError:
            reply = b""
        for level in libraries.ADDED_AT:
            if reply == libraries.request_for(level) and level > self._level:
                self.stop()
                raise NeedsLibraries(level)
        if reply.endswith(b"\n"):
            self._watchdog.allow(math.inf)
            return reply
        too_long = len(reply) == self.limits.reply
        cause = self._watchdog.cause or "ended the Python process"
        self.stop()
        raise ChildLost("returned far too much data" if too_long else cause)

    def stop(self) -> None:
        if not self.running:
            return
        self._watchdog.release()
        if self._forks:
            self._order(self._nursery(), b"{}")
        elif self._process:
            self._process.kill()
            self._process.wait()
        while self._pipes:
            with contextlib.suppress(OSError):
                self._pipes.pop().close()
        self._empty_scratch()

    def _empty_scratch(self) -> None:
        """The folder itself stays, because the Landlock rule is tied to it."""
        while entries := list(self.scratch.iterdir()):
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    entry.unlink()
                    continue
                # Moving things up works however deep a child has nested its folders.
                for inner in entry.iterdir():
                    inner.rename(self.scratch / uuid.uuid4().hex)
                entry.rmdir()

    def close(self) -> None:
        self.stop()
        self._watchdog.close()
        for process, control in self._nurseries.values():
            process.kill()
            process.wait()
            control.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _nursery(self) -> socket.socket:
        """That of the present level, which is started when it is first needed."""
        if self._level not in self._nurseries:
            control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                process = self._launch(stdin=theirs.fileno(), stdout=subprocess.DEVNULL)
            self._nurseries[self._level] = process, control
            self._await(control)
            for order in self._rehearsed:
                self._order(control, order)
        return self._nurseries[self._level][1]

    def _fork(self) -> None:
        control = self._nursery()
        (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
        socket.send_fds(control, [b"{}"], [their_input, their_output])
        os.close(their_input)
        os.close(their_output)
        self._pipes = [os.fdopen(requests, "wb"), os.fdopen(replies, "rb")]
        self._await(control)

    def _order(self, control: socket.socket, order: bytes) -> None:
        control.send(order)
        self._await(control)

    def _await(self, control: socket.socket) -> None:
        reply = control.recv(4096)
        if not reply:
            raise UserError("The process that runs students' code ended. Run this again to finish.")
        if problem := json.loads(reply).get("error"):
            raise self._failure(problem)

    def _failure(self, cause: str) -> UserError:
        return CannotConfine(cause) if self.confined else UserError(f"Grading stopped: {cause}.")

    def _launch(self, stdin: int, stdout: int) -> subprocess.Popen[bytes]:
        kit = paths.KIT.resolve()
        settings = {
            "confined": self.confined,
            "user": self._user,
            "forks": self._forks,
            "level": self._level,
            "marking": str(MARKING),
            "path": [p for p in sys.path if Path(p).is_absolute() and Path(p) != Path.cwd()],
            "kit": str(kit.parent),
            "public": [str(kit)],
            "private": [str(path) for path in self._private],
            "memory": self.limits.memory,
            "disk": self.limits.disk,
        }
        environment = {
            "HOME": str(self.scratch),
            "TMPDIR": str(self.scratch),
            "MPLCONFIGDIR": str(self._folder / "matplotlib"),
            "PYTHONHASHSEED": "0",  # The order of a set must not depend on the worker.
            "MPLBACKEND": "agg",
            "NBGRADER_EXECUTION": "autograde",
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
            "MKL_NUM_THREADS": "1",
        }
        needed_to_start = (
            {"LD_LIBRARY_PATH"} if self.confined else {"LD_LIBRARY_PATH", "PATH", "SYSTEMROOT"}
        )
        return subprocess.Popen(
            [sys.executable, "-s", "-P", "-X", "utf8", "-c", BOOTSTRAP, json.dumps(settings)],
            stdin=stdin,
            stdout=stdout,
            cwd=self.scratch,
            env=environment
            | {name: os.environ[name] for name in needed_to_start & os.environ.keys()},
            start_new_session=True,
        )
