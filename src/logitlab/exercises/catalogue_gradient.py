"""The gradient, descent and Newton's step, with the mistakes that people make in them."""

import numpy as np
from scipy.special import expit

from logitlab import model
from logitlab.exercises.catalogue_cost import (
    FIRST_WEIGHT,
    INSIDE_THE_SUM,
    INTERCEPT,
    PENALTY,
    PREDICTIONS,
)
from logitlab.tutor import recipes
from logitlab.tutor.kinds import Code, Slip, slips
from logitlab.tutor.probes import data_set, probes_for
from logitlab.tutor.running import Array

# fmt: off
RESIDUALS: list[Slip] = [
    *PREDICTIONS,
    ("unbracketed denominator", {"g": lambda z: 1 + np.exp(-z)},
     "Your h is 1 + e⁻ᶻ, which is never a probability. Look at the brackets in the sigmoid that "
     "your function uses."),
    ("squared-error gradient", {"weight": lambda h: h * (1 - h)},
     "Each residual carries an extra factor h(1 − h), as in the gradient of the squared error. "
     "With cross-entropy that factor cancels: look again at the chain rule."),
    *(  # `weight` is set so that this is never paired with the last: together they give 0
        ("rounded predictions", {"g": rounded, "weight": lambda h: 1},
         "Your function rounds each prediction to 0 or 1, so an example on the right side of the "
         "boundary stops counting, however unsure the model is. Keep the probability.")
        for rounded in [lambda z: z >= 0, lambda z: z > 0]
    ),
    ("exponent's sign", {"g": lambda z: expit(-z)},
     "Your predictions are 1 − h, as they are when the sigmoid's exponent has the wrong sign. "
     "At θ = 0 that makes no difference, so try it somewhere else."),
]

GRADIENT = slips(
    recipes.gradient,
    *RESIDUALS,
    ("y − h", {"sign": -1},
     "Your gradient points the opposite way: it is the slope of the log-likelihood, and descent "
     "along it would climb the cost. Look at the order of the residual, and for a stray minus."),
    *(
        ("elementwise product", {"product": product},
         "Your function multiplies X and the residuals entry by entry, so nothing is summed over "
         "the examples, or the shapes clash. `*` does that; the gradient needs a matrix product.")
        for product in [
            lambda X, r: X.T * r, lambda X, r: X * r, lambda X, r: r * X, lambda X, r: X * np.c_[r]
        ]
    ),
    ("no transpose", {"product": lambda X, r: X @ r},
     "Your function multiplies X, which is m by n + 1, by the m residuals, and the sizes do not "
     "meet. The sum must run over the examples, down each column of X."),
    ("summed over everything", {"product": lambda X, r: np.sum(X.T @ r)},
     "Your function adds all the slopes into one number. The gradient keeps one for each "
     "parameter, and sums only over the examples."),
    ("no features", {"product": lambda X, r: np.sum(r)},
     "Your function returns only the mean residual, which is the intercept's slope. For each "
     "other parameter, the residuals are weighted by that parameter's feature."),
)

PENALIZED_GRADIENT = slips(
    recipes.gradient,
    *PENALTY,
    ("intercept penalized", {"penalized": recipes.same}, INTERCEPT),
    ("first weight left out", {"penalized": lambda theta: np.r_[0, 0, theta[2:]]}, FIRST_WEIGHT),
    ("penalty inside the sum", {"strength": lambda lam, m: lam}, INSIDE_THE_SUM),
    ("half kept", {"strength": lambda lam, m: lam / (2 * m)},
     "Your penalty's slope is half what it should be. What does differentiating θⱼ² bring down?"),
    ("half forgotten", {"strength": lambda lam, m: 2 * lam / m},
     "Your penalty's slope is twice what it should be. The cost's penalty has a 2 in its "
     "denominator: where has it gone?"),
    ("not differentiated", {"size": np.square},
     "Your gradient adds the squared weights. Those belong to the cost, and the gradient needs "
     "their derivative."),
    ("penalty summed", {"size": np.sum},
     "Your function adds the sum of all the weights to every entry. The slope for θⱼ gets only "
     "the derivative of θⱼ's own square."),
)

DESCENT = slips(
    recipes.descent,
    ("gradient added", {"sign": -1},
     "Your steps go uphill, so the cost rises. The gradient points the way that J grows fastest: "
     "look at the sign of the update, and at the order of the residual."),
    ("gradient computed once",
     {"loop": lambda theta, slope, rate, steps: theta - steps * rate * slope(theta)},
     "Your first step is right, and every later one repeats it. The slope changes as θ moves: "
     "look at what is computed before the loop and what inside it."),
    ("one component at a time", {"loop": recipes.one_by_one},
     "Your function updates one entry of θ and then uses it in the slope for the next. A step "
     "moves every entry at once, along the gradient at the old θ."),
    ("one step too many", {"count": lambda steps: steps + 1},
     "Your function takes one step more than it is asked to. Count the passes of the loop when "
     "`steps` is 0."),
    ("one step too few", {"count": lambda steps: steps - 1},
     "Your function returns θ as it was one step before the end. Count the passes of the loop "
     "when `steps` is 1, and look at which θ is returned."),
    *(
        ("a single step", {"count": count},
         "Your function takes one step however many are asked for. Is the `return` inside the "
         "loop, or does each pass start again from the first θ?")
        for count in [lambda steps: min(steps, 1), lambda steps: 1]
    ),
    *(
        ("θ replaced by the step", {"loop": recipes.forgetful, "sign": sign},
         "Each pass replaces θ by the step. A step is a change to θ, so the old θ must take part.")
        for sign in (1, -1)
    ),
    ("no learning rate", {"rate": lambda alpha: 1},
     "Your steps are the whole gradient, whatever `alpha` is. It should scale each of them."),
    ("start ignored", {"start": np.zeros_like},
     "Your function always starts from zeros. It should start from the `theta` that it is given."),
    *RESIDUALS,
)

