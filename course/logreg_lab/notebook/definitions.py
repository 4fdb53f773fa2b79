"""The quick way to a notebook's functions: run only the statements that they seem to need.

That is a guess. Where it does not give a passing function, `full_run` has the last word.
"""

import __future__

import ast
import copy
import functools
import inspect
import linecache
import re
import textwrap
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any

from logreg_lab.checker import Failure
from logreg_lab.checker.observations import MAX_TEXT
from logreg_lab.checker.observe import syntax
from logreg_lab.checker.observe.limits import TOTAL_CPU_SECONDS, Guard, guarded
from logreg_lab.checker.observe.running import failure_of

_MAX_MAGICS = 200
_MAGIC = re.compile(
    r"""([ \t]*+)(?:
        %time\ +(?P<timed>.*) | %run\ +(?:-i\ +)?(?P<script>\w+)\.py\s* | (?P<pylab>%pylab).*
        | [%!?].* | [\w, ]+=\ *[%!].* | [\w.]+\?\??\s*
        | (?:pip|conda|cd|ls|cat|mkdir)\ .*
    )""",
    re.VERBOSE,
)
_NOT_RUN_AS_PYTHON = re.compile(r"\s*%%(?!(?:time|capture|prun)\b)")
_IGNORE_ANNOTATIONS = __future__.annotations.compiler_flag
_PROMPT = re.compile(r"^(?:>>>|\.\.\.|In \[\d+\]:| *\.\.\.:)(?: |$)", re.M)
_START_OF_DEFINITION = re.compile(r"^(?=(?:def|class|import|from) )", re.M)
_IMPORTS = (ast.Import, ast.ImportFrom)
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, *_IMPORTS)


@dataclass(frozen=True, eq=False)
class Statement:
    """One top-level statement of a cell, or a part of the cell that has a syntax error."""

    source: str
    code: CodeType | Failure
    binds: frozenset[str]
    reads: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()
    """`table`, in `table[0] = 1` and in `table.append(1)`."""
    is_import: bool = False
    is_stub: bool = False
    computes: bool = False
    """Whether it calls or loops, and so may be slow or never end."""
    is_inert: bool = False
    """Whether it only names a function, a constant or NumPy. These always run."""


def functions_in(source: str) -> list[str]:
    """The functions that a cell defines at its top level, even if it has a syntax error."""
    pattern = r"^(?:def +(\w+)|(\w+) *= *lambda\b)"
    return [a or b for a, b in re.findall(pattern, _unindented(source), re.M)]


def _unindented(source: str) -> str:
    """As in IPython, a pasted cell may be indented as a whole, or have prompts."""
    if source.lstrip("\n").startswith((" ", "\t")):
        source = textwrap.dedent(source)
    return _PROMPT.sub("", source) if _PROMPT.match(source.lstrip()) else source


def _python_for(magic: re.Match[str]) -> str:
    module = magic["script"] or (magic["pylab"] and "pylab")
    return f"from {module} import *" if module else magic["timed"] or "pass"


def parse(source: str) -> ast.Module:
    """A cell's syntax tree, with IPython's own lines (`%time`, `!pip`) passed over."""
    lines = [] if _NOT_RUN_AS_PYTHON.match(source) else _unindented(source).split("\n")
    for _ in range(_MAX_MAGICS):
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            # Only where Python objects: a continued formula may start a line with `%` or `!=`.
            at = min(error.lineno or 1, len(lines)) - 1
            if not (magic := _MAGIC.fullmatch(lines[at])):
                raise
            lines[at] = magic[1] + _python_for(magic)
    return ast.parse("\n".join(lines))


def filed(source: str, filename: str = "") -> str:
    """A file name under which tracebacks and the checker find the lines of this cell."""
    filename = filename or f"<cell {hash(source):x}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    return filename


