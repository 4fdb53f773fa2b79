"""Facts about the learner's code, from its syntax tree. Where it has no source, there are none."""

import ast
import functools
import inspect
import itertools
import linecache
import symtable
import tokenize
import warnings
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

from logreg_lab.checker.listing import Definition, definitions_in

MAX_CELL_CHARACTERS = 100_000
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
RELAY = "<relay>"
"""The file name of code that runs among the learner's, and is not theirs."""


def cell(source: str) -> CodeType:
    """Compile `source` as a notebook does, so that its lines can be looked up afterwards."""
    filename = f"<cell {hash(source):x}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    return compile(source, filename, "exec")


def plain_function(function: Any) -> FunctionType | None:
    """The Python function behind any decorators, if there is one."""
    inner = inspect.unwrap(getattr(function, "pyfunc", function))  # np.vectorize keeps `pyfunc`
    return inner if isinstance(inner, FunctionType) else None


def _cell_of(code: CodeType) -> str:
    return "".join(linecache.getlines(code.co_filename))


def text_of(code: CodeType) -> str:
    """Its own lines, below as many blank ones as keep their numbers."""
    return _block(_cell_of(code), code.co_firstlineno)


@functools.lru_cache(maxsize=512)
def parsed(source: str) -> ast.Module | None:
    """The syntax tree of a cell that has no magic and no slip in it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source) if len(source) <= MAX_CELL_CHARACTERS else None
    except UNPARSABLE:
        return None


def _plain_def(source: str, first: int) -> ast.FunctionDef | None:
    """The usual case, which needs no second parse. Python also ends a line at a carriage return."""
    tree = None if "\r" in source else parsed(source)
    found = (n for n in (tree.body if tree else ()) if isinstance(n, ast.FunctionDef))
    return next((n for n in found if n.lineno == first and not n.decorator_list), None)


@functools.lru_cache(maxsize=512)
def _block(source: str, first: int) -> str:
    lines = [f"{line}\n" for line in source.split("\n")[first - 1 :]]
    if node := _plain_def(source, first):
        return "\n" * (first - 1) + "".join(lines[: (node.end_lineno or first) - first + 1])
    # The rest of a saved cell may hold magics, or a syntax error.
    try:
        return "\n" * (first - 1) + "".join(inspect.getblock(lines))
    except (SyntaxError, tokenize.TokenError):
        return ""


def definition(code: CodeType) -> Definition | None:
    """The `def` or `lambda` that `code` was compiled from."""
    return _definition(_cell_of(code), code.co_firstlineno, code.co_name)


@functools.lru_cache(maxsize=512)
def _definition(source: str, first: int, name: str) -> Definition | None:
    if (node := _plain_def(source, first)) and node.name == name:
        return node
    try:
        found = definitions_in(_block(source, first))
        return next((n for n in found if getattr(n, "name", "<lambda>") == name), None)
    except SyntaxError:
        return None


def definition_of(function: Any) -> Definition | None:
    plain = plain_function(function)
    return definition(plain.__code__) if plain else None


def _scopes(table: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
    yield table
    for child in table.get_children():
        yield from _scopes(child)


@functools.lru_cache(maxsize=512)
def global_names(node: ast.AST, text: str = "") -> tuple[frozenset[str], frozenset[str]]:
    """The names that a top-level statement binds, and those that it or its functions read.

    It is quicker if the statement's `text` is given.
    """
    binds, reads = _names_in(text.strip() or ast.unparse(node))
    # `x += 1` reads `x` too, which the table does not say.
    return binds, reads if isinstance(node, Definition) else reads | (binds & names_read(node))


@functools.lru_cache(maxsize=512)
def _names_in(text: str) -> tuple[frozenset[str], frozenset[str]]:
    with warnings.catch_warnings(action="ignore"):
        top = symtable.symtable(text, "<cell>", "exec")
    binds = frozenset(s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported())
    symbols = (s for scope in _scopes(top) for s in scope.get_symbols() if s.is_global())
    return binds, frozenset(s.get_name() for s in symbols if s.is_referenced())


def _reads(tree: ast.AST) -> Iterator[ast.Name]:
    for node in ast.walk(tree):
        match node:
            case (ast.Name(ctx=ast.Load()) as name) | ast.AugAssign(ast.Name() as name):
                yield name


def names_read(tree: ast.AST) -> frozenset[str]:
    return frozenset(name.id for name in _reads(tree))


def names_stored(tree: ast.AST) -> frozenset[str]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return frozenset(name.id for name in names if isinstance(name.ctx, ast.Store))


@functools.lru_cache(maxsize=512)
def read_on_line(tree: ast.AST, number: int) -> tuple[str, ...]:
    """The names that one line reads, from left to right."""
    names = sorted((n for n in _reads(tree) if n.lineno == number), key=lambda n: n.col_offset)
    return tuple(dict.fromkeys(name.id for name in names))


def globals_read(function: Callable[..., Any]) -> dict[str, Any]:
    """The notebook's names that the function reads, itself or through its helpers."""
    found: dict[str, Any] = {}
    first = plain_function(function)
    waiting = [first] if first else []
    while waiting:
        current = waiting.pop()
        code = current.__code__
        tree = definition(code)
        text = text_of(code) if isinstance(tree, ast.FunctionDef) and not tree.col_offset else ""
        try:
            read = global_names(tree, text)[1] if tree else frozenset()
        except SyntaxError:  # `nonlocal`, away from the function round it
            continue
        for name in sorted(read.difference(found, code.co_freevars)):
            if name in current.__globals__:
                found[name] = value = current.__globals__[name]
                if isinstance(value, FunctionType) and value.__globals__ is current.__globals__:
                    waiting.append(value)
    return found


