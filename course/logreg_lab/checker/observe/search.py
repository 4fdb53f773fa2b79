"""Looking for one small change that makes a failing answer pass, to learn where the fault is."""

import ast
import contextlib
import functools
import itertools
import math
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from types import CodeType
from typing import Any

import numpy as np

from logreg_lab.checker.cases import Case
from logreg_lab.checker.edits import Slot, variables_of
from logreg_lab.checker.observations import Failure, Observation
from logreg_lab.checker.observe import repairs, rewrites, syntax
from logreg_lab.checker.observe.additions import additions
from logreg_lab.checker.observe.copies import Copy, call_of
from logreg_lab.checker.observe.limits import Guard, guarded
from logreg_lab.checker.observe.running import result_of
from logreg_lab.checker.traces import Mend, as_array, digest, is_among
from logreg_lab.checker.trials import Trial

SECONDS = 1.6
"""Processor time from the start of the check. No sort of change takes more than a share of it."""
_SHARE = 0.45
_SLOW = 0.75
"""An answer is slow if the slips leave less than this share of the time."""
_SECONDS_FOR_A_CALL = 0.04
_TAKE_A_SHAPE = {"zeros", "ones", "empty", "full", "tile", "choice", "random", "integers", "normal"}
_MAX_SHAPE = 1e6
_MAY_HOLD_NEW_NODES = ast.Call | ast.Slice | ast.If | ast.Subscript
_RAISED = Observation(failure=Failure("Exception"))

Filling = Callable[[Callable[[], Any], Any], Any]
"""Gives an expression's value, from a function that works out its own, and the local variables."""


@functools.cache
def _compiled(expression: str) -> CodeType:
    return compile(expression, syntax.RELAY, "eval")


def _bounded(allocate: Callable[..., Any]) -> Callable[..., Any]:
    """An edit can make a shape of any array of counts, and no timer can stop NumPy filling it."""

    def call(*args: Any, **kwargs: Any) -> Any:
        for array in map(as_array, [*args, *kwargs.values()]):
            is_shape = array is not None and array.dtype.kind in "iu" and array.size <= 64
            if is_shape and math.prod(array.ravel().tolist()) > _MAX_SHAPE:
                raise MemoryError
        return allocate(*args, **kwargs)

    return call


def _extremity(case: Case) -> int:
    """0 for ordinary input, 1 for an edge, and 2 for an edge that rounding decides."""
    return 1 + (not case.repeatable) if case.edge else 0


class _Rerun(Sequence[Trial]):
    """A changed answer's trials. Each is run only when it is asked for, as by another's rule."""

    def __init__(self, old: Sequence[Trial], run: Callable[[int], Observation | None]) -> None:
        self._old, self._run = old, run
        self._new: dict[int, Trial] = {}

    def __len__(self) -> int:
        return len(self._old)

    def __getitem__(self, index: Any) -> Any:
        if index not in self._new:
            old = self._old[index]
            seen = self._run(index) or _RAISED
            self._new[index] = Trial(old.spec, old.case, old.expected, seen, self)
        return self._new[index]


