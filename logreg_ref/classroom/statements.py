"""Splits a cell into top-level statements, and works out the names that each binds and reads.

Nothing here runs the code.
"""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from logreg_ref.classroom.notebooks import functions_in

MAX_CHARACTERS = 100_000
ANY_NAME = "*"
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)

# Magics that only wrap ordinary code.
WRAPPER = re.compile(r"\A(\s*)%%(?:time|capture|prun)\b.*|^([ \t]*)%time +", re.M)
START_OF_DEFINITION = re.compile(r"^(?=(?:def|class|import|from) |\w+ *=[^=])", re.M)


@dataclass(frozen=True)
class Statement:
    source: str
    line: int
    binds: frozenset[str] = frozenset()
    reads: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()
    packages: frozenset[str] = frozenset()
    is_definition: bool = False
    is_import: bool = False
    is_stub: bool = False
    error: str | None = None


@lru_cache(maxsize=256)
def statements_of(cell: str) -> tuple[Statement, ...]:
    """The cell's statements. A part with a syntax error becomes one statement with an `error`."""
    if len(cell) > MAX_CHARACTERS:
        return (_broken(cell, 1, f"The cell is longer than {MAX_CHARACTERS:,} characters."),)
    with warnings.catch_warnings(action="ignore"):
        try:
            return tuple(_parse(cell, 1))
        except UNPARSABLE:
            return tuple(_salvage(as_python(cell)))


def as_python(cell: str) -> str:
    """The cell with IPython's own syntax translated, on the same line numbers."""
    from IPython.core.inputtransformer2 import TransformerManager

    cell = WRAPPER.sub(lambda match: match[1] or match[2] or "", cell)
    blank_lines = cell[: len(cell) - len(cell.lstrip())].count("\n")
    try:
        return "\n" * blank_lines + TransformerManager().transform_cell(cell)
    except (*UNPARSABLE, RuntimeError):
        return cell


def _salvage(code: str) -> list[Statement]:
    """Keep the parts that parse, so that one slip doesn't take an import or a helper with it."""
    try:
        return list(_parse(code, 1))
    except UNPARSABLE:
        pass
    found, line = [], 1
    for part in START_OF_DEFINITION.split(code):
        try:
            found += list(_parse(part, line))
        except SyntaxError as error:
            where = line + (error.lineno or 1) - 1
            found.append(_broken(part, line, f"Line {where} has a syntax error: {error.msg}."))
        except UNPARSABLE:
            found.append(_broken(part, line, "Python can't read this code."))
        line += part.count("\n")
    return found


def _broken(source: str, line: int, error: str) -> Statement:
    return Statement(source, line, binds=frozenset(functions_in(source)), error=error)


def _parse(code: str, first_line: int) -> Iterator[Statement]:
    for node in ast.parse(code).body:
        decorators = getattr(node, "decorator_list", [])
        start = decorators[0].lineno if decorators else node.lineno
        above = code.split("\n")[start - 1 : node.lineno - 1] if decorators else []
        source = "\n".join([*above, _text_of(node, code)])
        yield _describe(node, source, first_line + start - 1)


def _text_of(node: ast.stmt, code: str) -> str:
    # Columns count bytes. `ast.get_source_segment` does the same, a hundred times more slowly.
    lines = code.encode().split(b"\n", node.end_lineno or -1)[node.lineno - 1 : node.end_lineno]
    lines[-1] = lines[-1][: node.end_col_offset]
    return b"\n".join(lines)[node.col_offset :].decode()


def _describe(node: ast.stmt, source: str, line: int) -> Statement:
    table = symtable.symtable(source, "<cell>", "exec")
    binds = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    packages, changes = set(), set()
    for part in ast.walk(node):
        match part:
            case ast.Import(names):
                packages |= {alias.name.partition(".")[0] for alias in names}
            case ast.ImportFrom(module, names):
                packages.add((module or "").partition(".")[0])
                binds |= {alias.name for alias in names if alias.name == ANY_NAME}
            case (
                ast.Attribute(ctx=ast.Store())
                | ast.Subscript(ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute()))
            ) if not isinstance(node, DEFINITIONS):
                changes.add(_root_name(part))
    return Statement(
        source,
        line,
        frozenset(binds),
        frozenset(_globals_read(table)),
        frozenset(changes),
        frozenset(packages),
        is_definition=isinstance(node, DEFINITIONS),
        is_import=isinstance(node, ast.Import | ast.ImportFrom),
        is_stub=isinstance(node, ast.FunctionDef) and _is_stub(node),
    )


def _globals_read(table: symtable.SymbolTable) -> set[str]:
    names = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    return names.union(*map(_globals_read, table.get_children()))


def _root_name(node: ast.AST) -> str:
    """`table` for `table[0].append(x)`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Expr | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return getattr(node, "id", "")


def _is_stub(function: ast.FunctionDef) -> bool:
    body = function.body[1:] if ast.get_docstring(function) else function.body
    return [ast.unparse(line) for line in body] == ["raise NotImplementedError()"]
