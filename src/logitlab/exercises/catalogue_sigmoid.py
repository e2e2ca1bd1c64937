"""The sigmoid and softmax, with the mistakes that people make in them."""

import math

import numpy as np
from scipy.special import expit

from logitlab import model
from logitlab.tutor import recipes
from logitlab.tutor.kinds import Code, Mistake, slips
from logitlab.tutor.probes import EXTREME_SCORES
from logitlab.tutor.running import Array

# fmt: off
SIGMOID = [
    *slips(
        recipes.sigmoid,
        ("unbracketed denominator", {"fraction": lambda power: 1 / 1 + power},
         "Your function gives 2 at z = 0, and no probability passes 1. Python divides before it "
         "adds, so `1 / 1 + a` is 1 + a. Look at how much of the line is in the denominator."),
        ("exponent's sign", {"sign": 1},
         "Your curve is the mirror image of g: it falls as z grows, so a high score would mean a "
         "low probability. Look at the sign in the exponent, and at what is in the numerator."),
        ("one number only", {"exp": math.exp},
         "Your function fails on an array, because something in it takes one number only, as "
         "`math.exp` does. NumPy's own functions work on every entry."),
        ("minus in the denominator", {"fraction": lambda power: 1 / (1 - power)},
         "Your function divides by zero at z = 0, and is negative on one side. Look at the sign "
         "between the terms of the denominator."),
        ("no division", {"fraction": lambda power: 1 / power},
         "Your function gives the odds, which grow without limit, and not a probability. The "
         "denominator has lost a term."),
    ),
    Mistake(
        lambda z: np.exp(z) / np.exp(1 + z),
        "Your function returns 1/e = 0.368 for every z. That is eᶻ divided by e¹⁺ᶻ, in which z "
        "cancels. Look at what is inside the brackets of `exp`.",
        "1 inside the exponential",
    ),
    Mistake(
        lambda z: expit(z) * expit(-z),
        "Your function is a bump with its top at z = 0: it is the slope of the sigmoid, not the "
        "sigmoid itself.",
        "the slope",
    ),
]

SOFTMAX = slips(
    recipes.softmax,
    *(
        ("whole matrix", {"total": np.sum, "exp": exp},
         "Your function divides by the sum of the whole matrix, so the examples share one unit of "
         "probability and the rows do not sum to 1. Look at the axis of the sum.")
        for exp in [np.exp, lambda Z: np.exp(Z - Z.max(axis=1, keepdims=True))]
    ),
    ("down the columns", {"total": lambda powers: powers.sum(axis=0)},
     "Your columns sum to 1, and it is the rows that should: a row is one example, and its "
     "classes share the probability. Look at the axis of the sum."),
    ("row sums as a row", {"total": lambda powers: powers.sum(axis=1)},
     "Your row sums have shape (m,), which NumPy lines up with the columns, so each entry is "
     "divided by another row's sum or the shapes clash. The sums must stand as a column."),
    ("no exponential", {"exp": recipes.same},
     "Your function divides the scores themselves by their sum. Scores can be negative or zero, "
     "so they must be made positive first."),
    ("sigmoid of each score", {"exp": expit},
     "Your function passes each score through the sigmoid before it divides. That flattens large "
     "scores, and softmax should depend only on the differences between them."),
    ("not divided", {"total": lambda powers: 1},
     "Your function makes the scores positive and stops there, so its rows do not sum to 1."),
)
# fmt: on


def _lone(*scores: float) -> list[tuple[Array]]:
    return [(np.array([z], float),) for z in scores]


EXERCISES = [
    Code(
        "sigmoid",
        model.sigmoid,
        SIGMOID,
        further=_lone(18, -18, 25, -25),
        hints=[
            "`np.exp` raises e to a power, for one number or for every entry of an array.",
            "Python divides before it adds, so the whole denominator needs brackets.",
            "The denominator is `1 + np.exp(-z)`.",
        ],
        why="Whatever the score, the denominator is more than 1, so g lies between 0 and 1.",
    ),
    Code(
        "stable_sigmoid",
        model.sigmoid,
        [
            *SIGMOID,
            Mistake(
                lambda z: np.exp(z) / (1 + np.exp(z)),
                "For large positive z your exponential overflows to inf, and inf/inf is NaN. "
                "That form of g is safe on one side of zero only.",
                "overflow to NaN",
            ),
        ],
        further=[*_lone(18, -18, 25, -25, *EXTREME_SCORES), (np.array([-800.0, 0, 2, 800]),)],
        may_overflow=False,
        hints=[
            "1/(1 + e⁻ᶻ) is safe when z ≥ 0, and eᶻ/(eᶻ + 1) is safe when z < 0.",
            "`np.where` computes both of its branches for every entry, so each must be safe "
            "everywhere. On its own side, each form needs only e to the power −|z|.",
            "Compute `small = np.exp(-np.abs(z))` once, write both forms with it, and choose "
            "between them by the sign of z.",
        ],
        why="A sigmoid that rounds to 0 or 1 does no harm, until its logarithm is taken.",
    ),
    Code(
        "softmax",
        model.softmax,
        [
            *SOFTMAX,
            Mistake(
                expit,
                "Your function takes the sigmoid of each score by itself. The classes must share "
                "one unit of probability, so each entry depends on the whole of its row.",
                "separate sigmoids",
            ),
        ],
        hints=[
            "Take the exponential of every score, then divide each row by its own sum.",
            "A row is an example, so the sum runs along `axis=1`.",
            "`keepdims=True` leaves the sums as a column, of shape (m, 1), which NumPy spreads "
            "across each row. Subtract each row's largest score in the same way, first.",
        ],
        why="Each row is positive and sums to 1. This check uses moderate scores: for those in "
        "the hundreds, you must also subtract each row's largest first.",
    ),
]
