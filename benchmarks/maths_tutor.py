"""Counts the tutor's verdicts on generated answers to every Formula and Steps exercise.

python benchmarks/maths_tutor.py

The baseline is the usual one-line checker, `simplify(a - b) == 0`, on the same answers.
SymPy's cache is cleared before each check, so that no check gains from the one before.
"""

import sys
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import sympy as sp

from logitlab.exercises import registry
from logitlab.symbols import unfold
from logitlab.tutor import judge
from logitlab.tutor.kinds import Formula, Steps

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from maths_variants import answers  # noqa: E402

Answer = sp.Expr | list[sp.Expr]


def tutor(exercise: Formula | Steps, answer: Answer) -> tuple[bool, bool, int | None]:
    """Whether it passes, whether a slip is named, and the index of the line that is blamed."""
    feedback = judge(exercise, answer)
    words = feedback.text.split()
    blamed = int(words[1]) - 1 if words[0] == "Line" else None
    return feedback.status == "correct", feedback.mistake not in (None, "wrong line"), blamed


def baseline(exercise: Formula | Steps, answer: Answer) -> tuple[bool, bool, int | None]:
    lines = [exercise.start, *answer] if isinstance(answer, list) else [exercise.expected, answer]
    for place, (a, b) in enumerate(pairwise(lines)):
        if sp.simplify((unfold(a) - unfold(b)).doit()) != 0:
            return False, False, place
    return True, False, None


def main() -> None:
    cases = []
    for exercise in registry().values():
        if isinstance(exercise, Formula | Steps):
            listed = [
                [m.answer] if isinstance(exercise, Steps) else m.answer for m in exercise.mistakes
            ]
            variants = [*answers(exercise), *((answer, False, 0) for answer in listed)]
            cases += [(exercise, *variant) for variant in variants]

    print(
        "| Checker | Wrong answers caught | Slip named | Wrong line located "
        "| Right answers rejected | Median | 95th percentile |"
    )
    print("|---|---|---|---|---|---|---|")
    for name, checker in (("logitlab", tutor), ("`simplify(a - b) == 0`", baseline)):
        counts: Counter[str] = Counter()
        seconds = []
        for exercise, answer, right, place in cases:
            sp.core.cache.clear_cache()
            start = time.perf_counter()
            passed, named, blamed = checker(exercise, answer)
            seconds.append(time.perf_counter() - start)
            chain = isinstance(answer, list) and not right
            counts.update(
                right=right,
                rejected=right and not passed,
                wrong=not right,
                caught=not right and not passed,
                named=named and not right,
                chains=chain,
                located=chain and blamed == place,
            )
        median, slow = np.percentile(seconds, [50, 95])
        print(
            f"| {name} | {counts['caught']:d} of {counts['wrong']:d} | {counts['named']:d} "
            f"| {counts['located']:d} of {counts['chains']:d} "
            f"| {counts['rejected']:d} of {counts['right']:d} | {median:.2f} s | {slow:.2f} s |",
            flush=True,
        )


if __name__ == "__main__":
    main()
