"""Locates a mistake that is on no list, from what a person would notice in the results.

Each sentence reports something that held in every test. A guess at the cause is put as a
question or as a place to look.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from logitlab.tutor import errors
from logitlab.tutor.regions import region
from logitlab.tutor.relations import Pair, relation
from logitlab.tutor.running import Array, close, run
from logitlab.tutor.trials import Finding, Trial

Trials = Sequence[Trial]


def exactly(trials: Trials) -> Finding | None:
    """A rule that gives every one of the learner's values, if there is one."""
    return _constant(trials) or _shape(trials) or _rule(trials, "Your result")


def roughly(trials: Trials) -> Finding:
    """Where the function is wrong, and whatever can be said of it there."""
    for name, value, words in [
        ("lam", 0, "It is wrong even with λ = 0, so start with the part that is not the penalty."),
        ("steps", 1, "A single step is wrong already."),
    ]:
        simple = [trial for trial in trials if np.array_equal(trial.values.get(name, []), value)]
        if len(simple) < len(trials) and not all(trial.right for trial in simple):
            rest = _rule(simple, "There your result") or roughly(simple)
            trial = rest.trial or _first_failure(simple)
            return Finding(f"{words} {rest.words}", rest.label or f"{name} = {value}", trial)
    where = region(trials)
    if where is None:
        return _symptom(trials) or Finding("", None)
    others = [trial for trial in trials if not where.holds(trial)]
    how = _rule(others, "Elsewhere your result") or _symptom(others) or Finding("")
    words = f"Your function is right in every test where {where.words}. {where.advice}".strip()
    label = f"right only where {where.words}" if not where.label else where.label
    return Finding(f"{words} {how.words}".strip(), label, how.trial)


def _first_failure(trials: Trials) -> Trial:
    return next(trial for trial in trials if not trial.right)


def _symptom(trials: Trials) -> Finding | None:
    checks = (_not_finite, _levels_off, _ignored, _nearly, _entries, _property, _direction)
    return next(filter(None, (check(trials) for check in checks)), None)


def _constant(trials: Trials) -> Finding | None:
    if any(not trial.outcome.finite for trial in trials):
        return None
    got = np.concatenate([np.ravel(trial.outcome.value) for trial in trials])  # type: ignore[arg-type]
    varies = len({trial.expected.tobytes() for trial in trials}) > 1
    if varies and got.size and close(got, got[0], 1e-9).all():
        return Finding(f"Your function returns {got[0] + 0:.4g} whatever it is given.", "constant")
    return None


_RESHAPES: dict[str, Callable[[Array, Array], tuple[Any, Any]]] = {
    "The numbers are right, but not their arrangement: NumPy would broadcast them wrongly. Look "
    "for a `reshape`, a `keepdims` or spare brackets.": lambda a, b: (a.ravel(), b.ravel()),
    "It is the transpose of the right one.": lambda a, b: (a.T, b),
    "The mean of your entries is right: they are still to be combined.": lambda a, b: (a.mean(), b),
    "The sum of your entries is right: they are still to be added.": lambda a, b: (a.sum(), b),
    "Yours is the sum of the right entries. Which axis is summed?": lambda a, b: (a, b.sum()),
    "Yours is the mean of the right entries. Which axis is averaged?": lambda a, b: (a, b.mean()),
    "Summed along one axis, yours would be right.": lambda a, b: (a.sum(0), b),
    "Summed along its rows, yours would be right.": lambda a, b: (a.sum(-1), b),
    "Averaged along one axis, yours would be right.": lambda a, b: (a.mean(0), b),
    "Averaged along its rows, yours would be right.": lambda a, b: (a.mean(-1), b),
    "The first entry is missing, and the rest are right.": lambda a, b: (a, b[1:]),
    "The last entry is missing, and the rest are right.": lambda a, b: (a, b[:-1]),
    "Yours is only the first entry. Is the `return` inside a loop?": lambda a, b: (a, b[0]),
    "Yours is only the last entry. Does a loop overwrite its result?": lambda a, b: (a, b[-1]),
    "The first part of yours is right: return that alone.": lambda a, b: (a[0], b),
    "The last part of yours is right: return that alone.": lambda a, b: (a[-1], b),
}


def _shape(trials: Trials) -> Finding | None:
    odd = [(t, t.outcome.value) for t in trials if t.outcome.value is not None and not t.in_shape]
    if not odd:
        return None

    def fits(view: Callable[[Array, Array], tuple[Any, Any]]) -> bool:
        try:
            views = [view(got, trial.expected) for trial, got in odd]
        except (IndexError, ValueError):  # a lone number has no entries and no axes
            return False
        return all(
            np.shape(np.squeeze(a)) == np.shape(np.squeeze(b))
            and close(np.squeeze(a), np.squeeze(b), 1e-6).all()
            for a, b in views
        )

    trial = telling([trial for trial, _ in odd])
    got = dict(odd)[trial]
    remark = next((words for words, view in _RESHAPES.items() if fits(view)), "")
    if not remark and all(got.shape == (t.sizes.get("rows"),) * 2 for t, got in odd):
        remark = "That is m by m, which a column and a row make when NumPy broadcasts them."
    elif not remark and all(got.shape[:1] == (t.sizes.get("rows"),) for t, got in odd):
        remark = "That is one for each example." if trial.expected.shape[:1] != got.shape[:1] else ""
    words = f"Your result is {_form(got)}, and it should be {_form(trial.expected)}. {remark}"
    return Finding(words.strip(), "shape", trial)


