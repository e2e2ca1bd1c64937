"""Exercises of 04, Cross-entropy."""

import math

from logitlab.symbols import g, w, x
from logitlab.tutor.kinds import Formula, Mistake, Number

EXERCISES = [
    Number(
        "cost_slip",
        -9 / 23 * math.log(2),
        within=0.006,
        mistakes=[
            Mistake(math.log(2), "That is the true cost. Follow the notes' signs as they stand."),
            Mistake(9 / 23 * math.log(2), "The size is right. Remember that log ½ is negative."),
            Mistake(-9 * math.log(2), "That is the total. The formula also divides by m."),
        ],
        hints=[
            "At θ = 0, both log h and log(1 − h) are log ½ for every flight.",
            "The first dot product has 7 such terms, and the second has 16.",
        ],
        why="A mean surprise cannot be negative. The two dot products should be added.",
    ),
    Formula(
        "theta_twice",
        g(w**2 * x),
        mistakes=[
            Mistake(g(w * x), "That is what the notes meant. What does h_w do to its input wx?"),
            Mistake(g(w * g(w * x)), "That is h_w(h_w(x)). The inner part here is only wx."),
        ],
        hints=["h_w multiplies whatever it is given by w, and then applies g."],
        why="The weight is applied twice. h_θ takes features, and g takes scores.",
    ),
]
