"""Expressions as a textbook would set them, with terms in the order written."""

import re
from collections.abc import Mapping
from enum import IntEnum
from functools import cmp_to_key
from typing import Any, NamedTuple

import sympy as sp
from sympy.printing.latex import LatexPrinter

from logitlab import symbols
from logitlab.derivation import tex
from logitlab.symbols.notation import At, Cases, Name
from logitlab.symbols.vectors import Each, Entry, Inside

_LARGE = (sp.Sum, sp.Product, sp.Integral, Entry, sp.MatrixExpr)  # never set over a fraction bar
_OPERATORS = {sp.Sum: r"\sum", sp.Product: r"\prod"}


class Binding(IntEnum):
    """How tightly a piece holds together."""

    SUM = 0  # also anything that starts with a minus sign
    PRODUCT = 1
    FRACTION = 2
    POWER = 3
    ATOM = 4


class Piece(NamedTuple):
    latex: str
    binding: Binding
    closed: str = ""  # its form before another factor, if it would swallow one, as log h would

    def within(self, binding: Binding) -> "Piece":
        return self if self.binding >= binding else Piece(_brackets(self.latex), Binding.ATOM)


def latex(expression: sp.Basic, written: bool = False, where: Mapping[Any, Any] = {}) -> str:  # noqa: B006
    """`written` says that the expression was built with SymPy's evaluation off."""
    written = written or any(map(_is_unevaluated, sp.preorder_traversal(expression)))
    return _Textbook(written, where).piece(expression).latex


def _is_unevaluated(part: Any) -> bool:
    if isinstance(part, sp.Pow):
        return bool(
            part.exp.is_Integer and (part.base.is_Number or part.base.is_Pow or part.base.is_Mul)
        )
    if type(part) not in (sp.Add, sp.Mul):
        return False
    rest = list(part.args[part.args[0].is_Number :])
    loose = any(item.is_Number or type(item) is type(part) for item in rest)
    return loose or rest != sorted(rest, key=cmp_to_key(sp.Basic.compare))


def _brackets(inside: str, pair: str = "()") -> str:
    if re.search(r"\\(frac|sum|prod|int|lim|begin|left)", inside):
        return rf"\left{pair[0]}{inside}\right{pair[1]}"
    if re.search(r"(?<!\^\{)\(|\^\{[^(]", inside):
        return rf"\bigl{pair[0]}{inside}\bigr{pair[1]}"
    return pair[0] + inside + pair[1]


def _side_by_side(factors: list[Piece]) -> Piece:
    if len(factors) <= 1:
        return factors[0] if factors else Piece("1", Binding.ATOM)
    *front, last = (factor.within(Binding.PRODUCT) for factor in factors)
    start = ""
    for before, after in zip(front, [*front[1:], last], strict=True):
        fractions = after.latex.startswith(r"\frac") and (
            before.binding == Binding.FRACTION or before.latex[-1].isdigit()
        )
        words = any(piece.latex.startswith(r"\text") for piece in (before, after))
        dot = fractions or words or after.latex[0].isdigit() or before.latex in ("0", "1")
        start += (before.closed or before.latex) + (r" \cdot " if dot else r"\,")
    return Piece(start + last.latex, Binding.PRODUCT, last.closed and start + last.closed)


def _fraction(top: list[Piece], bottom: list[Piece]) -> Piece:
    return Piece(
        rf"\frac{{{_side_by_side(top).latex}}}{{{_side_by_side(bottom).latex}}}", Binding.FRACTION
    )


def _operator(sign: str, operand: Piece) -> Piece:
    """A sign such as the sum's, which applies to the whole product that follows it."""
    body = operand.latex if operand.binding > Binding.SUM else _brackets(operand.latex, "[]")
    return Piece(f"{sign} {body}", Binding.PRODUCT, _brackets(f"{sign} {body}"))


def _is_product(part: Any) -> bool:
    return isinstance(part, sp.Mul)