def telling(trials: Trials) -> Trial:
    """The first trial whose shapes cannot be mistaken for each other."""
    distinct = (t for t in trials if 1 < t.sizes.get("rows", 0) != t.sizes.get("columns"))
    return next(distinct, trials[0])


def _form(array: Array) -> str:
    return "one number" if array.ndim == 0 else f"an array of shape {array.shape}"


def _rule(trials: Trials, subject: str) -> Finding | None:
    """An exact relation: of the whole result, of the penalty or the step, or of some entries."""
    for what, pairs in _views(trials, subject):
        if found := relation(pairs):
            return Finding(f"{what} {found.words}", found.label)
        if (part := _wrong_part(trials)) is not None:
            words, pick = part
            found = relation([(t, got[pick(t)], right[pick(t)]) for t, got, right in pairs])
            if found:
                what = what.removeprefix("Elsewhere ").removeprefix("There ")
                words = f"{words} There, {what[0].lower()}{what[1:]} {found.words}"
                return Finding(words, f"some entries: {found.label}")
    return None


def _views(trials: Trials, subject: str) -> Iterator[tuple[str, list[Pair]]]:
    yield subject, [(trial, trial.got, trial.expected) for trial in trials]
    if "lam" in trials[0].args:
        reference = trials[0].exercise.reference
        plain = [run(reference, list((t.args | {"lam": 0}).values())).value for t in trials]
        if all(value is not None for value in plain):
            pairs = zip(trials, plain, strict=True)
            yield "What your penalty adds", [(t, t.got - v, t.expected - v) for t, v in pairs]
    if all(np.shape(t.args.get("theta")) == t.expected.shape != () for t in trials):
        starts = [(t, t.values["theta"]) for t in trials]
        # Only for exercises that move theta; a gradient merely has its shape.
        if {"step", "descent", "update"} & set(trials[0].exercise.name.split("_")):
            yield "Your change to θ", [(t, t.got - v, t.expected - v) for t, v in starts]


def _wrong_part(trials: Trials) -> tuple[str, Callable[[Trial], Any]] | None:
    """The entries outside which the result is always right, as words and as an index."""
    if not all(t.in_shape and t.expected.ndim == trials[0].expected.ndim > 0 for t in trials):
        return None
    like_theta = all(np.shape(t.args.get("theta")) == t.expected.shape for t in trials)
    first = "entry 0, the intercept's," if like_theta else "entry 0"
    parts: list[tuple[str, Callable[[Trial], Any]]] = [
        (f"Only {first} is wrong.", lambda t: np.s_[:1]),
        ("Only entry 1 is wrong.", lambda t: np.s_[1:2]),
        ("Only the last entry is wrong.", lambda t: np.s_[-1:]),
        ("Only entry 2 is wrong.", lambda t: np.s_[2:3]),
        ("Entries 0 and 1 are right, and later ones are wrong.", lambda t: np.s_[2:]),
        (f"E{first[1:]} is always right, and the others are not.", lambda t: np.s_[1:]),
        ("The last entry is always right, and the others are not.", lambda t: np.s_[:-1]),
    ]
    if trials[0].expected.ndim == 2:
        parts = [
            ("Only the diagonal is wrong.", lambda t: np.eye(*t.expected.shape, dtype=bool)),
            ("Only the diagonal is right.", lambda t: ~np.eye(*t.expected.shape, dtype=bool)),
            *((re_worded(words), pick) for words, pick in parts),
        ]
    for words, pick in parts:
        rest = [t.misses.sum() - t.misses[pick(t)].sum() for t in trials]
        spared = sum(t.misses.size > t.misses[pick(t)].size for t in trials if not t.right)
        if not any(rest) and spared >= 2:
            return words, pick
    return None


def re_worded(words: str) -> str:
    return words.replace("Entries", "Rows").replace("Entry", "Row").replace("entry", "row")


def _entries(trials: Trials) -> Finding | None:
    part = _wrong_part(trials)
    return Finding(part[0], "some entries") if part else None


def _not_finite(trials: Trials) -> Finding | None:
    failures = [trial for trial in trials if not trial.right]
    broken = [t for t in failures if t.in_shape and not t.outcome.finite]
    if not broken or broken[0] is not failures[0] and len(broken) < len(failures) / 3:
        return None
    what = "NaN (not a number)" if np.isnan(broken[0].got).any() else "an infinite value"
    words = f"It returns {what}. {errors.warning(broken[0].outcome)}"
    return Finding(words.strip(), "not finite", broken[0])


