"""Gradient descent with a learner's gradient, which may do anything."""

import io
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

import numpy as np

from logitlab import guard, model
from logitlab.explorers import scenes
from logitlab.model import Array

SECONDS = 1  # for one whole walk
FARTHEST = 1e6


@dataclass
class Walk:
    """Each theta, its gradient and its cost. A walk that met `trouble` stays where it was."""

    thetas: Array
    gradients: Array
    costs: Array
    trouble: str


class _Unusable(Exception):
    """What is wrong with the gradient, as the rest of a sentence."""


class Walker:
    """Walks with `gradient(theta, X, y)`, or with the course's if that is None or still blank."""

    def __init__(self, gradient: Callable[..., Any] | None, X: Array, y: Array, steps: int) -> None:
        self.X, self.y, self.steps = X, y, steps
        self.gradient: Any = gradient
        self.blank = False
        self.hopeless = ""  # why the gradient is not worth trying again
        if gradient is not None and gradient is not ... and not callable(gradient):
            self.hopeless = "Pass the function without calling it: `descent(gradient=my_gradient)`."
        elif gradient is not None:
            self.walk(np.zeros(X.shape[1]), alpha=1)  # finds out whether it is blank

    def walk(self, start: Array, alpha: float) -> Walk:
        thetas = [start]
        gradients: list[Array] = []
        trouble = self.hopeless
        if self.gradient is not None and not trouble:
            trouble = self._try(thetas, gradients, alpha)
        if self.gradient is None:
            thetas = list(model.gradient_descent(start, self.X, self.y, alpha, self.steps))
            gradients = list((model.sigmoid(thetas @ self.X.T) - self.y) @ self.X / len(self.y))
        rest = self.steps + 1
        thetas += [thetas[-1]] * (rest - len(thetas))
        gradients += [np.full_like(start, np.nan)] * (rest - len(gradients))
        costs = scenes.costs(thetas, self.X, self.y)
        return Walk(np.array(thetas), np.array(gradients), costs, trouble)

    def _try(self, thetas: list[Array], gradients: list[Array], alpha: float) -> str:
        """Extends both lists as far as it can, and says what stopped it."""

        def descend() -> None:
            for step in range(self.steps + 1):
                gradients.append(self._ask(thetas[-1]))
                if step < self.steps:
                    thetas.append(thetas[-1] - alpha * gradients[-1])

        try:
            # One print in their function would otherwise run some thousands of times.
            with redirect_stdout(io.StringIO()), np.errstate(all="ignore"):
                guard.within(SECONDS, descend)
        except guard.TooSlow:
            self.hopeless = (
                "Your gradient ran too long, and was stopped. Does every loop in it end?"
            )
            return self.hopeless
        except _Unusable as fault:
            return "" if self.blank else f"At step {len(gradients)}, your gradient {fault}"
        return ""

    def _ask(self, theta: Array) -> Array:
        originals = {"theta": theta, "X": self.X, "y": self.y}
        copies = [array.copy() for array in originals.values()]
        try:
            result = ... if self.gradient is ... else self.gradient(*copies)
        except (Exception, SystemExit) as error:
            theirs = traceback.extract_tb(error.__traceback__)[1:2]
            where = f" in `{theirs[0].line}`" if theirs and theirs[0].line else ""
            raise _Unusable(f"raised {type(error).__name__}{where}: {str(error)[:160]}") from None
        if result is ...:
            self.gradient, self.blank = None, True
            raise _Unusable
        for (name, original), copy in zip(originals.items(), copies, strict=True):
            if not np.array_equal(original, copy):
                raise _Unusable(f"changed the {name} that it was given. Build a new array instead.")
        return _usable(result, theta)


def _usable(result: Any, theta: Array) -> Array:
    if result is None:
        raise _Unusable("returned nothing. Does it end with `return`?")
    try:
        gradient = np.array(result, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise _Unusable(f"returned a {type(result).__name__}, not an array of numbers.") from None
    if gradient.shape != theta.shape:
        raise _Unusable(
            f"returned shape {gradient.shape}. It needs shape {theta.shape}, "
            "a number for each entry of theta."
        )
    if not np.isfinite(gradient).all():
        raise _Unusable("returned NaN or infinity. Look for 0/0, the log of 0 or an overflow.")
    if np.abs(gradient).max() > FARTHEST:
        raise _Unusable("passed a million. The right one stays below 1 on these data.")
    return gradient
