"""Which symbol is which: a learner's own Symbol("z") is the course's z."""

from collections.abc import Iterable, Sequence
from typing import Any

import sympy as sp

from logitlab import symbols
from logitlab.symbols.notation import PerExample

_TABLE = {
    name: value
    for name, value in vars(symbols).items()
    if isinstance(value, sp.Symbol | sp.Indexed)
}
_SYMBOLS = {**{str(value): value for value in _TABLE.values()}, **_TABLE}
# The symbols whose whole domain is declared. Between counts there are relations, such as k <= m.
STATED = {s for s in _TABLE.values() if isinstance(s, sp.Symbol) and not s.is_integer} | {symbols.y}
_EXAMPLES = [value for value in _TABLE.values() if isinstance(value, PerExample)]
_BASES = {
    "theta": symbols.theta,
    **{name: value.base for value in _EXAMPLES for name in (value.letter, value.base.name)},
}
_FEATURES = sp.IndexedBase("x", real=True)
_ENTRIES = {
    symbols.theta_0: symbols.theta[0],
    symbols.theta_1: symbols.theta[1],
    symbols.theta_j: symbols.theta[symbols.j],
    symbols.theta_k: symbols.theta[symbols.k],
    symbols.x_j: _FEATURES[symbols.j],
    symbols.x_k: _FEATURES[symbols.k],
}


class Vocabulary:
    """Gives each name in some lines one meaning.

    A name in `given` (an exercise's own expressions) keeps the meaning it has there. Otherwise
    a symbol keeps the domain it was declared with; one declared with none takes the course's, or
    is any real number. With `given`, the course's domains also override declared ones.
    """

    def __init__(self, lines: Sequence[sp.Basic], given: Sequence[sp.Basic] = ()) -> None:
        self._given = {part for line in given for part in sp.preorder_traversal(line)}
        self._parts = self._given | {part for line in lines for part in sp.preorder_traversal(line)}
        self._bases = self._all(sp.IndexedBase)
        labels = {base.label for base in self._bases}
        self._symbols = [
            part for part in self._all(sp.Symbol) if part in _TABLE.values() or part not in labels
        ]
        limits = [limit for part in self._all(sp.Sum | sp.Product) for limit in part.limits]
        sizes = [size for part in self._all(sp.MatrixSymbol) for size in part.shape]
        self._counts = _names([*sizes, *(limit[2] for limit in limits)])
        self._whole = _names(
            [
                *(limit[1] for limit in limits),
                *(index for part in self._all(sp.Indexed) for index in part.indices),
            ]
        )
        # Under a sum over j, theta_j can only mean theta[j], and the two print alike.
        self._indexed = any(base.name == "theta" for base in self._bases) or any(
            str(limit[0]) in ("j", "k") and part.has(*_ENTRIES)
            for part in self._all(sp.Sum | sp.Product)
            for limit in part.limits
        )
        self._known: dict[sp.Basic, sp.Basic] = {}
        self.sigmoid = bool(given or self._all(symbols.g))  # is a learner's Function("g") ours?

    def __call__(self, part: sp.Basic) -> sp.Basic:
        """The standard form of a symbol or an indexed symbol. Anything else is left alone."""
        if isinstance(part, sp.Indexed):
            base = self.base(part.base)
            kind = PerExample if any(base == known.base for known in _EXAMPLES) else sp.Indexed
            return kind(base, *map(self, part.indices))
        if isinstance(part, sp.Idx):
            return self(part.label)
        if not isinstance(part, sp.Symbol):
            return part
        if part not in self._known:
            symbol = self._symbol(part)
            self._known[part] = _ENTRIES.get(symbol, symbol) if self._indexed else symbol
        return self._known[part]

    def base(self, base: sp.IndexedBase) -> sp.IndexedBase:
        course = _BASES.get(base.name)
        if base == _FEATURES and self._indexed and course not in self._bases:
            return base
        namesakes = [other for other in self._bases if other.name == base.name]
        chosen = self._choose(base, namesakes, course)
        if chosen is not None:
            return chosen
        return sp.IndexedBase(base.name, real=True)

    def _symbol(self, symbol: sp.Symbol) -> sp.Basic:
        if isinstance(symbol, sp.Dummy):
            return symbol if symbol.is_real else sp.Dummy(symbol.name, real=True)
        name = symbol.name
        course = _SYMBOLS.get(name.translate(str.maketrans("", "", "\\{}")))
        namesakes = [other for other in self._symbols if str(other) == name]
        chosen = self._choose(symbol, namesakes, course)
        if name in self._counts and not (
            chosen is not None and chosen.is_integer and chosen.is_nonnegative
        ):
            return sp.Symbol(name, integer=True, positive=True)
        if name in self._whole and not (chosen is not None and chosen.is_integer):
            return sp.Symbol(name, integer=True)
        if chosen is None:
            return sp.Symbol(name, real=True)
        return chosen if chosen.is_real else sp.Symbol(name, **chosen.assumptions0, real=True)

    def _choose(self, own: Any, namesakes: list[Any], course: Any) -> Any:
        declared = [other for other in [*namesakes, own] if len(other.assumptions0) > 1]
        given = [other for other in declared if other in self._given]
        if given:
            return given[0]
        if course is not None and (self._given or course in self._parts or not declared):
            return course
        return max(declared, key=lambda other: len(other.assumptions0), default=None)

    def _all(self, kind: Any) -> list[Any]:
        return sorted((part for part in self._parts if isinstance(part, kind)), key=_spelling)


def _spelling(part: sp.Basic) -> str:
    """A fixed order for symbols, so that no result depends on the order of a set."""
    return sp.srepr(part) + type(part).__name__ if isinstance(part, sp.Symbol) else ""


def _names(expressions: Iterable[sp.Basic]) -> set[str]:
    return {symbol.name for expression in expressions for symbol in expression.atoms(sp.Symbol)}
