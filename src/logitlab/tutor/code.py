"""Judges a function by its behaviour: try it, then name its mistake or else locate it."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np

from logitlab.tutor import errors, guard, locating, naming
from logitlab.tutor.feedback import Feedback
from logitlab.tutor.kinds import Code
from logitlab.tutor.probes import parameters, probes
from logitlab.tutor.regions import region
from logitlab.tutor.running import Outcome, Room, run
from logitlab.tutor.trials import Finding, Trial, example, given, show, table

SECONDS = 3  # for all of the probes together; a right answer takes a few hundredths


def judge_code(exercise: Code, function: Any) -> Feedback:
    names = parameters(exercise)
    if refusal := _uncallable(exercise, function, names):
        return _wrong(refusal)
    room = Room()
    with room.closed():
        return _judge(exercise, function, names, room)


def _judge(exercise: Code, function: Any, names: list[str], room: Room) -> Feedback:
    tried = probes(exercise)
    outcomes: list[Outcome] = []

    def try_all() -> Outcome:
        for probe in tried:
            outcomes.append(room.run(function, probe.args))
            if outcomes[-1].blank or isinstance(outcomes[-1].error, RecursionError):
                return outcomes[-1]
        return room.run(function, tried[len(tried) // 2].args)  # once more, to see if it remembers

    try:
        last = guard.within(SECONDS, try_all)
    except guard.TooSlow as stop:
        stalled = dict(zip(names, tried[len(outcomes) % len(tried)].args, strict=False))
        return _wrong(errors.stopped(stop), table({"with": given(stalled)}))
    if last.blank:
        return Feedback("not attempted", "")

    every = [
        Trial(exercise, dict(zip(names, p.args, strict=False)), _expected(exercise, p.args), o, p[1])
        for p, o in zip(tried, outcomes, strict=False)
    ]
    if isinstance(last.error, RecursionError):
        return _wrong(errors.raised(every[-1]))
    excused = [trial for trial in every if _excused(trial)]
    trials = [trial for trial in every if trial not in excused]
    failures = [trial for trial in trials if not trial.right]
    altered = _altered(trials)
    if unsteady := _unsteady(every[len(tried) // 2], last):
        return unsteady
    if not failures:
        return altered or _overflowed(exercise, trials) or Feedback("correct", _caution(excused))
    if reordered := _reordered(exercise, function, names, trials, room):
        return reordered

    # Lone numbers and the like make poor examples, and would hide a rule about shapes.
    usual = [trial for trial in trials if not trial.excuse]
    finding = _diagnose(exercise, function, trials if all(t.right for t in usual) else usual)
    if altered:
        finding = finding._replace(words=f"{finding.words}\n{altered.cause}".strip())
    return _wrong(finding, example(finding.trial or failures[0]))


def _expected(exercise: Code, args: Sequence[Any]) -> Any:
    outcome = run(exercise.reference, args)
    if outcome.value is None:
        problem = f"The reference of {exercise.name!r} must return a number or an array of numbers."
        raise ValueError(problem) from outcome.error
    return outcome.value


def _excused(trial: Trial) -> bool:
    if trial.excuse == "an error":
        return trial.outcome.error is not None
    return trial.excuse == "anything" and not trial.right


def _diagnose(exercise: Code, function: Any, trials: list[Trial]) -> Finding:
    if named := naming.name(exercise, trials):
        return named
    crashes = [trial for trial in trials if trial.outcome.error is not None]
    strange = [trial for trial in trials if trial.outcome.value is None]
    if strange:
        finding = errors.raised(locating.telling(crashes)) if crashes else None
        finding = finding or errors.not_numbers(strange[0])
        if where := region(trials):
            remark = f"It is right in every test where {where.words}."
            finding = finding._replace(words=f"{finding.words} {remark}")
    else:
        finding = (
            locating.exactly(trials)
            or naming.name_with_factor(exercise, trials)
            or locating.roughly(trials)
        )
    words = finding.words or (
        "Your function gives wrong values, in no pattern that points to one cause. Work this "
        "case on paper, print each of your steps for it, and see where the two part."
    )
    trial = finding.trial or next(trial for trial in trials if not trial.right)
    return Finding(f"{words}\n{errors.borrowed(function)}".strip(), finding.label, trial)


def _wrong(finding: Finding, shown: str = "") -> Feedback:
    return Feedback("wrong", finding.words + shown, finding.label, cause=finding.words)


def _uncallable(exercise: Code, function: Any, names: list[str]) -> Finding | None:
    if not callable(function):
        words = (
            "The answer here is a function, and `check` was given a value of type "
            f"`{type(function).__name__}`. Pass the function's name alone, with no brackets "
            "after it, so that it can be tried on many inputs."
        )
        return Finding(words, "not a function")
    signature = _signature(function)
    try:
        if signature is not None:
            signature.bind(*names)
    except TypeError:
        theirs = errors.shorten(", ".join(signature.parameters if signature else ()))
        words = f"Your function must take `({', '.join(names)})`, but it takes `({theirs})`."
        return Finding(words, "parameters")
    return None


def _signature(function: Callable[..., Any]) -> inspect.Signature | None:
    try:
        return inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):  # some of NumPy's and SciPy's functions have none
        return None


def _reordered(
    exercise: Code, function: Any, names: list[str], trials: list[Trial], room: Room
) -> Feedback | None:
    """Parameters in another order: known by their names, or because that order passes."""
    signature = _signature(function)
    theirs = list(signature.parameters)[: len(names)] if signature else []

    def passes(order: Sequence[str], trial: Trial) -> bool:
        return replace(trial, outcome=room.run(function, [trial.args[n] for n in order])).right

    def search() -> Sequence[str] | None:
        failures = [trial for trial in trials if not trial.right]
        sample = [failures[len(failures) // 2], *trials]
        return next((o for o in permutations(names) if all(passes(o, t) for t in sample)), None)

    if theirs == names or len(names) > 5:
        return None
    try:
        order = theirs if sorted(theirs) == sorted(names) else guard.within(1, search)
    except guard.TooSlow:
        return None
    if order is None:
        return None
    words = (
        f"Your function takes its arguments in the order `({', '.join(order)})`, but it is called "
        f"with `({', '.join(names)})`. Python matches them by position, not by name."
    )
    return _wrong(Finding(words, "argument order"))


def _altered(trials: list[Trial]) -> Feedback | None:
    for trial in trials:
        for place in trial.outcome.changed:
            name = list(trial.args)[place]
            words = (
                f"Your function changes the caller's `{name}`, so whatever uses that array next "
                f"gets other numbers. `{name} -= …`, `{name} *= …` and `{name}[0] = …` write into "
                "the array that was passed in, even under a new name; work on a copy."
            )
            return _wrong(Finding(words, "changes its input"), table({"with": given(trial.args)}))
    return None


def _unsteady(first: Trial, again: Outcome) -> Feedback | None:
    again = replace(first, outcome=again).outcome
    if not (first.outcome.finite and again.finite) or again.agrees(first.outcome, 1e-7):
        return None
    words = (
        "Your function gave two different results for the same arguments. It draws random "
        "numbers, or keeps something between calls, such as a global total or a default list."
    )
    rows = {"with": given(first.args), "first": show(first.outcome.value), "then": show(again.value)}
    return _wrong(Finding(words, "not repeatable"), table(rows))


def _overflowed(exercise: Code, trials: list[Trial]) -> Feedback | None:
    if exercise.may_overflow:
        return None
    loud = [trial for trial in trials if errors.warning(trial.outcome, "overflow")]
    if not loud:
        return None
    words = (
        "The values come out right, but only by way of an overflow: the exponential of a large "
        "positive number is too big for a float. Arrange that `np.exp` never sees one."
    )
    if len({bool(np.sum(next(iter(trial.values.values()))) > 0) for trial in loud[:-1]}) > 1:
        words += " It happens in both tails; `np.where` computes both branches before it chooses."
    words += "\n" + errors.warning(loud[0].outcome, "overflow")
    return _wrong(Finding(words, "overflow"), table({"with": given(loud[0].args)}))


def _caution(excused: list[Trial]) -> str:
    if not excused:
        return ""
    trial = excused[0]
    if trial.excuse == "anything":
        return "One caution: it fails if `theta` holds integers, as `np.array([0, 0])` does."
    form = "a matrix" if trial.expected.ndim else "a lone number"
    return f"One caution: it works on a vector, but raises an error if it is given {form}."
