"""Time and memory of `fit` beside statsmodels' Logit, on 20 columns: python benchmarks/fit.py"""

import time
import tracemalloc
from collections.abc import Callable

import numpy as np
import pandas as pd
import statsmodels.api as sm

from logitlab import fit, model

COLUMNS = 20
REPEATS = 3


def simulate(rows: int) -> pd.DataFrame:
    """Correlated columns with scales from 0.01 to 100, and labels drawn from the model."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, COLUMNS)) + 0.5 * rng.normal(size=(rows, 1))
    h = model.sigmoid(x @ np.linspace(-0.6, 0.6, COLUMNS) - 0.5)
    table = pd.DataFrame((x + 3) * np.logspace(-2, 2, COLUMNS)).add_prefix("x")
    return table.assign(y=(rng.random(rows) < h).astype(int))


def measure(run: Callable[[], np.ndarray]) -> tuple[float, float, np.ndarray]:
    """The best time in seconds, the peak of new memory in MB, and the result."""
    seconds = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        run()
        seconds.append(time.perf_counter() - start)
    tracemalloc.start()
    result = run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak / 1e6, result


def compare(rows: int) -> str:
    table = simulate(rows)
    # statsmodels is handed its design matrix ready made; fit starts from the table.
    X, y = sm.add_constant(table.drop(columns="y").to_numpy()), table["y"].to_numpy()

    def baseline() -> np.ndarray:
        result = sm.Logit(y, X).fit(disp=False)
        return np.column_stack([result.params, result.bse])

    seconds, memory, ours = measure(lambda: fit(table, "y").summary[["coef", "se"]].to_numpy())
    their_seconds, their_memory, theirs = measure(baseline)
    return (
        f"| {rows:,} | {seconds:.2f} | {their_seconds:.2f} | {seconds / their_seconds:.2f} "
        f"| {memory:.0f} | {their_memory:.0f} | {np.abs(ours / theirs - 1).max():.0e} |"
    )


if __name__ == "__main__":
    print(
        "| Rows | fit (s) | statsmodels (s) | Ratio | fit (MB) | statsmodels (MB) "
        "| Largest relative difference |\n|---:|---:|---:|---:|---:|---:|---:|"
    )
    for rows in (100_000, 300_000, 1_000_000):
        print(compare(rows), flush=True)