@functools.lru_cache(maxsize=512)
def statements(source: str, filename: str = "") -> tuple[Statement, ...]:
    """A cell's statements. One slip does not take the cell's other definitions with it."""
    if len(source) > syntax.MAX_CELL_CHARACTERS:
        problem = f"the cell is longer than {syntax.MAX_CELL_CHARACTERS:,} characters"
        return (_broken(source, ValueError(problem)),)
    source = _unindented(source)
    filename = filed(source, filename)
    with warnings.catch_warnings(action="ignore"):
        try:
            return tuple(_compiled(source, filename))
        except syntax.UNPARSABLE:
            return tuple(_salvaged(source, filename))


def _salvaged(source: str, filename: str) -> Iterator[Statement]:
    lines_above = 0
    for part in _START_OF_DEFINITION.split(source, maxsplit=100):
        try:
            yield from list(_compiled("\n" * lines_above + part, filename))
        except syntax.UNPARSABLE as error:
            yield _broken(part, error)
        lines_above += part.count("\n")


def syntax_error(source: str, error: Exception) -> Failure:
    text, line = getattr(error, "msg", str(error)), getattr(error, "text", None) or ""
    number = getattr(error, "lineno", None) or 0
    function = "".join(_named_in(source)[:1])[:MAX_TEXT]
    margin, quoted = len(line) - len(line.lstrip()) + 1, line.strip()[:MAX_TEXT]
    start, end = getattr(error, "offset", None) or 0, getattr(error, "end_offset", None) or 0
    ends = (start, max(end, start + 1)) if start else ()
    columns = tuple(min(max(at - margin, 0), MAX_TEXT) for at in ends)
    return Failure("SyntaxError", text[:MAX_TEXT], quoted, number, function, columns)


def _named_in(source: str) -> list[str]:
    return re.findall(r"\bdef\s+(\w+)", source) + functions_in(source)


def _broken(source: str, error: Exception) -> Statement:
    return Statement(source, syntax_error(source, error), frozenset(_named_in(source)))


def _compiled(source: str, filename: str) -> Iterator[Statement]:
    lines = source.split("\n")
    as_written = syntax.parsed(source)
    for whole in (as_written or parse(source)).body:
        start = min(part.lineno for part in [whole, *getattr(whole, "decorator_list", [])])
        text = "\n".join(lines[start - 1 : whole.end_lineno])
        for node in _one_name_each(whole):
            code = compile(ast.Module([node], []), filename, "exec", _IGNORE_ANNOTATIONS)
            parts = [] if isinstance(node, _DEFINITIONS) else list(ast.walk(node))
            star = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
            # Python also counts a bare carriage return as the end of a line.
            is_text = as_written and isinstance(node, ast.FunctionDef) and "\r" not in source
            binds, reads = syntax.global_names(node, text if is_text else "")
            yield Statement(
                text,
                code,
                binds=frozenset("*") if star else binds,
                reads=reads,
                changes=frozenset(filter(None, map(_changed_by, parts))),
                is_import=isinstance(node, _IMPORTS),
                is_stub=syntax.is_blank(node),
                computes=any(isinstance(p, ast.Call | ast.While | ast.For) for p in parts),
                is_inert=_is_inert(node),
            )


def _one_name_each(node: ast.stmt) -> list[ast.stmt]:
    """`import a, b` as two statements, so that needing `a` does not load `b`."""
    if not isinstance(node, _IMPORTS):
        return [node]
    copies = [copy.copy(node) for _ in node.names]
    for single, name in zip(copies, node.names, strict=True):
        single.names = [name]
    return list(copies)


def _is_inert(node: ast.AST | None) -> bool:
    match node:
        case ast.FunctionDef(decorator_list=[], args=arguments):
            return all(map(_is_inert, [*arguments.defaults, *arguments.kw_defaults]))
        case ast.Assign([ast.Name()], value) | ast.Expr(value) | ast.UnaryOp(operand=value):
            return _is_inert(value)
        case ast.Import([ast.alias("numpy" | "math")]) | ast.Constant() | None:
            return True
    return False