class Search:
    """Each public method tries one sort of change, and gives those that work."""

    def __init__(
        self, copy: Copy, trials: Sequence[Trial], exercises: Collection[str], started: float
    ) -> None:
        """`started` is the thread's time when the check began."""
        self._copy, self._listing, self._trials = copy, copy.listing, trials
        self._spec = trials[0].spec
        others = (name for name in exercises if name in copy.namespace and name != self._spec.name)
        self._functions = {name: syntax.parameters(copy.namespace[name]) for name in others}
        self._variables = functools.cache(self._variables_in)
        # While ordinary input fails, a change that mends that much is worth knowing.
        mildest = min((_extremity(trial.case) for trial in trials if not trial.passed), default=0)
        self._spared = [i for i, trial in enumerate(trials) if _extremity(trial.case) > mildest]
        self._needed = [i for i in range(len(trials)) if i not in self._spared]
        # The first case to try is the one that has refused the most changes for its time.
        self._seconds = [1e-4 if trial.passed else 1e-5 for trial in trials]
        self._refusals = [1] * len(trials)
        self._end = started + SECONDS

    @contextlib.contextmanager
    def _round(self, share: float = _SHARE) -> Iterator[None]:
        self._deadline = min(self._end, time.thread_time() + share * SECONDS)
        self._copy.namespace["_bounded"] = _bounded
        with contextlib.ExitStack() as stack:
            for slot in self._listing.slots:
                if slot.field == "func" and getattr(slot.node, "attr", "") in _TAKE_A_SHAPE:
                    stack.enter_context(slot.holding(call_of("_bounded", slot.node)))
            self._guard: Guard = stack.enter_context(guarded(_SECONDS_FOR_A_CALL))
            yield

    def _in_time[T](self, items: Iterable[T]) -> Iterator[T]:
        return itertools.takewhile(lambda _: time.thread_time() < self._deadline, items)

    def _is_slow(self) -> bool:
        return self._end - time.thread_time() < _SLOW * SECONDS

    def _run(self, function: Callable[..., Any], index: int) -> Observation | None:
        self._case, self._turns = index, itertools.count()
        return result_of(function, self._trials[index].case, self._guard)

    def _passes(self, function: Callable[..., Any], cases: Iterable[int]) -> bool:
        trials = _Rerun(self._trials, functools.partial(self._run, function))
        for index in sorted(cases, key=lambda i: self._seconds[i] / self._refusals[i]):
            start = time.thread_time()
            passed = trials[index].seen is not _RAISED and trials[index].passed
            self._seconds[index] += time.thread_time() - start
            if not passed:
                self._refusals[index] += 1
                return False
        return True

    def _mend(self, function: Any, node: ast.AST, kind: str) -> Mend | None:
        if function and self._passes(function, self._needed):
            return Mend(self._listing.number[node], kind, self._passes(function, self._spared))
        return None

    def _slots(self, nodes: Iterable[int]) -> Iterator[Slot]:
        """Those that may bear on the result."""
        listing = self._listing
        for slot in map(listing.slots.__getitem__, nodes):
            aside = syntax.checking_lines(listing.trees[listing.owner[slot.node]])
            is_text = isinstance(getattr(slot.node, "value", None), str)
            in_header = any(isinstance(n, ast.arguments) for n in listing.around(slot.node))
            if not (is_text or in_header or slot.node.lineno in aside):
                yield slot

    def _variables_in(self, statement: Any) -> list[str]:
        """Those that can have a value by the time that it runs."""
        *inside, function = self._listing.around(statement)
        repeated = [n for n in inside if isinstance(n, ast.For | ast.While | ast.FunctionDef)]
        end = max(node.end_lineno or 0 for node in [statement, *repeated])
        body = function.body if isinstance(function, ast.FunctionDef) else [function.body]
        above = [function.args, *(node for node in body if node.lineno <= end)]
        return sorted({name for node in above for name in variables_of(node)})

    def _edits(self, nodes: Iterable[int]) -> Iterator[repairs.Edit]:
        for slot in self._slots(nodes):
            variables = self._variables(self._listing.statement(slot.node))
            yield from repairs.edits_at(slot, variables, self._functions)

    def _edited(self, slot: Slot, new: Any) -> Callable[..., Any] | None:
        for node in new if isinstance(new, list) else [new]:
            if not hasattr(node, "lineno") or isinstance(node, _MAY_HOLD_NEW_NODES):
                ast.fix_missing_locations(node)
        with slot.holding(new), contextlib.suppress(Exception):
            return self._copy.function()
        return None

    def _mends(self, edits: Iterable[repairs.Edit]) -> list[Mend]:
        found = []
        for edit in self._in_time(edits):
            with contextlib.ExitStack() as stack:
                if other := edit.also:
                    stack.enter_context(other.slot.holding(ast.fix_missing_locations(other.new)))
                function = self._edited(edit.slot, edit.new)
            found.append(self._mend(function, edit.at, edit.kind))
        return list(filter(None, found))

    def slips(self, nodes: Sequence[int]) -> list[Mend]:
        """Change an operator, a constant, a name or the order of things, or take something out."""
        wider = map(rewrites.rewrites, self._listing.trees.values())
        with self._round():
            return self._mends(itertools.chain(*wider, self._edits(nodes)))

    def two_slips(self, nodes: Sequence[int]) -> list[Mend]:
        """Make the same change in two places, as where one misunderstanding shows twice."""
        with self._round():
            return self._mends(rewrites.pairs(self._in_time(self._edits(sorted(nodes)))))

    def _holes(self, nodes: Iterable[int]) -> Iterator[tuple[ast.AST, Callable[..., Any]]]:
        """Each expression, and the answer with a hole there. One compilation serves every value."""
        expressions = {slot.node for slot in self._copy.expressions() if slot.field != "func"}
        for slot in self._in_time(self._slots(nodes)):
            if slot.node in expressions and getattr(slot.node, "id", "") != "np":
                own = ast.Lambda(ast.arguments([], [], None, [], [], None, []), slot.node)
                if function := self._edited(slot, call_of("_hole", own)):
                    yield slot.node, function

    def _fill(self, filling: Filling) -> None:
        self._copy.namespace["_hole"] = lambda own: filling(own, sys._getframe(1).f_locals)

    def omissions(self, nodes: Sequence[int]) -> list[Mend]:
        """Put something round an expression: a sign, a factor, a sum, a slice or a copy."""
        unary = [name for name, parameters in self._functions.items() if len(parameters) == 1]
        names = self._copy.namespace | {"np": np}

        @functools.cache
        def texts(statement: Any) -> list[str]:
            function = self._listing.trees[self._listing.owner[statement]]
            return additions(function, self._variables(statement), unary)

        def adding(text: str, guided: bool) -> Filling:
            def filling(own: Callable[[], Any], held: Any) -> Any:
                value = eval(_compiled(text), names, {**held, "_": own()})
                if guided and not next(self._turns) and not self._is_a_step(value):
                    raise ValueError
                return value

            return filling

        def mends(only: Sequence[str] = (), guided: bool = False) -> Iterator[Mend]:
            for node, function in self._holes(nodes):
                for text in self._in_time(only or texts(self._listing.statement(node))):
                    self._fill(adding(text, guided))
                    if mend := self._mend(function, node, "omission"):
                        yield mend
                        break

        # A slow answer leaves no time to run every change to its end, so the likeliest go first.
        rounds = []
        if self._is_slow():
            unused = self._trials[0].seen.unused
            rounds += [mends(only=unused)] if unused else []
            rounds += [mends(guided=True)] if self._spec.steps else []
        with self._round():
            return next(filter(None, map(list, [*rounds, mends()])), [])

    def _is_a_step(self, value: Any) -> bool:
        """Whether a changed value is one that the method meets, as far as this case can tell."""
        if not self._spec.has_steps(self._case):
            return True
        array = as_array(value)
        if array is None:
            return False
        return is_among(digest(array), self._digests[self._case])

    @functools.cached_property
    def _digests(self) -> list[list[float]]:
        """For each case, those of the known steps' first values."""
        return [
            [digest(np.asarray(v[case][0])) for _, v in self._spec.steps if v[case]]
            for case in range(len(self._trials))
        ]

    def _own_values(self, function: Callable[..., Any], case: int) -> list[Any]:
        """What the expression in the hole gives, turn by turn."""
        values = []

        def keeping(own: Callable[[], Any], _: Any) -> Any:
            values.append(as_array(value := own()))
            return value

        self._fill(keeping)
        self._run(function, case)
        return values

    def right_values(self, nodes: Sequence[int]) -> list[Mend]:
        """Give an expression the value of one of the method's known steps."""
        cases = list(filter(self._spec.has_steps, self._needed))
        failing = [index for index in cases if not self._trials[index].passed]
        if not failing:
            return []
        first = max(failing, key=lambda index: self._trials[index].size)
        whole = [values for _, values in self._spec.steps]
        pieces = [each for values in whole for each in _in_pieces(values)]

        def giving(values: list[list[Any]]) -> Filling:
            def filling(*_: Any) -> Any:
                turns = values[self._case]
                value = turns[next(self._turns) if len(turns) > 1 else 0]
                return np.array(value) if isinstance(value, list) else value

            return filling

        def candidates(own: list[Any]) -> list[list[list[Any]]]:
            steps = whole + pieces if own[1:] else whole
            if not (is_slow and own and self._trials[first].well_formed) or own[0] is None:
                return steps
            return [v for v in steps if v[first] and np.shape(v[first][0]) == own[0].shape]

        found, is_slow = [], self._is_slow()
        with self._round(_SHARE / 2):
            for node, function in self._holes(nodes):
                for values in self._in_time(candidates(self._own_values(function, first))):
                    self._fill(giving(values))
                    if self._passes(function, cases):
                        found.append(Mend(self._listing.number[node], "right-value"))
                        break
        return found


def _in_pieces(values: list[list[Any]]) -> Iterator[list[list[Any]]]:
    """A step as a loop would meet it: a row or an entry on each turn, or else a column."""
    if all(len(turns) < 2 for turns in values):
        arrays = [np.atleast_1d(turns[0] if turns else []) for turns in values]
        yield [array.tolist() for array in arrays]
        if any(array.ndim == 2 for array in arrays):
            yield [array.T.tolist() for array in arrays]
