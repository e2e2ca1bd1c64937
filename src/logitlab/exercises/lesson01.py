"""Exercises of 01, The sigmoid."""

import numpy as np
from sympy import exp

from logitlab.symbols import g, z
from logitlab.tutor.kinds import Choice, Code, Mistake, Number, Steps

EXERCISES = [
    Code(
        "log_odds",
        lambda p: np.log(p / (1 - p)),
        mistakes=[
            Mistake(lambda p: p / (1 - p), "These are the odds. The logarithm is still to take."),
            Mistake(
                lambda p: np.log((1 - p) / p),
                "The fraction is upside down: a likely event should have positive log-odds.",
            ),
            Mistake(
                lambda p: np.log(p) / np.log(1 - p),
                "This divides two logarithms, which is not the logarithm of a quotient.",
            ),
            Mistake(
                lambda p: np.log(p) / (1 - p),
                "Only p is inside the logarithm. Check where its bracket closes.",
            ),
            Mistake(
                lambda p: np.log10(p / (1 - p)),
                "This logarithm has base 10. The course uses the natural one throughout.",
            ),
        ],
        hints=["Start from the odds of lesson 00.", "Put the whole fraction inside `np.log`."],
        why="Even chances have log-odds 0, and swapping p for 1 − p changes only the sign.",
    ),
    Steps(
        "odds_of_sigmoid",
        start=g(z) / (1 - g(z)),
        goal=exp(z),
        hints=[
            "The derivation just above gives another way to write 1 − g(z).",
            "Write the top and the bottom as fractions over 1 + e⁻ᶻ. What cancels?",
        ],
        why="The sigmoid and the log-odds undo each other.",
    ),
    Number(
        "ten_degrees_colder",
        float(np.exp(2.32)),
        within=0.25,
        mistakes=[
            Mistake(float(np.exp(-2.32)), "That is for a warmer day. Colder means x falls by 10."),
            Mistake(2.32, "That is what is added to the log-odds. What does it do to the odds?"),
            Mistake(
                float(10 * np.exp(0.232)),
                "Ten degrees apply the factor ten times over, which is a power and not a multiple.",
            ),
            Mistake(float(np.exp(0.232)), "That is the factor for one degree. We need ten."),
        ],
        hints=[
            "First find the change in the score z = wx + b when x falls by 10.",
            "Adding to the log-odds multiplies the odds, by e to the power of what was added.",
        ],
        why="Every 10 °F of cold multiplies the odds by about 10. The launch was 22 °F colder "
        "than any flight before it.",
    ),
    Choice(
        "doubled_theta",
        right="a",
        wrong={
            "b": "The boundary is where the score is 0, and twice 0 is still 0.",
            "c": "Every score is doubled. Does that make the model more sure, or less?",
            "d": "No yes-or-no answer changes. But is g(2z) the same probability as g(z)?",
        },
        hints=[
            "Doubling θ doubles every score. What happens to a score of 0?",
            "The line h = 0.9 is where the score is about 2.2. Which points have that score now?",
        ],
        why="The direction of θ sets the boundary, and its length sets how sure the model is.",
    ),
]
