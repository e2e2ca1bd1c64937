"""Right functions whose parts can be replaced one at a time, to make wrong ones.

A mistake is `partial(recipe, part=replacement)`. Two that replace different parts of one recipe
are also tried together, so no pair needs to be listed.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import expit

from logitlab.tutor.running import Array

Part = Callable[..., Any]


def same(value: Any) -> Any:
    return value


def sigmoid(
    z: Array,
    *,
    exp: Part = np.exp,
    sign: int = -1,
    fraction: Part = lambda power: 1 / (1 + power),
) -> Any:
    return fraction(exp(sign * z))


def cost(
    theta: Array,
    X: Array,
    y: Array,
    lam: float = 0,
    *,
    g: Part = expit,
    labels: Part = same,
    log: Part = np.log,
    log_of_rest: Part = lambda log, h: log(1 - h),
    terms: Part = np.add,
    sign: int = -1,
    total: Part = np.sum,
    per: Part = len,
    penalized: Part = lambda theta: theta[1:],
    size: Part = lambda weights: np.sum(weights**2),
    strength: Part = lambda lam, m: lam / (2 * m),
    joined: Part = np.add,
) -> Any:
    h, y = g(X @ theta), labels(y)
    J = sign * total(terms(y * log(h), (1 - y) * log_of_rest(log, h))) / per(X)
    return joined(J, strength(lam, len(X)) * size(penalized(theta)))


def gradient(
    theta: Array,
    X: Array,
    y: Array,
    lam: float = 0,
    *,
    g: Part = expit,
    labels: Part = same,
    sign: int = 1,
    weight: Part = lambda h: 1,
    product: Part = lambda X, residual: X.T @ residual,
    per: Part = len,
    penalized: Part = lambda theta: np.r_[0, theta[1:]],
    size: Part = same,
    strength: Part = lambda lam, m: lam / m,
    joined: Part = np.add,
) -> Any:
    h = g(X @ theta)
    slope = product(X, sign * (h - labels(y)) * weight(h)) / per(X)
    return joined(slope, strength(lam, len(X)) * size(penalized(theta))) if lam else slope


def together(theta: Array, slope: Part, rate: float, steps: int) -> Array:
    for _ in range(steps):
        theta = theta - rate * slope(theta)
    return theta


def one_by_one(theta: Array, slope: Part, rate: float, steps: int) -> Array:
    for _ in range(steps):
        for j in range(len(theta)):
            theta[j] -= rate * slope(theta)[j]
    return theta


def forgetful(theta: Array, slope: Part, rate: float, steps: int) -> Array:
    return together(theta, lambda theta: theta / rate + slope(theta), rate, steps)


def descent(
    theta: Array,
    X: Array,
    y: Array,
    alpha: float,
    steps: int,
    *,
    start: Part = same,
    rate: Part = same,
    sign: int = 1,
    count: Part = same,
    loop: Part = together,
    **parts: Any,
) -> Any:
    def slope(theta: Array) -> Any:
        return gradient(theta, X, y, **parts)

    return loop(start(theta), slope, sign * rate(alpha), count(steps))


def newton(
    theta: Array,
    X: Array,
    y: Array,
    *,
    curvature: Part = lambda h, y: h * (1 - h),
    hessian_per: Part = len,
    solve: Part = np.linalg.solve,
    move: Part = np.subtract,
    **parts: Any,
) -> Any:
    H = (X.T * curvature(expit(X @ theta), y)) @ X / hessian_per(X)
    return move(theta, solve(H, gradient(theta, X, y, **parts)))


def softmax(
    Z: Array,
    *,
    exp: Part = np.exp,
    total: Part = lambda powers: powers.sum(axis=1, keepdims=True),
) -> Any:
    return exp(Z) / total(exp(Z))
