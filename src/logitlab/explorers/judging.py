"""Panels that judge predictions h against labels y."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import binomtest
from sklearn.metrics import auc, roc_curve

from logitlab.model import Array
from logitlab.player import GREY, INK, PURPLE, Explorer, Panel

GROUPS = 10
SMALLEST_GROUP = 25  # unless there are too few cases for two groups


def checked(y: ArrayLike, h: ArrayLike) -> tuple[Array, Array]:
    y, h = np.asarray(y, dtype=float), np.asarray(h, dtype=float)
    if y.ndim != 1 or y.shape != h.shape:
        raise ValueError(
            f"y and h need one entry for each case, but their shapes are {y.shape} and {h.shape}."
        )
    if set(y) != {0, 1}:
        raise ValueError("y must hold the labels 0 and 1, both of them and nothing else.")
    if not ((h >= 0) & (h <= 1)).all():
        raise ValueError("h must hold probabilities, from 0 to 1, with none missing.")
    return y, h


def _unit_square(explorer: Explorer, width: int, **settings: Any) -> Panel:
    ends, ticks = (-0.04, 1.04), [0, 0.5, 1]
    panel = explorer.panel(width, xlim=ends, ylim=ends, xticks=ticks, yticks=ticks, **settings)
    panel.axes.plot([0, 1], [0, 1], color=GREY, lw=1, ls=(0, (4, 4)))
    return panel


def roc_panel(explorer: Explorer, y: Array, h: Array, width: int) -> Panel:
    """The ROC curve, with its area and the diagonal that guessing would give."""
    words = {"title": "ROC curve", "xlabel": "false positive rate", "ylabel": "true positive rate"}
    panel = _unit_square(explorer, width, **words)
    false, true, _ = roc_curve(y, h)
    panel.axes.plot(false, true, color=INK, lw=2.5)
    panel.label(1, 0.08, f"AUC {auc(false, true):.3f}", ha="right")
    return panel


def groups(y: Array, h: Array) -> pd.DataFrame:
    """Cases in groups of about one size, by prediction. Equal predictions stay together."""
    count = np.clip(len(y) // SMALLEST_GROUP, 2, GROUPS)
    group = np.quantile(h, np.arange(1, count) / count).searchsorted(h)
    cases = pd.DataFrame({"y": y, "h": h}).groupby(group)
    table = cases.agg(predicted=("h", "mean"), observed=("y", "mean"), cases=("y", "size"))
    table[["low", "high"]] = [
        binomtest(int(labels.sum()), len(labels)).proportion_ci(method="wilson")
        for _, labels in cases["y"]
    ]
    return table


def calibration_panel(
    explorer: Explorer, y: Array, h: Array, width: int = 420, **settings: Any
) -> Panel:
    """Each group's share of positives, with a 95% Wilson interval, against its mean prediction."""
    words = {
        "title": "Calibration, with 95% intervals",
        "xlabel": "mean prediction in the group",
        "ylabel": "share that were positive",
    }
    panel = _unit_square(explorer, width, **words | settings)
    table = groups(y, h)
    panel.axes.vlines(table.predicted, table.low, table.high, color=PURPLE, lw=2, alpha=0.5)
    panel.axes.plot(table.predicted, table.observed, "o", color=PURPLE, mec="white")
    return panel
