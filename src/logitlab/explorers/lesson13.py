"""13 · Your own data: the forest plot, and the form that chooses what to fit."""

import os
from collections.abc import Hashable
from html import escape
from io import BytesIO
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from logitlab.explorers.ticks import shortened
from logitlab.fitting import Fit, FitError, fit
from logitlab.fitting.columns import is_usable
from logitlab.fitting.design import find_column
from logitlab.fitting.outcome import MAX_CLASSES, classes
from logitlab.player import BLUE, GREY, ORANGE, PALE, Explorer, cells, styled
from logitlab.tables import Source, TableError, read_table
from logitlab.tables.cells import key

MAX_TERMS_DRAWN = 40
_OUTCOME_NAMES = {"outcome", "target", "label", "class", "response", "result", "survived", "y"}


def comparisons(result: Fit) -> pd.DataFrame:
    """The change in log-odds, with its interval, for a typical step in each term.

    The step is one standard deviation, or for a term with two values, from one to the other.
    """
    X = result.X.iloc[:, 1:]
    two_valued = (X.eq(X.min()) | X.eq(X.max())).all()
    step = X.std(ddof=0).where(~two_valued, X.max() - X.min()).to_numpy()
    return result.summary[["coef", "low", "high"]].iloc[1:].mul(step, axis=0).assign(step=step)


@styled
def forest(result: Fit) -> Explorer:
    """Each term's odds ratio and 95% interval, on a logarithmic axis."""
    rows = comparisons(result)
    if rows.empty:
        raise FitError("A forest plot needs at least one feature.")
    more = f", the first {MAX_TERMS_DRAWN} terms" if len(rows) > MAX_TERMS_DRAWN else ""
    rows = rows.iloc[:MAX_TERMS_DRAWN]
    labels = [_term(result, str(term), step) for term, step in rows["step"].items()]
    coef, low, high = rows[["coef", "low", "high"]].to_numpy().T / np.log(10)
    figures = [
        f"{_ratio(c)} ({_ratio(a)} to {_ratio(b)})" for c, a, b in zip(coef, low, high, strict=True)
    ]
    explorer = Explorer(
        f"A forest plot of odds ratios for {result.target} = {result.positive}, with 95% "
        f"intervals. {'; '.join(map(': '.join, zip(labels, figures, strict=True)))}."
    )
    ends = min(low.min(), -0.1), max(high.max(), 0.1)
    margin = 0.04 * (ends[1] - ends[0])
    panel = explorer.panel(
        840,
        max(170, 100 + 30 * len(rows)),
        left=290,
        xlim=(ends[0] - margin, ends[1] + margin),
        ylim=(len(rows) - 0.4, -0.6),
        xlabel=f"odds ratio, with its 95% {'posterior ' if result.lam else ''}interval (log scale)",
    )
    axes, places = panel.axes, np.arange(len(rows))
    axes.set_position(axes.get_position().shrunk(0.62, 1))  # room for the figures on the right
    title = f"Odds of {shortened(result.target, 26)} = {shortened(result.positive, 18)}{more}"
    axes.set_title(title, parse_math=False)
    axes.set_yticks(places, labels, parse_math=False, color="black")
    ticks = _ticks(*ends)
    axes.set_xticks(ticks, [f"{10**t:.3g}" if abs(t) <= 2 else _ratio(t) for t in ticks])
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="y", color=PALE, lw=0.5)
    axes.axvline(0, color=GREY, lw=1.5, ls="--")
    for place, figure in enumerate(figures):
        sure = low[place] > 0 or high[place] < 0
        color = GREY if not sure else ORANGE if coef[place] > 0 else BLUE
        axes.plot([low[place], high[place]], [place, place], color=color, lw=2.5)
        axes.plot(coef[place], place, "o", color=color, mfc=color if sure else "white", mew=2)
        axes.text(1.04, place, figure, transform=axes.get_yaxis_transform(), va="center", size=14)
    return explorer


def _term(result: Fit, term: str, step: float) -> str:
    if term in result.features:
        return f"{shortened(term, 22)}, +{float(f'{step:.3g}'):,g}"
    name = max((name for name in result.baselines if term.startswith(f"{name} = ")), key=len)
    level = term.removeprefix(f"{name} = ")
    return shortened(
        f"{name}: {shortened(level, 14)} v. {shortened(result.baselines[name], 10)}", 34
    )


def _ratio(power: float) -> str:
    """10 to this power, which may be more than a float can hold."""
    if -1 <= power < 1:
        return f"{10**power:.2f}"
    if -3 <= power < 6:
        return np.format_float_positional(10.0**power, 3, fractional=False, trim="-")
    return f"{10 ** (power % 1):.2g}e{np.floor(power):.0f}"


def _ticks(low: float, high: float) -> list[float]:
    """Round ratios between two powers of ten, as powers of ten."""
    if high - low > 2.5:
        ticks = np.array(MaxNLocator(5, integer=True).tick_values(low, high))
    elif high - low > 0.8:
        ticks = np.log10(np.outer(10.0 ** np.arange(-3, 3), [1, 3]).ravel())
    else:
        ticks = np.log10([0.2, 0.3, 0.5, 0.8, 1, 1.25, 2, 3, 5])
    return [tick for tick in ticks if low <= tick <= high]