def _levels_off(trials: Trials) -> Finding | None:
    """One value for very different large ones: the mark of a clip or an epsilon."""
    large = [t for t in trials if t.expected.ndim == 0 and t.expected > 10 and not t.right]
    for one, other in combinations(large, 2):
        if other.expected > 2 * one.expected > 4 * one.got and close(one.got, other.got, 1e-6):
            words = (
                f"It levels off at {one.got:.4g} while the right value goes on growing, as it "
                "would if h were clipped or an epsilon were added. That hides the overflow and "
                "gives a wrong answer in its place."
            )
            return Finding(words, "levels off", other)
    return None


def _ignored(trials: Trials) -> Finding | None:
    """An argument whose change should have changed the result, and never did."""
    for name in trials[0].args:
        groups: dict[bytes, list[Trial]] = {}
        for trial in trials:
            rest = [trial.values.get(other) for other in trial.args if other != name]
            groups.setdefault(b"|".join(np.asarray(a).tobytes() for a in rest), []).append(trial)
        twins = [
            (one, other)
            for group in groups.values()
            for one, other in zip(group, group[1:], strict=False)
            if one.expected.shape == other.expected.shape
            and not close(one.expected, other.expected, 1e-3).all()
        ]
        if len(twins) >= 3 and all(close(a.got, b.got, 1e-12).all() for a, b in twins):
            words = f"Changing `{name}` alone never changed your result, and it should have."
            return Finding(words, f"ignores {name}")
    return None


def _nearly(trials: Trials) -> Finding | None:
    gaps = [abs(t.got - t.expected).max() / max(abs(t.expected).max(), 0.1) for t in trials]
    if not np.quantile(gaps, 0.8) < 1e-3:
        return None
    words = (
        "The error is mostly small, but more than rounding explains. Look for an added epsilon, "
        "a constant typed to a few digits, an approximation or `float32`."
    )
    return Finding(words, "small error")


_PROPERTIES: list[tuple[str, str, Callable[[Array], Any]]] = [
    (
        "sums to 1 along each row",
        "does not",
        lambda v: v.ndim == 2 and np.allclose(v.sum(axis=1), 1),
    ),
    ("is never negative", "is", lambda v: (v >= -1e-9).all()),
    ("is never positive", "is", lambda v: (v <= 1e-9).all()),
    ("lies between 0 and 1", "does not", lambda v: ((v >= 0) & (v <= 1 + 1e-9)).all()),
    ("is 0 or 1", "is not", lambda v: np.isin(v, (0, 1)).all()),
    ("is a symmetric matrix", "is not", lambda v: v.shape == v.shape[::-1] and np.allclose(v, v.T)),
]


def _property(trials: Trials) -> Finding | None:
    for has, lacks, test in _PROPERTIES:
        if all(test(trial.expected) for trial in trials):
            for trial in trials:
                if trial.outcome.finite and trial.in_shape and not test(trial.got):
                    words = f"The right result {has} in any of the tests, but here yours {lacks}."
                    if "never" not in has:
                        words = words.replace("any of the tests", "every test")
                    return Finding(words, f"breaks: {has}", trial)
    return _symmetry(trials)


def _symmetry(trials: Trials) -> Finding | None:
    if list(trials[0].args) != ["z"]:
        return None
    lone = {t.values["z"].item(): t for t in trials if t.values["z"].size == t.expected.size == 1}
    mirrored = [(trial, lone[-z]) for z, trial in lone.items() if z >= 0 and -z in lone]
    for words, sign, total in [("add up to 1", 1, 1), ("be equal", -1, 0)]:
        if mirrored and all(np.allclose(a.expected + sign * b.expected, total) for a, b in mirrored):
            for one, other in mirrored:
                if not np.allclose(one.got + sign * other.got, total):
                    words = f"The values at z and at −z should {words}, and yours do not."
                    return Finding(words, "breaks: symmetry", other if one.right else one)
    return None


def _direction(trials: Trials) -> Finding | None:
    """What is left to say: right in direction but not in length, or always off to one side."""
    failures = [trial for trial in trials if not trial.right and trial.outcome.finite]
    if len(failures) < 5:
        return None
    for what, pairs in _views(failures, "Your result"):
        if all(got.size > 1 for _, got, _ in pairs):
            cosines = [np.sum(a * b) / np.linalg.norm(a) / np.linalg.norm(b) for _, a, b in pairs]
            if np.nanmin([*cosines, 1]) > 1 - 1e-9 and np.isfinite(cosines).any():
                words = (
                    f"{what} has its entries in the right proportions, but its size is off by a "
                    "factor that varies. Look at what multiplies or divides the whole of it."
                )
                return Finding(words, "varying factor")
    for side, sign in [("large", 1), ("small", -1)]:
        if all((sign * (t.got - t.expected)[t.misses] > 0).all() for t in failures):
            return Finding(f"Whenever it is wrong, it is too {side}.", f"too {side}")
    return None
