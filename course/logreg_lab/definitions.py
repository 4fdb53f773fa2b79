"""Getting a notebook's functions without running its plots, prints and experiments."""

import ast
import linecache
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any

from logreg_lab.checker import Failure, bytecode
from logreg_lab.checker.limits import guarded
from logreg_lab.checker.observing import failure_of

_MAGIC = re.compile(r"^([ \t]*)(?:[%!?].*|\w+ *= *[%!].*|[\w.]+\?\??|(?:pip|conda) .*)$", re.M)
_BINDS_NOTHING = (ast.Expr, ast.Assert, ast.Raise, ast.Pass, ast.Delete)


@dataclass(frozen=True)
class Statement:
    """One top-level statement of a cell."""

    code: CodeType
    binds: frozenset[str]
    reads: frozenset[str]


def parse(source: str) -> ast.Module:
    """A cell's syntax tree, with IPython's own lines (`%time`, `!pip`) passed over."""
    try:
        return ast.parse(source)
    except SyntaxError:
        return ast.parse(_MAGIC.sub(r"\1pass", source))


def statements(source: str, filename: str) -> list[Statement]:
    """The statements of a cell that bind a name or set an entry."""
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    found = []
    for node in parse(source).body:
        if isinstance(node, _BINDS_NOTHING):
            continue
        code = compile(ast.Module([node], []), filename, "exec")
        reads = bytecode.names_in(code, "LOAD_NAME", "LOAD_GLOBAL")
        binds = bytecode.names_in(code, "STORE_NAME")
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            binds = frozenset("*")
        elif isinstance(node, ast.Assign) and not binds:
            binds = reads  # table[0] = 1
        found.append(Statement(code, binds, reads))
    return found


def _needed(candidates: Sequence[Statement], names: Collection[str]) -> list[Statement]:
    wanted = {"*", *names}
    while True:
        chosen = [statement for statement in candidates if statement.binds & wanted]
        more = wanted.union(*(statement.reads for statement in chosen))
        if more == wanted:
            return chosen
        wanted = more


def _is_answer(value: Any) -> bool:
    return callable(value) and not bytecode.is_blank(value)


def load(
    sources: Sequence[str], names: Collection[str], namespace: dict[str, Any]
) -> dict[str, Failure]:
    """Run only what the functions `names` need. Returns why any of them could not be defined.

    The last definition counts, but neither a blank copy nor `cost = cost(...)` undoes an answer.
    """
    failures: dict[str, Failure] = {}
    candidates: list[Statement] = []
    for source in sources:
        try:
            candidates += statements(source, f"<cell {hash(source):x}>")
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            text, line = getattr(error, "msg", str(error)), getattr(error, "text", None) or ""
            for name in re.findall(r"\bdef\s+(\w+)", source):
                number = getattr(error, "lineno", None) or 0
                failures[name] = Failure("SyntaxError", text, line.strip()[:300], number, name)
    for statement in _needed(candidates, names):
        before = {name: namespace.get(name) for name in statement.binds if name in names}
        try:
            with guarded() as guard:
                guard.call(exec, statement.code, namespace)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            failures |= dict.fromkeys(before, failure_of(error, namespace))
        for name, old in before.items():
            if _is_answer(old) and not _is_answer(namespace.get(name)):
                namespace[name] = old
    return {n: failures[n] for n in names if n in failures and not _is_answer(namespace.get(n))}
