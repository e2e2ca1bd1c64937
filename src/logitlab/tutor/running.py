"""Calls a function once, and records all that it did."""

import builtins
import contextlib
import copy
import io
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn
from unittest import mock

import numpy as np
import sympy as sp
from numpy.typing import NDArray

Array = NDArray[np.float64]

# Values below this are held to an absolute error, so 1 - h and the tanh form may round as they do.
_SMALL = 1e-3


@dataclass
class Outcome:
    result: Any = None  # as it was returned
    value: Array | None = None  # the result as real numbers, if it is that
    error: BaseException | None = None
    changed: tuple[int, ...] = ()  # the positions of the arguments that were altered
    warned: tuple[warnings.WarningMessage, ...] = ()
    printed: bool = False

    @property
    def finite(self) -> bool:
        return self.value is not None and bool(np.isfinite(self.value).all())

    @property
    def blank(self) -> bool:
        """Whether a `...` was returned, or was in the way."""
        if self.error is None:
            return is_blank(self.result)
        frames = traceback.walk_tb(self.error.__traceback__)
        held = (value for frame, _ in frames for value in frame.f_locals.values())
        return "'ellipsis'" in str(self.error) or any(value is ... for value in held)

    def agrees(self, other: "Outcome", tolerance: float) -> bool:
        if self.value is None or other.value is None or self.value.shape != other.value.shape:
            return False
        return bool(close(self.value, other.value, tolerance).all())


class Waits(Exception):
    """The function asked for the keyboard."""


def close(got: Any, expected: Any, tolerance: float) -> NDArray[np.bool_]:
    near = abs(got - expected) <= tolerance * np.maximum(abs(expected), _SMALL)
    return np.where(np.isfinite(expected), near, got == expected)


def is_blank(answer: Any) -> bool:
    if isinstance(answer, np.ndarray) and answer.dtype == object:
        answer = list(answer.flat)
    return answer is ... or isinstance(answer, list | tuple) and any(a is ... for a in answer)


def numbers(result: Any) -> Array | None:
    """A copy of the result as an array of floats, or None if it is something else."""
    try:
        array = np.array(result)
        if array.dtype == object and all(_is_number(entry) for entry in array.flat):
            array = array.astype(complex)
    except (TypeError, ValueError, OverflowError):
        return None
    if array.dtype.kind == "c" and not array.imag.any():
        array = array.real
    return array.astype(float) if array.dtype.kind in "biuf" else None


def _is_number(entry: Any) -> bool:
    return entry.is_number if isinstance(entry, sp.Basic) else hasattr(entry, "__float__")


def run(function: Callable[..., Any], args: Sequence[Any]) -> Outcome:
    """function(*args), on copies of the arguments."""
    given = [copy.deepcopy(arg) for arg in args]
    try:
        result = function(*given)
    except Exception as error:
        return Outcome(error=error)
    changed = tuple(i for i, arg in enumerate(args) if not np.array_equal(arg, given[i]))
    return Outcome(result, numbers(result), changed=changed)


class Room(io.TextIOBase):
    """Where a learner's function runs. Its prints and warnings are noted, and go no further."""

    def __init__(self) -> None:
        self.printed = False
        self.warned: dict[str, warnings.WarningMessage] = {}

    def write(self, text: str) -> int:
        self.printed = True
        return len(text)

    def run(self, function: Callable[..., Any], args: Sequence[Any]) -> Outcome:
        self.printed, self.warned = False, {}
        try:
            with np.errstate(all="warn", under="ignore"):
                outcome = run(function, args)
        except (SystemExit, KeyboardInterrupt) as error:  # a real interrupt goes to the main thread
            outcome = Outcome(error=error)
        outcome.printed, outcome.warned = self.printed, tuple(self.warned.values())
        return outcome

    @contextlib.contextmanager
    def occupied(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            stack.enter_context(warnings.catch_warnings(action="always"))
            stack.enter_context(np.errstate(all="ignore"))
            replacements: list[tuple[Any, str, Any]] = [
                (warnings, "showwarning", self._note),
                (sys, "stdout", self),
                (sys, "stderr", self),
                (sys, "stdin", io.StringIO()),
                (sys, "breakpointhook", _keyboard),
                (builtins, "input", _keyboard),
            ]
            if shell := getattr(builtins, "get_ipython", lambda: None)():
                replacements.append((shell, "ask_exit", sys.exit))  # exit() would end the kernel
                replacements.append((shell.display_pub, "publish", lambda *_, **__: None))
            for owner, name, replacement in replacements:
                stack.enter_context(mock.patch.object(owner, name, replacement))
            yield

    def _note(self, *details: Any) -> None:
        if len(self.warned) < 10:
            self.warned.setdefault(str(details[0]), warnings.WarningMessage(*details))


def _keyboard(*args: Any, **keywords: Any) -> NoReturn:
    raise Waits
