"""The value of an expression at a point, as an interval that is sure to hold it.

Rounding and cancellation only widen an interval. So two intervals that do not meet show that
two lines differ, however small the gap and however ill-conditioned the formulas.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache, reduce
from typing import Any

import mpmath
import sympy as sp
from mpmath.ctx_iv import MPIntervalContext
from sympy.core.function import AppliedUndef
from sympy.core.relational import Relational

from logitlab.derivation.terms import Multiplied, Rounded, Summed

EXPONENT = 10**9  # the largest argument of exp
TERMS = 2000


class NoValue(Exception):
    """This point says nothing about the expression."""


class Pole(NoValue):
    """A division by zero, or the logarithm of zero."""


class NotReal(NoValue):
    """The logarithm or a root of a negative number."""


class Overflow(NoValue):
    pass


@cache
def _context(bits: int) -> Any:
    context = MPIntervalContext()  # our own, so that mpmath's precision is left as the user set it
    context.prec = bits
    return context


class Evaluator:
    """Evaluates at one point. `value_of` gives the value of a symbol such as z or y[2]."""

    def __init__(self, value_of: Callable[[sp.Expr], Fraction], bits: int) -> None:
        self._value_of, self._iv = value_of, _context(bits)
        self._indices: dict[sp.Expr, int] = {}
        self._seen: dict[sp.Expr, Any] = {}

    def __call__(self, part: sp.Expr) -> Any:
        if part not in self._seen:
            self._seen[part] = self._evaluate(part)
        return self._seen[part]

    def _evaluate(self, part: Any) -> Any:
        iv = self._iv
        match part:
            case sp.Rational():
                return iv.mpf(part.p) / part.q
            case sp.Symbol() if part in self._indices:
                return iv.mpf(self._indices[part])
            case sp.Symbol() | sp.Indexed():
                if isinstance(part, sp.Indexed):
                    part = part.func(part.base, *map(self._whole, part.indices))
                value = self._value_of(part)
                return iv.mpf(value.numerator) / value.denominator
            case sp.Add():
                return reduce(operator.add, map(self, part.args))
            case sp.Mul():
                return reduce(operator.mul, map(self, part.args))
            case sp.Pow():
                return self._power(self(part.base), self(part.exp))
            case sp.exp():
                return self._exp(self(part.exp))
            case sp.log():
                return self._log(self(part.args[0]))
            case sp.Abs():
                return abs(self(part.args[0]))
            case sp.Max() | sp.Min():
                choose, values = (
                    max if isinstance(part, sp.Max) else min,
                    list(map(self, part.args)),
                )
                return iv.mpf([choose(v.a for v in values), choose(v.b for v in values)])
            case sp.sign() | sp.Heaviside() | sp.KroneckerDelta():
                gap = self(part.args[0]) - (
                    self(part.args[1]) if part.func is sp.KroneckerDelta else 0
                )
                rest = {sp.sign: (), sp.Heaviside: part.args[1:], sp.KroneckerDelta: (0,)}
                return self(part.func(_sign(gap), *rest[part.func]))
            case sp.Piecewise():
                for value, condition in part.args:
                    if self._holds(condition):
                        return self(value)
                raise Pole
            case Summed() | Multiplied():
                return self._repeat(part)
            case Rounded():
                return self(part.args[0]) * (1 + self(part.args[1]) * iv.mpf([-1, 1]))
            case sp.sin() | sp.cos() | sp.tan():
                return getattr(iv, part.func.__name__)(self._moderate(self(part.args[0])))
            case sp.erf() | sp.erfc() | sp.atan() | sp.floor() | sp.ceiling():
                return self._monotone(part.func.__name__.removesuffix("ing"), self(part.args[0]))
            case AppliedUndef() | sp.Derivative():
                return self(self._unknown_value(part))
            case sp.factorial() | sp.binomial():
                return self(part.func(*map(self._whole, part.args)))
        if part in (sp.zoo, sp.nan):
            raise Pole
        if part is sp.I:
            raise NotReal
        constants = {sp.pi: iv.pi, sp.E: iv.e, sp.oo: iv.inf, -sp.oo: iv.ninf}
        if part in constants:
            return iv.mpf(constants[part])
        raise NoValue

    def _power(self, base: Any, exponent: Any) -> Any:
        if exponent.a == exponent.b and self._iv.isint(exponent) and abs(exponent) < EXPONENT:
            if exponent < 0 and _sign(base) == 0:
                raise Pole
            return base ** int(exponent)
        if _sign(base) == 0 and _sign(exponent) > 0:
            return base
        return self._exp(exponent * self._log(base))

    def _exp(self, value: Any) -> Any:
        return self._iv.exp(self._moderate(value))

    def _log(self, value: Any) -> Any:
        if _sign(value) <= 0:
            raise NotReal if _sign(value) else Pole
        return self._iv.log(value)

    def _moderate(self, value: Any) -> Any:
        if not abs(value).b < EXPONENT:
            raise Overflow
        return value

    def _monotone(self, name: str, value: Any) -> Any:
        bits = self._iv.prec
        with mpmath.workprec(bits + 30):
            ends = [getattr(mpmath, name)(mpmath.mpf(end)) for end in self._moderate(value)._mpi_]
        slack = self._iv.ldexp(self._iv.mpf([-1, 1]), -bits) if name not in ("floor", "ceil") else 0
        return self._iv.mpf([min(ends), max(ends)]) * (1 + slack)

    def _unknown_value(self, part: Any) -> sp.Symbol:
        """Some function f takes any given values and slopes, so f(1) and f'(1) are free symbols."""
        call, order = (part.expr, part.derivative_count) if part.is_Derivative else (part, 0)
        if not (isinstance(call, AppliedUndef) and len(call.args) == 1):
            raise NoValue
        place = self(call.args[0])
        if place.a != place.b or float(place) != place:
            raise NoValue
        domain = {} if order else call.func._kwargs
        return sp.Symbol(f"{call.name}{chr(39) * order}({float(place):.17g})", **domain)

    def _holds(self, condition: Any) -> bool:
        if isinstance(condition, Relational):
            return bool(condition.func(_sign(self(condition.lhs) - self(condition.rhs)), 0))
        if isinstance(condition, sp.Symbol):
            raise NoValue
        return bool(condition.func(*map(self._holds, condition.args)))

    def _whole(self, part: sp.Expr) -> int:
        value = self(part)
        if not (value.a == value.b and self._iv.isint(value) and abs(value) <= TERMS):
            raise NoValue
        return int(value)

    def _repeat(self, part: Any) -> Any:
        term, index = part.args[:2]
        first, last = map(self._whole, part.args[2:])
        if last < first - 1:  # books call this sum empty, and SymPy does not
            raise NoValue
        adds, outside = isinstance(part, Summed), (self._indices, self._seen)
        result = self._iv.mpf(0 if adds else 1)
        try:
            for position in range(first, last + 1):
                self._indices, self._seen = {**outside[0], index: position}, {}
                result = result + self(term) if adds else result * self(term)
        finally:
            self._indices, self._seen = outside
        return result


def _sign(value: Any) -> int:
    if value.a > 0:
        return 1
    if value.b < 0:
        return -1
    if value.a == value.b:
        return 0
    raise NoValue
