"""JSON for cases, specs and observations. Reading it runs no code, so the sender may be anyone."""

import dataclasses
import json
from typing import Any

import numpy as np

from logreg_lab.checker.cases import Case, Snippet
from logreg_lab.checker.observing import Failure, Observation, Other
from logreg_lab.checker.trials import Spec

_RECORDS = {kind.__name__: kind for kind in (Case, Snippet, Failure, Observation, Other, Spec)}
_DTYPES = {"b": bool, "i": np.int64, "u": np.int64, "f": float, "U": str}


def encode(value: Any) -> Any:
    """`value` in the types that JSON has."""
    if isinstance(value, np.ndarray):
        return {"$array": value.dtype.kind, "values": value.tolist()}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, tuple):
        return {"$tuple": [encode(item) for item in value]}
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, dict):
        return {key: encode(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        fields = ((f.name, getattr(value, f.name), f.default) for f in dataclasses.fields(value))
        given = {name: encode(item) for name, item, default in fields if item is not default}
        return {"$record": type(value).__name__, **given}
    return value


def _decode(item: dict[str, Any]) -> Any:
    if "$array" in item:
        return np.array(item["values"], dtype=_DTYPES[item["$array"]])
    if "$tuple" in item:
        return tuple(item["$tuple"])
    if "$record" in item:
        return _RECORDS[item.pop("$record")](**item)
    return item


def dumps(value: Any) -> str:
    return json.dumps(encode(value), ensure_ascii=False, separators=(",", ":"))


def loads(text: str | bytes) -> Any:
    return json.loads(text, object_hook=_decode)
