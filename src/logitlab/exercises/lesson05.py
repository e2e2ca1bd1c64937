"""Exercises of 05, The gradient."""

from sympy import exp, log

from logitlab.symbols import D, g, h, x_j, y, z
from logitlab.tutor.kinds import Formula, Mistake, Number, Steps

EXERCISES = [
    Steps(
        "residual",
        start=D(log(1 + exp(z)) - y * z, z),
        goal=g(z) - y,
        in_terms_of=[g(z), y],
        mistakes=[
            Mistake(
                1 / (1 + exp(z)) - y,
                "The chain rule also multiplies by the slope of what is inside the logarithm.",
            ),
            Mistake(g(z) - y * z, "The second term has not been differentiated."),
        ],
        hints=[
            "Differentiate the two terms separately. The label is a constant.",
            "The first term gives a fraction that you met in lesson 00.",
        ],
        why="The slope of the loss with respect to the score is the residual itself.",
    ),
    Number(
        "sum_of_predictions",
        7,
        within=0.05,
        mistakes=[
            Mistake(0, "It is the residuals that add up to 0. Each is a prediction minus a label."),
            Mistake(7 / 23, "That is their mean. What is their sum?"),
            Mistake(11.5, "That is their sum at θ = 0, where the slope is not yet zero."),
            Mistake(1, "They are the chances of 23 separate events, so they need not add up to 1."),
        ],
        hints=[
            "With x₀ = 1, the slope is the mean of h − y. Set it to zero.",
            "So the predictions have the same total as the labels.",
        ],
        why="The best fit expects exactly as many failures as there were.",
    ),
    Formula(
        "gradient_slip",
        (y - h) * x_j,
        mistakes=[
            Mistake((h - y) * x_j, "That is the notes' claim. How is ℓ related to the loss?"),
            Mistake(y - h, "That is the slope with respect to z. One link of the chain is left."),
        ],
        hints=["Compare ℓ with the loss at the top of this lesson, term by term."],
        why="The notes gave the slope of −ℓ. We climb ℓ or descend J, and mixing the two sends "
        "the fit the wrong way.",
    ),
]
