"""Exercises of 08, Regularization."""

from logitlab.tutor.kinds import Choice, Mistake, Number

EXERCISES = [
    Number(
        "penalty_slip",
        666,
        within=0.001,
        mistakes=[
            Mistake(2, "That is what was intended. How many times does the sum add λθⱼ?"),
            Mistake(333, "That is how many times too strong it is. What does λ become?"),
            Mistake(
                2 / 333, "The right rule divides λθⱼ by m too. Compare it with the notes' sum."
            ),
        ],
        hints=[
            "The term λθⱼ has no i in it, and yet it stands inside the sum over i.",
            "Take it outside the sum, and compare with the rule that we derived.",
        ],
        why="Inside the sum, the penalty is counted once for each example: m times too strong.",
    ),
    Choice(
        "what_to_report",
        right="c",
        wrong={
            "a": "The weights were chosen to make that loss small, so it flatters the model.",
            "b": "We picked λ because that number was the lowest of thirteen, so it flatters too.",
            "d": "Then the test set has chosen λ, and is no longer a test.",
        },
        hints=["For each number, ask whether anything was chosen in order to make it small."],
        why="It is a noisy figure, since a few confident mistakes move it. But it is a fair one.",
    ),
]