def _changed_by(node: ast.AST) -> str | None:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr="seed"))):
            return "*"
        case ast.Expr(ast.Call(ast.Attribute(attr="shuffle"), [ast.Name(name)])):
            return name
        case (
            ast.Expr(ast.Call(ast.Attribute(owner)))
            | ast.Attribute(owner, ctx=ast.Store())
            | ast.Subscript(owner, ctx=ast.Store())
        ):
            while isinstance(owner, ast.Attribute | ast.Subscript):
                owner = owner.value
            return getattr(owner, "id", None)
    return None


def is_inert(source: str) -> bool:
    """Whether the quick way does all that a kernel would do with this cell, and no more."""
    return all(s.is_inert for s in statements(source)) and bool(syntax.parsed(source))


def statements_in(cells: Iterable[str]) -> list[Statement]:
    return [statement for source in cells for statement in statements(source)]


def names_read(cells: Iterable[str]) -> set[str]:
    """In a cell with magics, any word may be a name."""
    return {
        name
        for source in cells
        for name in (
            set().union(*(statement.reads for statement in statements(source)))
            if syntax.parsed(source)
            else re.findall(r"\w+", source)
        )
    }


def needed(candidates: Sequence[Statement], names: Collection[str]) -> list[Statement]:
    """The statements that `names` depend on, in order. None of them alters a library."""
    libraries = {"np"}.union(*(s.binds for s in candidates if s.is_import)) - {"*"}
    affected = [(s, s.binds | (s.changes - libraries)) for s in candidates]
    wanted = {"*", *names}
    while True:
        chosen = [statement for statement, affects in affected if not wanted.isdisjoint(affects)]
        more = wanted.union(*(statement.reads for statement in chosen))
        if more == wanted:
            return chosen
        wanted = more


def quick(candidates: Sequence[Statement], wanted: Iterable[Statement]) -> list[Statement]:
    """What the quick way runs."""
    chosen = set(wanted)
    return [statement for statement in candidates if statement.is_inert or statement in chosen]


def earlier_from(functions: dict[str, Any]) -> Callable[..., Any]:
    """A stand-in for `earlier` that reads no notebook."""
    return lambda *names: (
        functions.get(names[0]) if len(names) == 1 else [functions.get(name) for name in names]
    )


def _is_answer(value: Any) -> bool:
    return callable(value) and not syntax.is_blank(value)


def _evaluate(code: CodeType, namespace: dict[str, Any]) -> None:
    result = eval(code, namespace)
    if code.co_flags & inspect.CO_COROUTINE:  # It has an `await`, and there is no event loop.
        for _ in result.__await__():
            pass


def execute(
    code: CodeType, answers: Collection[str], namespace: dict[str, Any], guard: Guard
) -> Failure | None:
    """The last definition counts, but neither a blank copy nor `cost = cost(...)` undoes one."""
    before = {name: namespace[name] for name in answers if name in namespace}
    try:
        guard.call(_evaluate, code, namespace)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return failure_of(error, namespace)
    finally:
        for name, old in before.items():
            new = namespace.get(name)
            if new is not old and _is_answer(old) and not _is_answer(new):
                namespace[name] = old
    return None


def run(
    chosen: Sequence[Statement],
    answers: Collection[str],
    namespace: dict[str, Any],
    seconds: float | None = None,
) -> dict[Statement, Failure]:
    """Run each statement, whatever the others do. Returns those that failed."""
    failures: dict[Statement, Failure] = {}
    out_of_time = False
    for statement in chosen:
        if isinstance(statement.code, Failure):
            failures[statement] = statement.code
        elif statement.is_inert:
            execute(statement.code, answers, namespace, Guard())
        elif not (out_of_time and statement.computes):
            with guarded(TOTAL_CPU_SECONDS if statement.is_import else seconds) as guard:
                if failure := execute(statement.code, answers, namespace, guard):
                    failures[statement] = failure
                    out_of_time |= failure.kind == "TooSlow"
    return failures


def why_undefined(
    name: str, failures: dict[Statement, Failure], namespace: dict[str, Any]
) -> Failure | None:
    """The error that kept the answer `name` from being defined, if one did."""
    causes = [failure for statement, failure in failures.items() if name in statement.binds]
    return causes[-1] if causes and not _is_answer(namespace.get(name)) else None
