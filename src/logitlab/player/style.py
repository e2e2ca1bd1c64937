"""The course's one style. Figures have 72 dots an inch, so every size here is in CSS pixels."""

import re
from typing import Any

from cycler import cycler
from matplotlib import patheffects, style

# Okabe and Ito's colour-blind-safe hues. All but GOLD are darkened until they read as text.
BLUE, ORANGE, GREEN, PURPLE, GOLD = "#0072b2", "#c75000", "#007f5c", "#a8447f", "#e69f00"
INK, GREY, PALE = "#222222", "#6b6b6b", "#d4d4d4"

# Class 0, 1 and 2, told apart by shape as well as colour.
CLASSES: list[dict[str, Any]] = [
    {"color": BLUE, "marker": "o"},
    {"color": ORANGE, "marker": "^"},
    {"color": GREEN, "marker": "s"},
]

DPI = 72
TYPE = 15
HALO = [patheffects.withStroke(linewidth=4, foreground="white")]  # keeps lines off a label

# A decorator, so that neither a learner's matplotlib settings nor ours leak into the other's plots.
styled = style.context(
    [
        "default",
        {
            "font.size": TYPE,
            "text.color": INK,
            "text.hinting": "no_hinting",
            "axes.edgecolor": GREY,
            "axes.labelcolor": INK,
            "axes.linewidth": 1,
            "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PURPLE, GOLD]),
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlelocation": "left",
            "axes.titlepad": 12,
            "axes.titlesize": TYPE,
            "axes.titleweight": "bold",
            "contour.negative_linestyle": "solid",
            "legend.fontsize": TYPE - 1,
            "legend.frameon": False,
            "lines.linewidth": 3,
            "lines.markersize": 10,
            "lines.solid_capstyle": "round",
            "svg.hashsalt": "logitlab",
            "xtick.color": GREY,
            "xtick.labelsize": TYPE - 1,
            "ytick.color": GREY,
            "ytick.labelsize": TYPE - 1,
        },
    ]
)

_ZERO = re.compile(r"-(?<!\w-)(?=0(\.0+)?(?!\.?\d))")
_MINUS = re.compile(r"-(?<![^\W\d]-)(?=\d)")


def typeset(text: str) -> str:
    """Python's hyphen before a number becomes a minus sign, and -0.00 loses its sign."""
    return _MINUS.sub("−", _ZERO.sub("", text))