class OwnData:
    """A form: a file, its outcome, the positive class, the features and the penalty.

    `table`, `target`, `features`, `positive` and `lam` follow it, ready to be passed to `fit`.
    """

    def __init__(self, table: pd.DataFrame, target: Hashable | None = None) -> None:
        self.upload = widgets.FileUpload(
            accept=".csv,.tsv,.txt,.xlsx",
            description="Upload a file of up to 10 MB",
            layout={"width": "300px"},
        )
        self.outcomes = widgets.Dropdown(description="outcome")
        self.classes = widgets.Dropdown(description="positive")
        self.penalties = widgets.Dropdown(description="penalty λ", options=[0, 0.1, 1, 10, 100])
        self.columns = widgets.SelectMultiple(description="features", rows=7)
        self.report = widgets.HTML()
        choices = widgets.VBox([self.upload, self.outcomes, self.classes, self.penalties])
        form = widgets.HBox([choices, self.columns], layout={"flex_flow": "row wrap"})
        self.box = widgets.VBox([form, self.report])
        self._unread: TableError | None = None
        self._arranging = False
        self._load(table, None if target is None else find_column(table, target))
        self.upload.observe(self._uploaded, "value")
        for control in (self.outcomes, self.classes, self.penalties, self.columns):
            control.observe(self._changed, "value")

    @property
    def table(self) -> pd.DataFrame:
        if self._unread:  # or the cells below would carry on with the file before
            raise self._unread
        return self._table

    @property
    def target(self) -> Hashable:
        if self.outcomes.value is None:
            raise FitError(
                "No column has two values, or a few, so none can be the outcome. Make one, such "
                'as table["high"] = table["score"] > 50, and pass that table to own_data.'
            )
        return self.outcomes.value

    @property
    def features(self) -> list[Hashable] | None:
        """None while the choice is fit's own, so that fit says what it left out."""
        chosen = list(self.columns.value)
        return None if chosen == self._usable else chosen

    @property
    def positive(self) -> str | None:
        return self.classes.value

    @property
    def lam(self) -> float:
        return self.penalties.value

    def close(self) -> None:
        """Lets the kernel forget the form's widgets."""
        parts = [self.box]
        for part in parts:
            parts += getattr(part, "children", [])
            parts += [getattr(part, name) for name in ("layout", "style") if hasattr(part, name)]
            part.close()

    def _uploaded(self, _: object) -> None:
        for file in self.upload.value:
            self.upload.description = shortened(file["name"], 30)
            try:
                table = read_table(BytesIO(file["content"]))
            except TableError as error:
                self._unread, table = error, pd.DataFrame()
            else:
                self._unread = None
            self._load(table, None)

    def _load(self, table: pd.DataFrame, target: Hashable | None) -> None:
        self._table, self._arranging = table, True
        for label in table.columns:
            find_column(table, label)  # refuses a name that is used twice
        few = [
            c
            for c in table.columns
            if table[c].head(1000).astype(str).nunique() < 50 or c == target
        ]
        counts = {label: len(classes(table[label]).names) for label in few}
        offered = [c for c, count in counts.items() if 2 <= count <= MAX_CLASSES or c == target]
        # The outcome usually has two values, and a telling name or the first or last place.
        guesses = sorted(
            offered,
            key=lambda c: (counts[c] == 2, key(c) in _OUTCOME_NAMES, c == table.columns[0]),
        )
        self.outcomes.options = [(str(label), label) for label in offered]
        self.outcomes.value = target if target is not None else guesses[-1] if guesses else None
        self.penalties.value = 0
        self._arrange()

    def _arrange(self) -> None:
        """Offer the classes and the features that go with the chosen outcome."""
        self._arranging = True
        table, target = self._table, self.outcomes.value
        names = [] if target is None else classes(table[target]).names[:MAX_CLASSES]
        self.classes.options = names
        self.classes.value = names[1] if len(names) == 2 else None
        others = [label for label in table.columns if label != target]
        self._usable = [label for label in others if is_usable(str(label), table[label])]
        self.columns.options = [(str(label), label) for label in others]
        self.columns.value = self._usable
        self._arranging = False
        self._refit()

    def _changed(self, change: Any) -> None:
        if not self._arranging:
            update = self._arrange if change.owner is self.outcomes else self._refit
            update()

    def _refit(self) -> None:
        try:
            result = fit(self.table, self.target, self.features, self.positive, self.lam)
            self._bundle, self._metadata = forest(result)._repr_mimebundle_()
            lines = [*result.heading, *result.notes]
        except TableError as error:
            self._bundle, self._metadata, lines = {}, {}, [str(error)]
        self._words = " ".join(lines)
        words = "<br>".join(map(escape, lines))
        self.report.value = (
            f"{self._bundle.get('text/html', '')}"
            f'<p role="status" style="line-height: 1.5; max-width: 840px">{words}</p>'
        )

    def __repr__(self) -> str:
        return self._words

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle = self._bundle | {"text/plain": self._words}
        if not os.environ.get("LOGITLAB_NO_KERNEL"):
            view = {"version_major": 2, "version_minor": 0, "model_id": self.box.model_id}
            bundle["application/vnd.jupyter.widget-view+json"] = view
        elif "text/html" in bundle:
            bundle["text/html"] += "<p><em>To choose a file, run the notebook.</em></p>"
        return bundle, self._metadata


def own_data(source: Source | pd.DataFrame, target: Hashable | None = None) -> OwnData:
    """A form that fits a file or a table as the reader chooses, and draws the forest plot."""
    form = OwnData(source if isinstance(source, pd.DataFrame) else read_table(source), target)
    cells.remember(form, form)  # type: ignore[arg-type]  # it calls only close()
    return form
