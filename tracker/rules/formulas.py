"""Formulas from a rules file: arithmetic in exact fractions, and never code."""

import ast
import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from tracker.model import bounds
from tracker.model.errors import Refusal

Number = int | Fraction
Input = tuple[str, tuple[str, ...]]
"""Something that a formula asks for: a name, or a question with its words, such as has('psi')."""

QUESTIONS = (
    "has",
    "bought",
    "count",
    "sum",
    "under",
    "tagged",
    "listed",
    "chose",
    "earned",
    "holds",
)
NO_LIMIT = bounds.LEVEL
_HUGE = 10**12
_FAULTS: dict[type[Exception], str] = {
    ZeroDivisionError: "divides by zero",
    OverflowError: "comes to a number that is too large",
}


class FormulaError(Refusal):
    def __init__(self, source: str, fault: str) -> None:
        super().__init__("bad-formula", f'The formula "{source[:80]}" {fault}.')
        self.source = source


def _power(base: Number, exponent: Number) -> Number:
    if (
        exponent.denominator != 1
        or abs(exponent.numerator) > 64
        or max(abs(base.numerator), base.denominator) > _HUGE
    ):
        raise OverflowError
    return Fraction(base) ** int(exponent)


_MATHS: dict[str, Callable[..., Any]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
}
_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda top, bottom: Fraction(top) / bottom,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_SYNTAX = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.IfExp, *_OPERATORS)


class Formula(ast.NodeTransformer):
    """A formula is a function of its inputs alone, so each result is worked out once."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.inputs: list[Input] = []
        self._literals: dict[str, Number] = {}
        self._results: dict[tuple[Number, ...], Number] = {}
        if len(source) > bounds.FORMULA:
            raise FormulaError(source, f"is longer than {bounds.FORMULA} characters")
        try:
            # People write 3^2 for a power; Python would read it as something else.
            self._tree = self.visit(
                ast.parse(" ".join(source.replace("^", "**").split()), mode="eval").body
            )
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise FormulaError(source, "cannot be read as arithmetic") from None

    def result(self, values: tuple[Number, ...]) -> Number:
        """The value, given one value for each of `inputs`."""
        if (result := self._results.get(values)) is None:
            result = self._results[values] = self._work_out(values)
        return result

    def of(self, **known: Number) -> Number:
        return self.result(tuple(known[name] for name, _ in self.inputs))

    def _work_out(self, values: tuple[Number, ...]) -> Number:
        from simpleeval import InvalidExpression, SimpleEval

        names = self._literals | {f"input{place}": value for place, value in enumerate(values)}
        try:
            result = Fraction(SimpleEval(_OPERATORS, _MATHS, names).eval(self.source, self._tree))
            if abs(result) > bounds.POINTS:
                raise OverflowError
        except (ArithmeticError, TypeError, InvalidExpression, RecursionError) as error:
            fault = _FAULTS.get(type(error), "cannot be worked out")
            given = ", ".join(
                f"{name} is {value}" for (name, _), value in zip(self.inputs, values, strict=True)
            )
            raise FormulaError(self.source, fault + (f" when {given}" if given else "")) from None
        return int(result) if result.denominator == 1 else result

    def _input(self, asked: Input) -> ast.Name:
        if asked not in self.inputs:
            self.inputs.append(asked)
        return ast.Name(f"input{self.inputs.index(asked)}", ast.Load())

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return (
            self.visit_Constant(ast.Constant(NO_LIMIT))
            if node.id == "none"
            else self._input((node.id, ()))
        )

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if not isinstance(node.value, int | float):
            raise FormulaError(self.source, f"has {node.value!r} where a number should be")
        if not abs(node.value) <= _HUGE:
            raise FormulaError(self.source, "holds a number that is too large")
        name = f"literal{len(self._literals)}"
        self._literals[name] = (
            node.value if isinstance(node.value, int) else Fraction(repr(node.value))
        )
        return ast.Name(name, ast.Load())

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        by_zero = isinstance(node.right, ast.Constant) and node.right.value == 0
        if by_zero and isinstance(node.op, ast.Div | ast.FloorDiv | ast.Mod):
            raise FormulaError(self.source, "divides by zero")
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = ast.unparse(node.func)
        if name in _MATHS and not node.keywords:
            if not node.args or (len(node.args) > 1) != (name in ("min", "max")):
                takes = "two numbers or more" if name in ("min", "max") else "one number"
                raise FormulaError(self.source, f"must give {name} {takes}")
            node.args = [self.visit(argument) for argument in node.args]
            return node
        if name not in QUESTIONS or node.keywords:
            raise FormulaError(
                self.source, f"calls {name}, which is not one of {', '.join((*_MATHS, *QUESTIONS))}"
            )
        words = tuple(
            arg.value
            for arg in node.args
            if isinstance(arg, ast.Constant) and isinstance(arg.value, str)
        )
        if not words or len(words) != len(node.args):
            raise FormulaError(
                self.source, f"must give {name} a name in quotes, as in {name}('name')"
            )
        return self._input((name, words))

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if not isinstance(node, _SYNTAX):
            raise FormulaError(
                self.source, "uses something other than arithmetic, comparisons and if/else"
            )
        return super().generic_visit(node)


@lru_cache(maxsize=4096)
def formula(source: str) -> Formula:
    return Formula(source)


def identifier(key: str) -> str:
    """How a formula spells a key."""
    return key.replace("-", "_")
