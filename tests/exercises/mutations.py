"""Every small change that can be made to a function's body."""

import ast
import copy

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add, ast.MatMult],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
}
OPPOSITES = [("mean", "sum"), ("argmin", "argmax"), ("max", "min"), ("maximum", "minimum")]
OPPOSITES += [("exp", "log"), ("ones", "zeros"), ("std", "var"), ("round", "int")]
OPPOSITE = dict(OPPOSITES) | {b: a for a, b in OPPOSITES}


def changed(node, **fields):
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def replacements(node, variables):
    match node:
        case ast.BinOp(left, op, right):
            yield from (changed(node, op=other()) for other in OPERATORS.get(type(op), []))
            yield from (left, right)
            if isinstance(op, ast.Sub | ast.Div | ast.Pow):
                yield changed(node, left=right, right=left)
        case ast.AugAssign(op=op):
            yield from (changed(node, op=other()) for other in OPERATORS.get(type(op), []))
        case ast.Compare(ops=[op]):
            yield from (changed(node, ops=[other()]) for other in OPERATORS.get(type(op), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value) if type(value) in (int, float):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Attribute(value, "T"):
            yield value
        case ast.Attribute(attr=name) if name in OPPOSITE:
            yield changed(node, attr=OPPOSITE[name])
        case ast.Name(name) if name in OPPOSITE:
            yield ast.Name(OPPOSITE[name])
        case ast.Name(name, ast.Load()) if name in variables:
            yield from (ast.Name(other) for other in variables if other != name)
        case ast.Call(args=[only]):
            yield only
        case ast.Subscript(value, ctx=ast.Load()):
            yield value
        case ast.If(test):
            yield changed(node, test=ast.UnaryOp(ast.Not(), test))
    if isinstance(node, ast.stmt):
        yield ast.Pass()


class Replace(ast.NodeTransformer):
    def __init__(self, position, new):
        self.left, self.new = position, new

    def visit(self, node):
        self.left -= 1
        return self.new if self.left == -1 else self.generic_visit(node)


def in_visiting_order(node):
    yield node
    for child in ast.iter_child_nodes(node):
        yield from in_visiting_order(child)


def mutants(body, parameters):
    """(the first line that differs, the mutated body) for each mutation."""
    tree = ast.parse(body)
    nodes = list(in_visiting_order(tree))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    variables = sorted({*parameters, *stored} - {"_"})
    original = ast.unparse(tree)
    for position, node in enumerate(nodes):
        for new in replacements(node, variables):
            mutant = ast.unparse(Replace(position, new).visit(ast.parse(body)))
            lines = zip(original.splitlines(), mutant.splitlines(), strict=False)
            old, line = next(((a, b) for a, b in lines if a != b), ("", ""))
            if line:
                yield (f"without {old.strip()}" if line.strip() == "pass" else line.strip()), mutant
