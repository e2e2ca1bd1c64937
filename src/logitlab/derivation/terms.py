"""What a meaning may hold besides SymPy's own: sums of any length, and rounded numbers.

SymPy's Sum rearranges its term as it is built, which a proof cannot allow.
"""

from decimal import Decimal
from fractions import Fraction

import mpmath
import sympy as sp


class Repeated(sp.Expr):
    """A sum or product with a symbolic limit. Its arguments are term, index, first, last."""

    is_commutative = True

    @property
    def free_symbols(self) -> set[sp.Basic]:
        return super().free_symbols - {self.args[1]}


class Summed(Repeated):
    def _eval_derivative(self, symbol: sp.Expr) -> sp.Expr:
        return Summed(self.args[0].diff(symbol), *self.args[1:])


class Multiplied(Repeated):
    def _eval_derivative(self, symbol: sp.Expr) -> sp.Expr:
        return self * Summed(self.args[0].diff(symbol) / self.args[0], *self.args[1:])


class Rounded(sp.Function):
    """A float that is no short decimal or fraction: its value, and its relative uncertainty."""

    is_real = True


def exact(number: sp.Float) -> sp.Expr:
    """0.1 is 1/10, and Python's 1/3 is a third. Other floats are taken to be rounded."""
    digits = max(mpmath.libmp.prec_to_dps(number._prec) - 3, 1)
    stored = sp.Rational(number)
    decimal = Fraction(Decimal(mpmath.libmp.to_str(number._mpf_, digits)))
    for guess in (decimal, Fraction(stored.p, stored.q).limit_denominator(10_000)):
        if sp.Rational(sp.Float(sp.Rational(guess), precision=number._prec)) == stored:
            return sp.Rational(guess)
    return Rounded(stored, sp.Integer(2) ** (7 - number._prec))
