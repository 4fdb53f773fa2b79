"""Running a learner's code so that it cannot hang, prompt or flood the notebook."""

import builtins
import contextlib
import gc
import io
import signal
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

import numpy as np

from logreg_lab.checker.observe.stalls import Stall

# Processor time decides, so a busy machine fails nobody. The clock only catches code that waits.
CPU_SECONDS = 3.0
"""For one call, so that an endless loop is soon over."""
TOTAL_CPU_SECONDS = 10.0
"""For all the calls of one check, so that a slow answer can pass."""
WALL_SECONDS = 20.0
_TICK_SECONDS = 0.1


class TooSlow(BaseException):
    """Not an Exception, so that `except Exception` in a learner's loop cannot swallow it."""


class InputCalled(Exception):
    """The code asked for typed input."""


class Sink(io.TextIOBase):
    """Notes that something was printed, and keeps none of it."""

    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


@contextlib.contextmanager
def tracing(on_event: Callable[[], None]) -> Iterator[None]:
    """Call `on_event` at every Python line and call."""

    def trace(*_: Any) -> Any:
        on_event()
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(before)


def _is_in_a_hook(frame: FrameType | None) -> bool:
    hooks = [getattr(hook, "__code__", None) for hook in gc.callbacks]
    return any(at.f_code in hooks for at, _ in traceback.walk_stack(frame))


@contextlib.contextmanager
def _ticking(on_tick: Callable[[], None], seconds: float) -> Iterator[None]:
    is_collecting = False

    def note(phase: str, _: Any) -> None:
        nonlocal is_collecting
        is_collecting = phase == "start"

    def tick(_: int, frame: FrameType | None) -> None:
        # The garbage collector runs libraries' code, where an exception would stop nothing of ours.
        if not (is_collecting or _is_in_a_hook(frame)):
            on_tick()

    gc.callbacks.append(note)
    handler = signal.signal(signal.SIGALRM, tick)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)
        gc.callbacks.remove(note)


def _refuse_input(*_: Any) -> str:
    raise InputCalled


class Guard:
    """Calls functions, each within `seconds`, and all within one shared allowance."""

    def __init__(self, seconds: float | None = None) -> None:
        self.output = Sink()
        self.tracer: Any = None
        self.stall: Stall | None = None
        """If it is set, a loop that is getting nowhere is stopped early."""
        self.spent = 0.0
        """Processor time since it was made, as of the last tick."""
        self._next_look = 0.0
        self._running = False
        self._seconds = seconds or CPU_SECONDS
        self._start = time.thread_time()
        self._last_cpu_deadline = self._start + max(self._seconds, TOTAL_CPU_SECONDS)
        self._cpu_deadline = self._wall_deadline = 0.0

    def stop_if_overdue(self) -> None:
        if not self._running:
            return
        now = time.thread_time()
        self.spent = now - self._start
        if now > self._cpu_deadline or time.monotonic() > self._wall_deadline:
            raise TooSlow
        if self.stall and now > self._next_look:
            self._next_look = now + _TICK_SECONDS
            if self.stall.is_endless(sys._getframe()):
                raise TooSlow

    def call(self, function: Callable[..., Any], *args: Any) -> Any:
        self.output.used = False
        now = time.thread_time()
        self._next_look = now + _TICK_SECONDS
        self._cpu_deadline = min(now + self._seconds, self._last_cpu_deadline)
        self._wall_deadline = time.monotonic() + WALL_SECONDS
        try:
            self._running = True
            if self.tracer:  # Python drops a trace function once it has raised.
                sys.settrace(self.tracer)
            return function(*args)
        finally:
            self._running = False


@contextlib.contextmanager
def guarded(seconds: float | None = None) -> Iterator[Guard]:
    """Silence output and warnings, refuse `input()`, and limit the time of `Guard.call`."""
    guard = Guard(seconds)
    # Timer signals cost nothing, but exist only on Unix, and only for the main thread.
    has_timer = (
        hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    )
    tick = min(_TICK_SECONDS, (seconds or CPU_SECONDS) / 4)
    watch = _ticking(guard.stop_if_overdue, tick) if has_timer else tracing(guard.stop_if_overdue)
    real_input, builtins.input = builtins.input, _refuse_input
    try:
        with (
            contextlib.redirect_stdout(guard.output),
            contextlib.redirect_stderr(Sink()),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
            watch,
        ):
            guard.tracer = None if has_timer else sys.gettrace()
            yield guard
    finally:
        builtins.input = real_input
