"""Telling an endless loop from a slow one, so that nobody waits for the full limit."""

import ast
import functools
import itertools
import time
import traceback
from collections import defaultdict
from dataclasses import dataclass, field
from numbers import Integral, Real
from types import FrameType
from typing import Any

from logreg_lab.checker.listing import Definition
from logreg_lab.checker.observe import syntax

MAX_SHARE = 1.4
"""A loop with no end in sight gets its case's share of the time, up to these seconds."""
PATIENCE = 10
"""An answer that was slow on the earlier cases gets this many times their total on top."""
_OUT_OF_SIGHT = 10**7
"""More turns than a call has time for."""
_HARMLESS = {"len", "int", "range", "count", "itertools.count"}

_Loop = ast.For | ast.While


@functools.lru_cache(maxsize=64)
def _loops_round(tree: Definition, line: int) -> list[_Loop]:
    """From the outside in."""
    loops = (node for node in ast.walk(tree) if isinstance(node, _Loop))
    return [loop for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)]


def _value(node: ast.expr, frame: FrameType) -> Any:
    """None, unless it can be worked out again with no effect on the running code."""
    for part in ast.walk(node):
        calls = isinstance(part, ast.Call) and ast.unparse(part.func) not in _HARMLESS
        if calls or isinstance(part, ast.NamedExpr | ast.comprehension | ast.Starred):
            return None
    try:
        return eval(ast.unparse(node), frame.f_globals, frame.f_locals)
    except Exception:
        return None


def _runs_out(loop: ast.For, frame: FrameType) -> bool:
    turns = _value(loop.iter, frame)
    if isinstance(turns, range):
        return not turns[_OUT_OF_SIGHT:]
    return not isinstance(turns, itertools.count)


@functools.lru_cache(maxsize=64)
def _compared(loop: _Loop) -> list[tuple[ast.expr, ast.expr]]:
    """What may be a counter and its bound. `while left:` compares `left` with 0."""
    pairs: list[Any] = [(loop.test, ast.Constant(0))] if isinstance(loop, ast.While) else []
    for node in ast.walk(loop):
        if isinstance(node, ast.Compare):
            pairs += itertools.pairwise([node.left, *node.comparators])
    both_ways = (each for pair in pairs for each in (pair, pair[::-1]))
    return [pair for pair in both_ways if not isinstance(pair[0], ast.Constant)]


@dataclass
class _Run:
    """One run of a loop, from when it was first seen."""

    since: float
    turn: list[Any]
    """The variables of the `for` loops round it. With other values, it is another run."""
    gaps: dict[int, list[Any]] = field(default_factory=lambda: defaultdict(list))

    def look(self, loop: _Loop, frame: FrameType) -> None:
        for number, pair in enumerate(_compared(loop)):
            counter: Any = _value(pair[0], frame)
            if isinstance(counter, Integral) and isinstance(bound := _value(pair[1], frame), Real):
                self.gaps[number].append(abs(counter - bound))

    @property
    def is_counting(self) -> bool:
        """Whether some whole number has come closer to its bound, and never gone back."""
        return any(
            gaps[-1] < gaps[0] < _OUT_OF_SIGHT and gaps == sorted(gaps, reverse=True)
            for gaps in self.gaps.values()
        )


class Stall:
    """Is shown the running code now and then, during one call."""

    def __init__(self, namespace: dict[str, Any], share: float, spent: float) -> None:
        """An answer that took more than `share` on every case would run out of time anyway."""
        self._namespace = namespace
        self._seconds = min(share, MAX_SHARE) + PATIENCE * spent
        self._runs: dict[tuple[FrameType, _Loop], _Run] = {}

    def is_endless(self, innermost: FrameType) -> bool:
        now, before, self._runs = time.thread_time(), self._runs, {}
        for frame, line in traceback.walk_stack(innermost):
            tree = frame.f_globals is self._namespace and syntax.definition(frame.f_code)
            turn: list[Any] = []
            for loop in _loops_round(tree, line or 0) if tree else ():
                if isinstance(loop, ast.For) and _runs_out(loop, frame):
                    turn = [*turn, *map(frame.f_locals.get, syntax.names_stored(loop.target))]
                    continue
                run = before.get((frame, loop))
                if not run or list(map(id, run.turn)) != list(map(id, turn)):
                    run = _Run(now, turn)
                run.look(loop, frame)
                self._runs[frame, loop] = run
        runs = self._runs.values()
        return any(now - run.since > self._seconds and not run.is_counting for run in runs)
