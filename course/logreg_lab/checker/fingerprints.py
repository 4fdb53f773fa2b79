"""Recognising known mistakes by what they do.

Each result is boiled down to one number, so the kit can hold the behaviour of hundreds of wrong
answers, and of every pair of mistakes, in a few kilobytes and with none of their code.
"""

import functools
import re
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from logreg_lab.checker.trials import Spec, Trial, is_numeric


def _code(text: str) -> float:
    return zlib.crc32(text.encode(errors="replace")) % 100_003 / 1000


@functools.lru_cache(maxsize=64)
def _weights(size: int) -> Any:
    # Irregular, so that moving an entry changes the sum.
    return 1 + (1000 * np.sin(np.arange(1, size + 1) ** 1.5)) % 1


def _of_value(value: Any) -> float:
    if isinstance(value, tuple):
        return sum((1 + 0.37 * i) * _of_value(part) for i, part in enumerate(value)) + len(value)
    if not isinstance(value, np.ndarray):
        return _code(repr(value))
    if is_numeric(value):
        # arcsinh keeps a huge entry from drowning the small ones.
        entries = np.arcsinh(value.astype(float).ravel())
        entries[~np.isfinite(entries)] = 77.7
    else:
        entries = np.array([_code(label) for label in value.ravel().tolist()])
    # A column counts as a flat vector here, so a mistake is known in either shape.
    return float(entries @ _weights(value.size)) + _code(str(value.squeeze().shape))


def fingerprint(trials: Sequence[Trial]) -> Any:
    """One number for each repeatable trial."""
    return np.array(
        [
            # The sizes in an exception say what met what; its wording changes between versions.
            _code(failure.kind + str(re.findall(r"\d+", failure.text)))
            if (failure := trial.seen.failure)
            else _of_value(trial.got)
            for trial in trials
            if trial.case.repeatable
        ]
    )


def alike(prints: Any, other: Any, spec: Spec) -> Any:
    return abs(prints - other) <= 5 * spec.tolerance


def _has_wrong_values(trial: Trial) -> bool:
    """Right values in a column do not count: they would fit any mistake on edge cases alone."""
    if trial.right_result or trial.well_formed:
        return not trial.right_result
    return not alike(_of_value(trial.got), _of_value(trial.expected), trial.spec)


def recognise(spec: Spec, trials: Sequence[Trial]) -> list[str]:
    """The one or two known mistakes that explain all the results, if any do."""
    repeatable = [trial for trial in trials if trial.case.repeatable]
    # A short run can meet every requirement, and still show the path of a known mistake.
    evidence = trials if spec.requirements else repeatable
    if not spec.fingerprints or all(trial.right_result for trial in evidence):
        return []
    seen = fingerprint(trials)
    names = [set(name.split(" + ")) for name, rows in spec.fingerprints.items() for _ in rows]
    matches = alike(np.vstack(list(spec.fingerprints.values())), seen, spec)
    fits = matches.all(axis=1)
    ordinary = np.array([not trial.case.edge for trial in repeatable])
    if not fits.any() and any(_has_wrong_values(t) and not t.case.edge for t in evidence):
        # Two spellings of one mistake may part ways on extreme input.
        fits = matches[:, ordinary].all(axis=1)
    candidates = [names[row] for row in np.flatnonzero(fits)]
    if not candidates:
        return []
    fewest = min(map(len, candidates))
    # Where several explanations fit, only what they share is certain.
    certain = set.intersection(*(names for names in candidates if len(names) == fewest))
    return [name for name in spec.mistakes if name in certain]
