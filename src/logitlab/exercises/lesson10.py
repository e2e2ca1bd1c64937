"""Exercises of 10, Newton's method and uncertainty."""

import numpy as np

from logitlab.model import Array, hessian
from logitlab.symbols import m, p
from logitlab.tutor.kinds import Choice, Code, Formula, Mistake


def _variances(theta: Array, X: Array, y: Array) -> Array:
    return np.linalg.inv(len(y) * hessian(theta, X, y)).diagonal().astype(float)


EXERCISES = [
    Formula(
        "coin_variance",
        p * (1 - p) / m,
        mistakes=[
            Mistake(m / (p * (1 - p)), "That is the sharpness. Now take its reciprocal."),
            Mistake(p * (1 - p), "More flights should mean less doubt. Where did m go?"),
        ],
        hints=[
            "With k = mp, the two fractions become m/p and m/(1 − p).",
            "Add them over a common denominator, and turn the result upside down.",
        ],
        why="Four times as many flights give a quarter of the variance, and so half the spread.",
    ),
    Code(
        "standard_errors",
        lambda theta, X, y: np.sqrt(_variances(theta, X, y)),
        tolerance=1e-7,
        mistakes=[
            Mistake(_variances, "These are the variances. A standard error has the units of θ."),
            Mistake(
                lambda theta, X, y: np.sqrt(len(y) * _variances(theta, X, y)),
                "These would not shrink with more data. The Hessian is a mean, and the "
                "likelihood has the whole sum.",
            ),
            Mistake(
                lambda theta, X, y: 1 / np.sqrt(len(y) * hessian(theta, X, y).diagonal()),
                "This inverts entry by entry, as if the other parameters were known exactly. "
                "Invert the whole matrix before you take its diagonal.",
            ),
        ],
        hints=[
            "Start from `model.hessian(theta, X, y)`.",
            "Multiply by m, invert, take the diagonal, and take the square root, in that order.",
        ],
        why="A flat direction in the cost is a direction in which the data say little.",
    ),
    Choice(
        "which_doubt",
        right="b",
        wrong={
            "a": "Every curve in the fan has straight log-odds, so none can question that.",
            "c": "The likelihood multiplies the flights, and the bootstrap draws them one at a "
            "time. Both take independence for granted.",
            "d": "A method cannot measure doubt about its own assumptions. Which are assumed?",
        },
        hints=["What differs from one curve in the fan to the next, and what never does?"],
        why="An interval measures the luck of the sample, given the model. Real doubt is larger.",
    ),
]
