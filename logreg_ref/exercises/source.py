"""The reference functions as source text, in the form that a learner sees."""

import ast
import functools
import inspect
import re
import textwrap
from collections.abc import Callable
from typing import Any

import logreg_ref
from logreg_ref.optimize import basic

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"


def _plain_header(node: ast.FunctionDef) -> str:
    defaults = [None] * (len(node.args.args) - len(node.args.defaults)) + node.args.defaults
    parameters = [
        argument.arg + (f"={ast.unparse(default)}" if default else "")
        for argument, default in zip(node.args.args, defaults, strict=True)
    ]
    return f"{' ' * node.col_offset}def {node.name}({', '.join(parameters)}):"


def _without_annotations(source: str) -> str:
    """Beginners read shapes in the docstring, and the cell then needs no other names."""
    lines = source.splitlines()
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    for node in sorted(functions, key=lambda node: -node.lineno):
        start = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
        end = node.returns.end_lineno if node.returns else node.lineno
        lines[start - 1 : end] = [_plain_header(node)]
    return "\n".join(lines)


@functools.cache
def marked_source(function: Callable[..., Any]) -> str:
    """The function's own source, with its solution markers."""
    source = _without_annotations(textwrap.dedent(inspect.getsource(function)))
    return re.sub(rf"({BEGIN})\n+", r"\1\n", source)


def _unmarked(source: str) -> str:
    return re.sub(rf"\n *(?:{BEGIN}|{END})", "", source)


def body(function: Callable[..., Any]) -> str:
    """What stands between the solution markers."""
    return textwrap.dedent(marked_source(function).split(BEGIN + "\n")[1].split(END)[0]).strip()


def with_body(function: Callable[..., Any], new_body: str) -> str:
    """The function's `def` line and docstring, over another body."""
    header = marked_source(function).split(BEGIN)[0].rstrip(" ")
    return header + textwrap.indent(textwrap.dedent(new_body).strip("\n"), "    ").rstrip()


@functools.cache
def solutions() -> dict[str, str]:
    """The source of every exercise's answer, by name."""
    functions = vars(logreg_ref) | {"fminunc": basic.fminunc}
    return {
        name: _unmarked(marked_source(function))
        for name, function in functions.items()
        if inspect.isfunction(function) and BEGIN in inspect.getsource(function)
    }
