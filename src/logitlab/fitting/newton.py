"""Lesson 10's Newton step, made safe for columns of any scale."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg
from scipy.special import expit

from logitlab.model import Array

MAX_STEPS = 100
_BLOCK = 4096  # rows at a time, so that the work stays in the processor's cache


@dataclass(frozen=True)
class Scaled:
    """A design matrix in convenient units: theta for the original is `back @` theta for X."""

    X: Array
    back: Array


@dataclass(frozen=True)
class Optimum:
    theta: Array
    se: Array
    steps: int


def scale(X: Array) -> Scaled:
    """Centre and scale each feature, by medians, which one wild value cannot move."""
    sample = X[:: max(1, len(X) // 2000)]
    scaled, back = np.ones(X.shape, order="F"), np.eye(X.shape[1])
    for j in range(1, X.shape[1]):
        centre = np.quantile(sample[:, j], 0.5, method="lower")
        distance = np.abs(sample[:, j] - centre)
        if distance.any():
            spread = np.median(distance[distance > 0])
        else:
            spread = np.abs(X[:, j] - centre).max() or 1.0
        np.subtract(X[:, j], centre, out=scaled[:, j])
        scaled[:, j] /= spread
        back[0, j], back[j, j] = -centre / spread, 1 / spread
    return Scaled(scaled, back)


def triangle(X: Array) -> Array:
    """R with RᵀR = XᵀX. Forming XᵀX is quicker, but loses nearly collinear columns."""
    gram = X.T @ X
    if _weakest(gram) > 1e-7:
        return linalg.cholesky(gram)
    return np.asarray(np.linalg.qr(X, mode="r"))


def first_dependent(R: Array) -> int | None:
    """The first column that those before it reproduce. R[j, j] is what they leave of column j."""
    dependent = np.abs(np.diag(R)) <= 1e-9 * np.linalg.norm(R, axis=0)
    return int(dependent.argmax()) if dependent.any() else None


def optimum(scaled: Scaled, y: Array, lam: float) -> Optimum | None:
    """The theta that minimizes model.cost in the original units, or None if none was found.

    With lam = 0, a step that moves every score z by less than 1 proves that the optimum is
    finite: it yields positive weights under which the two classes have the same mean, so no
    boundary separates them. Convergence is judged by the scores, and separated data never pass.
    """
    X, back = scaled.X, scaled.back
    shrunk = np.sqrt(lam) * back[1:]  # the penalty is half the squared length of shrunk @ theta
    if _weakest(X.T @ X + shrunk.T @ shrunk) < 1e-7:  # nearly collinear: use orthogonal columns
        R = np.asarray(np.linalg.qr(np.vstack([X, shrunk]), mode="r"))
        if first_dependent(R) is not None:
            return None
        turn = linalg.solve_triangular(R, np.eye(len(R)))
        X, back, shrunk = X @ turn, back @ turn, shrunk @ turn
    penalty, sign = shrunk.T @ shrunk, 2 * y - 1

    def loss(theta: Array, z: Array) -> float:
        return np.logaddexp(0, -sign * z).sum() + np.sum((shrunk @ theta) ** 2) / 2

    theta, z, last_move = np.zeros(X.shape[1]), np.zeros(len(y)), np.inf
    for steps in range(1, MAX_STEPS + 1):
        gradient, hessian = derivatives(X, sign, z)
        gradient, hessian = gradient + shrunk.T @ (shrunk @ theta), hessian + penalty
        if _weakest(hessian) < 1e-13:  # flat in some direction, to within rounding
            return None
        factor = linalg.cholesky(hessian)
        step = -linalg.cho_solve((factor, False), gradient)
        change = X @ step
        move = np.max(np.abs(change) / (1 + np.abs(z)))
        if move < 1e-8 or last_move / 2 < move < 1e-5:  # the second: as near as rounding allows
            root = back @ linalg.solve_triangular(factor, np.eye(len(factor)))
            return Optimum(back @ (theta + step), np.hypot.reduce(root, axis=1), steps)
        if np.abs(change).max() > 1:  # a shorter step always lowers the cost; this one may not
            before = loss(theta, z)
            while np.abs(change).max() > 1 and loss(theta + step, z + change) > before:
                step, change = step / 2, change / 2
        theta, z, last_move = theta + step, z + change, move
        if lam == 0 and np.min(sign * z) > 1e-6:  # every row is on its own side
            return None
    return None


def derivatives(X: Array, sign: Array, z: Array) -> tuple[Array, Array]:
    """Xᵀ(h - y) and XᵀSX at the scores z, for labels written as signs."""
    gradient, hessian = np.zeros(X.shape[1]), np.zeros((X.shape[1], X.shape[1]))
    for start in range(0, len(X), _BLOCK):
        rows = slice(start, start + _BLOCK)
        # |h - y| without the subtraction, which gives 0 for a confident right answer.
        miss = expit(-sign[rows] * z[rows])
        gradient -= X[rows].T @ (sign[rows] * miss)
        weighted = X[rows] * np.sqrt(miss * (1 - miss))[:, None]
        hessian += weighted.T @ weighted
    return gradient, hessian


def _weakest(matrix: Array) -> float:
    """The least eigenvalue, in units that make the diagonal 1: near 0 if nearly singular."""
    size = np.sqrt(np.diag(matrix))
    if not (np.isfinite(matrix).all() and size.all()):
        return 0.0
    return float(np.linalg.eigvalsh(matrix / size / size[:, None])[0])
