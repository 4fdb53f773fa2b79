"""JSON for cases, specs and observations. Reading it runs no code, so the sender may be anyone."""

import dataclasses
import functools
import json
from typing import Any

import numpy as np

from logreg_lab.checker.cases import Case, Snippet
from logreg_lab.checker.observations import MAX_ENTRIES, Failure, Observation, Other
from logreg_lab.checker.traces import Trace
from logreg_lab.checker.trials import Spec

_RECORDS = {
    kind.__name__: kind for kind in (Case, Snippet, Failure, Observation, Other, Spec, Trace)
}
_DTYPES = {"b": bool, "i": np.int64, "u": np.uint64, "f": float, "U": str}


@functools.cache
def _defaults(kind: Any) -> list[tuple[str, Any]]:
    return [(field.name, field.default) for field in dataclasses.fields(kind)]


def encode(value: Any, packed: bool = False) -> Any:
    """`value` in the types that JSON has. `packed` floats are quicker, and nobody can read them."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, np.ndarray):
        array = value.astype(float, copy=False) if value.dtype.kind == "f" else value
        if packed and value.dtype.kind == "f":
            return {"$floats": array.tobytes().hex(), "shape": value.shape}
        # No list of lists has the shape (0, 3).
        shape = {} if value.size or value.ndim == 1 else {"shape": value.shape}
        return {"$array": value.dtype.kind, "values": array.tolist(), **shape}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, tuple):
        return {"$tuple": [encode(item, packed) for item in value]}
    if isinstance(value, list):
        return [encode(item, packed) for item in value]
    if isinstance(value, dict):
        return {key: encode(item, packed) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        kind: Any = type(value)
        held = vars(value)
        given = (name for name, default in _defaults(kind) if held[name] is not default)
        return {"$record": kind.__name__} | {name: encode(held[name], packed) for name in given}
    return value


def _array(item: dict[str, Any]) -> Any:
    values, kind = item["values"], item["$array"]
    if kind == "U":
        # Every entry takes the room of the longest, so a short message could fill the memory.
        entries = np.array(values, dtype=object)
        if entries.size * max(map(len, entries.flat), default=0) > MAX_ENTRIES:
            raise ValueError("The array holds too much text.")
    array = np.array(values, dtype=_DTYPES[kind])
    return array.reshape(item["shape"]) if "shape" in item else array


def _decode(item: dict[str, Any]) -> Any:
    if "$array" in item:
        return _array(item)
    if "$floats" in item:
        return np.frombuffer(bytearray.fromhex(item["$floats"])).reshape(item["shape"])
    if "$tuple" in item:
        return tuple(item["$tuple"])
    if "$record" in item:
        return _RECORDS[item.pop("$record")](**item)
    return item


def dumps(value: Any, packed: bool = False) -> str:
    return json.dumps(encode(value, packed), ensure_ascii=False, separators=(",", ":"))


def loads(text: str | bytes) -> Any:
    return json.loads(text, object_hook=_decode)
