"""Logistic regression in NumPy.

X has shape (m, n+1), a row for each example, and its first column is ones. theta has shape
(n+1,), and theta[0] is the intercept, which is never penalized. y has shape (m,) and holds
0 or 1. Costs are means over the examples.
"""

from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

Array = NDArray[np.float64]


def sigmoid(z: ArrayLike) -> Array:
    """g(z) = 1 / (1 + exp(-z)), for each entry of z, without overflow."""
    return special.expit(_numbers("z", z, finite=False))


def cost(theta: ArrayLike, X: ArrayLike, y: ArrayLike, lam: float = 0) -> float:
    """The mean cross-entropy, plus (lam / 2m) times the sum of the squared weights."""
    theta, X, y = _checked(theta, X, y, lam)
    m = len(y)
    z = X @ theta
    with np.errstate(under="ignore"):
        # log(1 + e^z) - yz, a label at a time: the subtraction would round tiny losses to 0.
        losses = np.logaddexp(0, np.where(y == 1, -z, z))
        return float(np.sum(losses / m) + np.sum(lam / (2 * m) * theta[1:] * theta[1:]))


def gradient(theta: ArrayLike, X: ArrayLike, y: ArrayLike, lam: float = 0) -> Array:
    """The partial derivatives of the cost, in the shape of theta."""
    theta, X, y = _checked(theta, X, y, lam)
    m = len(y)
    h = sigmoid(X @ theta)
    return X.T @ (h - y) / m + lam / m * _penalized(theta) * theta


def hessian(theta: ArrayLike, X: ArrayLike, y: ArrayLike, lam: float = 0) -> Array:
    """The second derivatives of the cost, shape (n+1, n+1)."""
    theta, X, y = _checked(theta, X, y, lam)
    m = len(y)
    z = X @ theta
    s = sigmoid(z) * sigmoid(-z)  # h(1 - h), which stays accurate where h rounds to 1
    return (X.T * s) @ X / m + lam / m * np.diag(_penalized(theta))


def gradient_descent(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, alpha: float, steps: int, lam: float = 0
) -> Array:
    """Every theta that descent visits, the start first: shape (steps+1, n+1)."""
    theta, X, y = _checked(theta, X, y, lam)
    _not_negative("alpha", alpha)
    if not isinstance(steps, Integral) or steps < 0:
        raise ValueError(f"steps must be a whole number, 0 or more, but it is {steps!r}.")
    m = len(y)
    shrink = 1 - alpha * lam / m * _penalized(theta)
    path = [theta]
    with np.errstate(all="ignore"):  # a path that blows up is reported once, below
        for _ in range(steps):
            h = special.expit(X @ theta)
            theta = shrink * theta - alpha / m * (X.T @ (h - y))
            path.append(theta)
    if not np.isfinite(theta).all():
        raise ValueError(f"theta overflowed: alpha = {alpha} is too large for lam = {lam}.")
    return np.array(path)


def softmax(Z: ArrayLike) -> Array:
    """Scores to probabilities. A row of Z is an example, and each row of the result sums to 1."""
    Z = _numbers("Z", Z)
    if Z.ndim not in (1, 2) or Z.shape[-1] == 0:
        raise ValueError(f"Z must have shape (examples, classes), but it has shape {Z.shape}.")
    with np.errstate(over="ignore", under="ignore"):
        powers = np.exp(Z - Z.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def _penalized(theta: Array) -> Array:
    """0 for the intercept and 1 for every weight."""
    return np.minimum(np.arange(len(theta), dtype=float), 1)


def _numbers(name: str, values: ArrayLike, finite: bool = True) -> Array:
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers only ({error}).") from None
    if np.isnan(array).any():
        raise ValueError(f"{name} contains NaN: a missing value, or the result of 0/0.")
    if finite and np.isinf(array).any():
        raise ValueError(f"{name} contains an infinite value.")
    return array


def _not_negative(name: str, value: float) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise ValueError(f"{name} must be one finite number, 0 or more, but it is {value!r}.")


def _checked(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, lam: float
) -> tuple[Array, Array, Array]:
    """The arguments as float arrays. Refuses whatever NumPy would silently broadcast."""
    theta, X, y = _numbers("theta", theta), _numbers("X", X), _numbers("y", y)
    if X.ndim != 2 or X.size == 0:
        raise ValueError(
            f"X must have shape (m, n+1), a row for each example, but it has shape {X.shape}. "
            "The order of the arguments is theta, X, y."
        )
    m, columns = X.shape
    if y.shape != (m,):
        advice = " It is a column: use y.ravel()." if y.shape == (m, 1) else ""
        raise ValueError(
            f"y must have shape ({m},), a label for each row of X, "
            f"but it has shape {y.shape}.{advice}"
        )
    if theta.shape != (columns,):
        advice = " Does X lack its column of ones?" if theta.shape == (columns + 1,) else ""
        raise ValueError(
            f"theta must have shape ({columns},), an entry for each column of X, "
            f"but it has shape {theta.shape}.{advice}"
        )
    others = y[(y != 0) & (y != 1)]
    if others.size:
        raise ValueError(f"y must hold only the labels 0 and 1, but it contains {others[0]:g}.")
    _not_negative("lam", lam)
    return theta, X, y
