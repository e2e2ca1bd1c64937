"""Exercises of 12, Softmax."""

import numpy as np
from sympy import exp, log

from logitlab.model import Array, sigmoid, softmax
from logitlab.symbols import D, z_1, z_2, z_3
from logitlab.tutor.kinds import Code, Formula, Mistake, Number

_total = exp(z_1) + exp(z_2) + exp(z_3)


def _gradient(Theta: Array, X: Array, Y: Array) -> Array:
    return X.T @ (softmax(X @ Theta) - Y) / len(X)


def _case(examples: int, columns: int, classes: int) -> tuple[Array, Array, Array]:
    random = np.random.default_rng(examples)
    X = np.column_stack([np.ones(examples), random.integers(-2, 3, (examples, columns - 1))])
    Y = np.eye(classes)[random.integers(classes, size=examples)]
    return random.normal(size=(columns, classes)).round(1), X, Y


EXERCISES = [
    Number(
        "large_scores",
        float(np.log(2)),
        within=0.01,
        mistakes=[
            Mistake(0, "A loss of 0 means certainty, but class 2 has the same score as class 1."),
            Mistake(0.5, "That is the probability of class 1. The loss is its surprise."),
            Mistake(float(np.log(3)), "That is for three equal scores. The third is far behind."),
            Mistake(-float(np.log(2)), "That is the log of the probability. A loss is positive."),
        ],
        hints=["Subtract 1000 from all three scores. What are the probabilities, nearly enough?"],
        why="Two classes share the probability, so the loss is log 2. Computed as written, e¹⁰⁰⁰ "
        "would overflow; `scipy.special.logsumexp` makes the shift for you.",
    ),
    Formula(
        "wrong_class_slope",
        exp(z_2) / _total,
        question=D(log(_total) - z_1, z_2),
        mistakes=[
            Mistake(1 / _total, "The chain rule also multiplies by the slope of the inside."),
            Mistake(exp(z_2) / _total - 1, "The term −z₁ does not change when z₂ does."),
        ],
        hints=["Use the last line of the derivation. Only one of its exponentials holds z₂."],
        why="It is h₂: the prediction for class 2, minus its label, which is 0.",
    ),
    Code(
        "softmax_gradient",
        _gradient,
        cases=[
            (np.zeros((2, 3)), np.array([[1.0, 2]]), np.array([[1.0, 0, 0]])),
            *(_case(*sizes) for sizes in [(2, 2, 3), (5, 2, 3), (3, 3, 3), (9, 4, 2)]),
        ],
        mistakes=[
            Mistake(
                lambda Theta, X, Y: _gradient(Theta, X, Y) * len(X),
                "This is a sum over the examples. The cost is a mean, and so is its gradient.",
            ),
            Mistake(
                lambda Theta, X, Y: _gradient(Theta, X, Y) * len(X) / Y.size,
                "This divides by the number of entries in Y. The examples are its rows.",
            ),
            Mistake(
                lambda Theta, X, Y: X.T @ (sigmoid(X @ Theta) - Y) / len(X),
                "This gives each class its own sigmoid, so the predictions do not add up to 1.",
            ),
            Mistake(
                lambda Theta, X, Y: -_gradient(Theta, X, Y),
                "This points downhill. The residual is the prediction minus the label.",
            ),
        ],
        hints=["Start from your gradient of lesson 05.", "Only the function that gives H changes."],
        why="It is the line from lesson 05, with a column for each class.",
    ),
]