class _Textbook(LatexPrinter):
    def __init__(self, written: bool, where: Mapping[Any, Any]) -> None:
        super().__init__({"order": "none", "mat_delim": "", "mat_str": "bmatrix"})
        self._written, self._where = written, where

    def _print(self, part: Any, **options: Any) -> str:
        return self.piece(part).latex if not options else super()._print(part, **options)

    def piece(self, part: Any) -> Piece:
        match part:
            case sp.Add():
                return self._sum(part)
            case sp.Mul() | sp.Number() if part is not sp.nan:
                negative, size = self._signed(part)
                return (
                    Piece("-" + size.within(Binding.PRODUCT).latex, Binding.SUM)
                    if negative
                    else size
                )
            case sp.exp():
                return self._exp(part.exp)
            case sp.Pow():
                return self._power(part)
            case sp.Transpose():
                return Piece(self._base(part.arg) + r"^{\top}", Binding.POWER)
            case sp.MatPow():
                return Piece(f"{self._base(part.base)}^{{{self._print(part.exp)}}}", Binding.POWER)
            case sp.log() if len(part.args) == 1:
                return self._log(part.args[0])
            case sp.Sum() | sp.Product() | sp.Integral():
                return self._repeated(part)
            case sp.Limit():
                body, variable, target, side = part.args
                side = "" if target.is_infinite or len(str(side)) > 1 else f"^{{{side}}}"
                sign = rf"\lim_{{{self._print(variable)} \to {self._print(target)}{side}}}"
                return _operator(sign, self.piece(body))
            case sp.Derivative():
                return self._derivative(part)
            case Each():
                function, vector = part.args
                with sp.evaluate(False):
                    return self.piece(
                        function.expr.xreplace({function.variables[0]: Inside(vector)})
                    )
            case Entry() if len(part.args) == 1:
                return self.piece(part.args[0])
            case sp.UnevaluatedExpr():
                return self.piece(part.args[0])
            case Name():
                return _name(part.latex)
            case sp.Symbol() | sp.MatrixSymbol():
                return self._symbol(part.name)
            case sp.Indexed():
                return Piece(
                    super()._print(part), Binding.POWER if hasattr(part, "letter") else Binding.ATOM
                )
            case At() | Cases() | sp.Piecewise():
                alone = super()._print(part)
                return (
                    Piece(alone, Binding.PRODUCT, _brackets(alone))
                    if isinstance(part, At)
                    else Piece(alone, Binding.SUM)
                )
            case sp.Function() if self._is_plain_function(part):
                name = part.func.__name__
                name = self._hprint_Function(name) if name.isalnum() else _name(name).latex
                return Piece(name + _brackets(", ".join(map(self._print, part.args))), Binding.ATOM)
        atom = isinstance(part, sp.Abs | sp.NumberSymbol | sp.MatrixBase | Entry | sp.Max | sp.Min)
        return Piece(super()._print(part), Binding.ATOM if atom else Binding.FRACTION)

    def _is_plain_function(self, part: Any) -> bool:
        undefined = isinstance(part, sp.core.function.AppliedUndef)
        return undefined or not hasattr(self, f"_print_{part.func.__name__}")

    def _symbol(self, name: str) -> Piece:
        if name == symbols.ones.name:
            return Piece(r"\mathbf{1}", Binding.ATOM)
        if name == symbols.odds.name or not tex.is_harmless(name):
            return Piece(tex.escape(name), Binding.ATOM)
        upright = re.sub(r"_\{([A-Z]{2,})\}", r"_{\\mathrm{\1}}", self._deal_with_super_sub(name))
        return _name(upright)

    def _sum(self, part: Any) -> Piece:
        terms = list(part.args)
        while terms[0].is_Add:  # Python reads a + b + c as (a + b) + c
            terms[:1] = terms[0].args
        if not self._written and not part.is_Matrix:
            terms = part.as_ordered_terms()
            terms.insert(
                0, terms.pop(next((k for k, t in enumerate(terms) if not self._signed(t)[0]), 0))
            )
        text = ""
        for negative, size in map(self._signed, terms):
            sign = (" - " if negative else " + ") if text else "-" * negative
            text += sign + size.within(Binding.PRODUCT).latex
        return Piece(text, Binding.SUM)

    def _signed(self, part: Any) -> tuple[bool, Piece]:
        """Whether a term starts with a minus sign, and the rest of it."""
        if not (part.is_Number or _is_product(part)) or part is sp.nan:
            return False, self.piece(part)
        negative, factors = False, list(part.args) if _is_product(part) else [part]
        while True:
            first = factors[0]
            if first.is_Number and first.is_extended_negative and not negative:
                negative = True
                factors[:1] = [] if first == -1 and factors[1:] else [-first]
            elif (
                _is_product(first)
                and not (negative and self._signed(first)[0])
                and self._in_order(first)
            ):
                factors[:1] = first.args
            elif _is_product(first) and not negative and self._signed(first)[0]:
                negative, factors[0] = True, first.func(*_unsigned(first.args), evaluate=False)
            else:
                break
        if len(factors) == 1 and factors[0].is_Number and not factors[0].is_extended_negative:
            fraction = factors[0].is_Rational and not factors[0].is_Integer
            number = LatexPrinter._print(self, factors[0])
            return negative, Piece(
                number,
                Binding.FRACTION
                if fraction
                else Binding.PRODUCT
                if "cdot" in number
                else Binding.ATOM,
            )
        return negative, self._as_written(factors) if self._in_order(part) else self._gathered(
            factors
        )

    def _in_order(self, product: Any) -> bool:
        """Python multiplies two things at a time, so a longer product was arranged by SymPy."""
        factors = product.args[product.args[:1] == (-1,) :]
        return bool(product.is_Matrix or (self._written and len(factors) <= 2))

    def _as_written(self, factors: list[Any]) -> Piece:
        """Each division takes the factors since the last one: a*b/c*d is ab/c times d."""
        done: list[Piece] = []
        top: list[Any] = []
        for factor in factors:
            if factor.is_Pow and factor.exp == -1:
                done += self._quotient(top, [self.piece(factor.base)], factor.base.has(*_LARGE))
                top = []
            elif factor.is_Rational and not factor.is_Integer and not (done or top):
                done.append(self.piece(factor))
            else:
                top.append(factor)
        return _side_by_side(done + list(map(self.piece, top)))

    def _gathered(self, factors: list[Any]) -> Piece:
        top, bottom = [], []
        for factor in sorted(factors, key=lambda f: (f.has(*_LARGE), not f.is_number, f.is_Add)):
            if factor.is_Rational and not factor.is_Integer:
                top += [sp.Integer(factor.p)] * (factor.p != 1)
                bottom.append(sp.Integer(factor.q))
            elif factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
                bottom.append(
                    factor.base
                    if factor.exp == -1
                    else sp.Pow(factor.base, -factor.exp, evaluate=False)
                )
            else:
                top.append(factor)
        if not bottom:
            return _side_by_side(list(map(self.piece, top)))
        return _side_by_side(
            self._quotient(top, list(map(self.piece, bottom)), sp.Tuple(*bottom).has(*_LARGE))
        )

    def _quotient(self, top: list[Any], bottom: list[Piece], large_bottom: bool) -> list[Piece]:
        """A fraction, or as in 1/m times a sum, a fraction and the large factors after it."""
        large = [
            k
            for k, factor in enumerate(top)
            if factor.has(*_LARGE) and not large_bottom and not isinstance(factor, Name)
        ]
        cut, pieces = min(large, default=len(top)), list(map(self.piece, top))
        return [_fraction(pieces[:cut], bottom), *pieces[cut:]]

    def _base(self, part: Any) -> str:
        return self.piece(part).within(Binding.ATOM).latex

    def _exponent(self, part: Any) -> str:
        return re.sub(r"^(-?)\\frac\{([^{}+-]+)\}\{(\w)\}$", r"\1\2/\3", self._print(part))

    def _power(self, part: Any) -> Piece:
        base, exponent = part.args
        if exponent == -1:
            return _fraction([], [self.piece(base)])
        if exponent.is_Rational and exponent < 0 and not self._written:
            return self._gathered([part])
        if exponent is sp.S.Half:
            return Piece(rf"\sqrt{{{self._print(base)}}}", Binding.POWER)
        return Piece(f"{self._base(base)}^{{{self._exponent(exponent)}}}", Binding.POWER)

    def _exp(self, exponent: Any) -> Piece:
        small = self._exponent(exponent)
        if re.search(r"\\(frac|sum)", small):
            return Piece(r"\exp" + _brackets(self._print(exponent)), Binding.FRACTION)
        return Piece(f"e^{{{small}}}", Binding.POWER)

    def _log(self, argument: Any) -> Piece:
        inside = self.piece(argument)
        closed = r"\log" + _brackets(inside.latex)
        bare = inside.binding >= Binding.FRACTION and not inside.latex.startswith(
            ("(", r"\bigl", r"\left")
        )
        if bare or isinstance(argument, sp.Product):
            return Piece(rf"\log {inside.latex}", Binding.PRODUCT, closed)
        return Piece(closed, Binding.PRODUCT)

    def _repeated(self, part: Any) -> Piece:
        body = part.function
        if _is_product(body) and len(body.args) == 2 and body.args[0] is sp.S.One:
            body = body.args[1]  # SymPy's own doing, not the writer's
        result = self.piece(body)
        for variable, *ends in part.limits:
            name, ends = self._print(variable), list(map(self._print, ends))
            if isinstance(part, sp.Integral):
                sign = r"\int" + (f"_{{{ends[0]}}}^{{{ends[1]}}}" if len(ends) == 2 else "")
                whole = rf"{sign} {result.within(Binding.PRODUCT).latex}\,d{name}"
                result = Piece(whole, Binding.PRODUCT, _brackets(whole))
            else:
                sign = _OPERATORS[part.func] + f"_{{{name}={ends[0]}}}^{{{ends[1]}}}"
                result = _operator(sign, result)
        return result

    def _derivative(self, part: Any) -> Piece:
        variables = [variable for variable, _ in part.variable_count]
        several = len(self._unknowns(part.expr, variables, self._where) | set(variables)) > 1
        d = r"\partial " if several else "d"
        bottom = r"\,".join(
            d + (self._print(v) if order == 1 else f"{self._base(v)}^{{{self._print(order)}}}")
            for v, order in part.variable_count
        )
        order = sp.Add(*(order for _, order in part.variable_count))
        top = d if order == 1 else f"{d}^{{{self._print(order)}}}"
        body = self.piece(part.expr)
        if isinstance(part.expr, Name | sp.Symbol | sp.Indexed) and body.binding >= Binding.POWER:
            return Piece(rf"\frac{{{top}{body.latex}}}{{{bottom}}}", Binding.FRACTION)
        sign = rf"\frac{{{top}}}{{{bottom}}}"
        if body.binding <= Binding.FRACTION and not isinstance(part.expr, sp.log | sp.Sum):
            body = Piece(_brackets(body.latex, "[]"), Binding.ATOM)
        return _operator(sign, body)

    def _unknowns(self, part: Any, held: list[Any], where: Mapping[Any, Any]) -> set[Any]:
        """The symbols that a part depends on, not looking inside those that are `held`."""
        if part in where and part not in held:
            return self._unknowns(where[part], held, {k: v for k, v in where.items() if k != part})
        if part in held or part.is_Symbol:
            return {part}
        return set().union(*(self._unknowns(argument, held, where) for argument in part.args))


def _unsigned(factors: tuple[Any, ...]) -> list[Any]:
    first, *rest = factors
    return rest if first == -1 else [-first, *rest]


def _name(latex: str) -> Piece:
    if not tex.is_harmless(latex):
        return Piece(tex.escape(latex), Binding.ATOM)
    outline = tex.outermost(latex)
    scripts = re.sub(r"[_^](\\[a-zA-Z]+|.)", "", outline)
    if re.search("[-+]", scripts):
        return Piece(latex, Binding.SUM)
    if len(re.findall(r"\\[a-zA-Z]+|\w", re.sub(r"\\(left|right|mid)", "", scripts))) > 1:
        return Piece(latex, Binding.PRODUCT)
    return Piece(latex, Binding.POWER if "^" in outline or r"\frac" in outline else Binding.ATOM)