NEWTON = slips(
    recipes.newton,
    ("1/m in the gradient only", {"hessian_per": lambda X: 1},
     "Your step is m times too short, as it is when the gradient is a mean over the examples and "
     "the Hessian is a sum. The two must be scaled alike."),
    ("1/m in the Hessian only", {"per": lambda X: 1},
     "Your step is m times too long, as it is when the Hessian is a mean over the examples and "
     "the gradient is a sum. The two must be scaled alike."),
    *(
        ("elementwise division", {"solve": solve},
         "Your function divides by the Hessian entry by entry. Dividing by a matrix means solving "
         "a system of equations, in which every entry of the step depends on all the slopes.")
        for solve in [
            lambda H, slope: slope / H,
            lambda H, slope: (1 / H) @ slope,
            lambda H, slope: slope / np.diag(H),
        ]
    ),
    ("elementwise product", {"solve": lambda H, slope: np.linalg.inv(H) * slope},
     "Your function multiplies the inverse Hessian and the gradient entry by entry, which gives "
     "a matrix. `*` does that; the step needs a matrix product."),
    ("Hessian not inverted", {"solve": np.matmul},
     "Your function multiplies the gradient by the Hessian, so it steps further where the cost "
     "curves more. Newton's step does the opposite."),
    ("no Hessian", {"solve": lambda H, slope: slope},
     "Your function takes a plain gradient step. The Hessian plays no part in it."),
    ("step added", {"move": np.add},
     "Your step has the right length and goes the wrong way, away from the minimum. Look at its "
     "sign, and at the order of the residual."),
    *(
        ("the step alone", {"move": move},
         "Your function returns the step. It should return the θ that the step arrives at.")
        for move in [lambda theta, step: step, lambda theta, step: -step]
    ),
    ("no weights in the Hessian", {"curvature": lambda h, y: 1},
     "Your Hessian is that of least squares, with every example weighted alike. Here each is "
     "weighted by the slope of the sigmoid at its score."),
    ("h for h(1 − h)", {"curvature": lambda h, y: h},
     "Your Hessian weights each example by h. The weight is the slope of the sigmoid, which has "
     "a second factor."),
)
# fmt: on


def _newton_step(theta: Array, X: Array, y: Array) -> Array:
    return theta - np.linalg.solve(model.hessian(theta, X, y), model.gradient(theta, X, y))


_LONG = data_set([1, -1], [[2], [-1], [0], [1]], [1, 0, 1, 0])

EXERCISES = [
    Code(
        "gradient",
        lambda theta, X, y: model.gradient(theta, X, y),
        GRADIENT,
        hints=[
            "Start with the predictions h, and from them the residuals h − y: m numbers.",
            "Entry j is the mean, over the examples, of the residual times feature j.",
            "`X.T @ residuals` gives all of those sums at once. They still need to become means.",
        ],
        why="Each example pulls on each parameter by its residual times its feature, and the "
        "gradient is the mean of those pulls.",
    ),
    Code(
        "regularized_gradient",
        model.gradient,
        [*PENALIZED_GRADIENT, *GRADIENT],
        hints=[
            "Compute the ordinary gradient first, then add the slope of the penalty to it.",
            "The derivative of (λ/2m)θⱼ² is (λ/m)θⱼ, for every j but 0.",
            "Add `lam / m * theta[1:]` to entries `[1:]` of the gradient; leave `theta` alone.",
        ],
        why="The penalty pulls each weight towards zero in proportion to its size, once, however "
        "many examples there are. It leaves the intercept alone.",
    ),
    Code(
        "gradient_descent",
        lambda theta, X, y, alpha, steps: model.gradient_descent(theta, X, y, alpha, steps)[-1],
        DESCENT,
        # Long enough to converge, and then so slow that it does not: no stopping early.
        further=[
            (_LONG["theta"], _LONG["X"], _LONG["y"], alpha, steps)
            for alpha, steps in [(1.0, 150), (0.001, 1100)]
        ],
        hints=[
            "Loop `steps` times. Each pass needs the gradient at the θ that you have reached.",
            "Inside the loop: compute h from the current θ, then the gradient, then the new θ.",
            "The update is `theta = theta - alpha * slope`. Return after the loop, not inside it.",
        ],
        why="Each step looks at the slope where it stands, and moves every parameter a little way "
        "downhill.",
    ),
    Code(
        "newton_step",
        _newton_step,
        NEWTON,
        # Where the Hessian is nearly singular, right methods round too differently to compare.
        cases=[
            args
            for args, excuse in probes_for(["theta", "X", "y"])
            if not excuse and np.linalg.cond(model.hessian(*args)) < 1e3
        ],
        tolerance=1e-8,
        hints=[
            "You need the gradient and the Hessian at θ, both as means over the examples.",
            "The Hessian is XᵀSX/m, where S has h(1 − h) on its diagonal. "
            "`X.T * (h * (1 - h))` is XᵀS.",
            "`np.linalg.solve(H, slope)` is H⁻¹ times the gradient. Subtract it from θ.",
        ],
        why="The step goes to the bottom of the quadratic that matches J's slope and curvature at "
        "θ, so it needs no learning rate.",
    ),
]