@functools.lru_cache(maxsize=512)
def unused_parameters(tree: Definition) -> tuple[str, ...]:
    unused = dict.fromkeys(parameter.arg for parameter in tree.args.args)
    for name in itertools.takewhile(lambda _: unused, _reads(tree)):
        unused.pop(name.id, None)
    return tuple(unused)


def parameters(function: Any) -> tuple[str, ...]:
    plain = plain_function(function)
    return plain.__code__.co_varnames[: plain.__code__.co_argcount] if plain else ()


def is_exercise(function: FunctionType) -> bool:
    """Exercises say their shapes, and a learner's helpers do not."""
    return "Shapes:" in (function.__doc__ or "")


def asides(code: CodeType) -> frozenset[int]:
    """Its lines that serve only a `print` or an assertion, and so never the result."""
    text = text_of(code)
    tree = ("print" in text or "assert" in text) and definition(code)
    return checking_lines(tree) if tree else frozenset()


@functools.lru_cache(maxsize=512)
def checking_lines(tree: ast.AST) -> frozenset[int]:
    lines: set[int] = set()
    statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
    for node in sorted(statements, key=lambda node: -node.lineno):
        match node:
            case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name))):
                aside = name == "print" or name.startswith("assert")
            case ast.Assign([ast.Name(name)]):
                reads = {read.lineno for read in _reads(tree) if read.id == name}
                aside = bool(reads) and reads <= lines
            case _:
                aside = isinstance(node, ast.Assert)
        if aside:
            lines.update(range(node.lineno, (node.end_lineno or 0) + 1))
    # After a semicolon, another statement shares the line.
    shared = [node.lineno for node in statements]
    return frozenset(line for line in lines if shared.count(line) < 2)


def _never_falls_through(body: list[ast.stmt]) -> bool:
    match body:
        case [*_, ast.Return() | ast.Raise()]:
            return True
        case [*_, ast.If() as last]:
            return _never_falls_through(last.body) and _never_falls_through(last.orelse)
        case [*_, ast.With() as last]:
            return _never_falls_through(last.body)
    return False


def always_returns(tree: Definition) -> bool:
    """Whether every path surely ends in a `return` with something after it."""
    returned = [node.value for node in ast.walk(tree) if isinstance(node, ast.Return)]
    return isinstance(tree, ast.Lambda) or (
        _never_falls_through(tree.body)
        and all(value and ast.unparse(value) != "None" for value in returned)
    )


def _is_placeholder(statement: ast.stmt) -> bool:
    match statement:
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
            return name == "NotImplementedError"
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return False


def is_blank(function: Any) -> bool:
    """Whether the body is still the placeholder, or only `pass`. It may be given as its tree."""
    tree = function if isinstance(function, ast.AST) else definition_of(function)
    return isinstance(tree, ast.FunctionDef) and all(map(_is_placeholder, tree.body))
