"""Round numbers for logarithmic axes and sliders."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axis import Axis

from logitlab.model import Array


def plain_ticks(axis: Axis, values: Sequence[float]) -> None:
    """Ticks written as 1,000 or 0.01, which read faster than powers of ten."""
    axis.set_ticks(values, [f"{value:,.10g}" for value in values])
    axis.set_ticks([], minor=True)


def two_digits(values: Array) -> Array:
    """Each value to two significant digits."""
    return np.array([float(f"{value:.2g}") for value in values])
