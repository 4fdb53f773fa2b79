"""How a request reaches the child. It comes from the grader, so it may be a pickle.

A child is new for each student, and so has compiled nothing. The course's code comes ready to run.
"""

import functools
import io
import marshal
import pickle
from collections.abc import Iterator, Sequence
from typing import IO, Any

import numpy as np

from logreg_lab.checker import Case, Snippet, codec
from logreg_lab.checker.cases import COMPILED, compiled

_packed_cases: dict[tuple[int, ...], tuple[Sequence[Case], bytes, tuple[str, ...]]] = {}


def pack(do: str, **arguments: Any) -> bytes:
    sources = (*arguments.get("correct", {}).values(), *arguments.get("earlier", {}).values())
    if "cases" in arguments:
        _, arguments["cases"], sources = _once(arguments["cases"])
    return pickle.dumps((do, arguments, _marshalled(sources)))


def unpacked(incoming: IO[bytes]) -> Iterator[tuple[str, dict[str, Any]]]:
    while True:
        try:
            do, arguments, code = pickle.load(incoming)
        except EOFError:
            return
        COMPILED.update(marshal.loads(code))
        if "cases" in arguments:
            arguments["cases"] = list(map(Case, pickle.loads(arguments["cases"])))
        yield do, arguments


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """A read-only array is quicker to load than NumPy's own pickle. An answer gets a copy."""
        if isinstance(value, np.ndarray):
            return np.ndarray, (value.shape, value.dtype, value.tobytes())
        return NotImplemented


def _once(cases: Sequence[Case]) -> tuple[Sequence[Case], bytes, tuple[str, ...]]:
    # Holding the cases keeps their ids from being used again.
    if (key := tuple(map(id, cases))) not in _packed_cases:
        # Only the arguments: a case's notes may hold the labels that the answer has to predict.
        # The codec leaves out the function that a snippet has cached, which no pickle can hold.
        given = codec.loads(codec.dumps([case.args for case in cases]))
        sources = {v.source for args in given for v in args.values() if isinstance(v, Snippet)}
        _Pickler(packed := io.BytesIO()).dump(given)
        _packed_cases[key] = cases, packed.getvalue(), tuple(sources)
    return _packed_cases[key]


@functools.cache
def _marshalled(sources: tuple[str, ...]) -> bytes:
    return marshal.dumps({source: compiled(source) for source in sources})
