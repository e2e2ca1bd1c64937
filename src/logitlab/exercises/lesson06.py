"""Exercises of 06, Gradient descent."""

from logitlab.tutor.kinds import Choice, Mistake, Number

EXERCISES = [
    Number(
        "one_step",
        [1, 0.5],
        within=0.01,
        mistakes=[
            Mistake([-1, -0.5], "That step goes uphill. Check the sign of h − y, and of the step."),
            Mistake([2, 1], "That uses the sum over the examples. The gradient is their mean."),
            Mistake([0.5, 0.25], "That is the step for α = 1. Here α = 2."),
            Mistake([-0.5, -0.25], "That is the gradient. Now take the step."),
        ],
        hints=[
            "At θ = 0 both predictions are ½. What are the two residuals?",
            "Multiply each x by its residual, average the two vectors, and multiply by −α.",
        ],
        why="Both labels are 1, so the intercept rises. The first example pulls θ₁ up twice as "
        "hard as the second pulls it down.",
    ),
    Choice(
        "missing_sigmoid",
        right="a",
        wrong={
            "b": "The path has stopped moving, so its own gradient is already zero there.",
            "c": "In a valley of J the true gradient would be zero. This function is not that.",
            "d": "The cost has no highest point, and is far higher elsewhere on the map.",
        },
        hints=[
            "Compare the function with your gradient from lesson 05. What does it use for h?",
            "It treats the score itself as the prediction. Which model does that?",
        ],
        why="Without the sigmoid, this is the gradient of half the mean squared error of a line. "
        "(The left panel still puts that line through the sigmoid.) Descent solved the wrong "
        "problem perfectly, so settling is no proof of a right gradient.",
    ),
    Choice(
        "the_night_before",
        right="d",
        wrong={
            "a": "The label was damage to an O-ring. All seven such flights came home.",
            "b": "Having no data is no evidence of safety, and the data we do have point one way.",
            "c": "That shows the arithmetic is right. It says nothing of the straight-line "
            "assumption, or of how few 23 flights are.",
        },
        hints=["Ask what the label measured, and which temperatures the data cover."],
        why="That much needs no trust in the curve beyond the data. Lesson 10 measures the doubt.",
    ),
]
