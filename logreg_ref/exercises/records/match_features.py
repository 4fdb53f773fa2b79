from collections.abc import Iterator

import numpy as np

from logreg_ref.arrays import Vector
from logreg_ref.exercises import Case, Exercise, Mistake, Rng, Trial
from logreg_ref.exercises.matches import simulate_matches
from logreg_ref.features import match_features


def cases(rng: Rng) -> Iterator[Case]:
    def teams(m: int) -> dict[str, Vector]:
        table = simulate_matches(rng, m)
        names = ("gold", "seconds", "kills", "deaths", "assists", "creeps")
        return {name: table[name][::2] for name in names}

    for m in (2, 4, 5, 7):
        yield Case(teams(m))
    yield Case(teams(1), edge="a single team")
    unbeaten = teams(4)
    unbeaten["deaths"][1:] = [0, 1, 0]
    yield Case(unbeaten, edge="a team with no deaths")


def one_column_wrong(trial: Trial) -> str | None:
    if not all(t.well_formed for t in trial.others):
        return None
    right = np.vstack([np.isclose(t.got, t.expected) for t in trial.others]).all(axis=0)
    if right.sum() != 2:
        return None
    meaning = (
        "the first should be the gold divided by the length of the match in seconds",
        "the second should be kills and assists together, per death, with 0 deaths counted as 1",
        "the third should be the creeps per minute, over the 20 minutes in which they were counted",
    )
    return f"Two of the columns are always right, but {meaning[np.argmin(right)]}."


ANATOMY = """
    income = gold / seconds
    lives = np.maximum(deaths, 1)
    kda = (kills + assists) / lives
    farming = creeps / 20
    features = np.column_stack([income, kda, farming])
    return (features)
"""

_GUARD = "np.maximum(deaths, 1)"
_KDA = "(kills + assists) / lives"
_COLUMNS = "[income, kda, farming]"

MISTAKES = (
    Mistake(
        "gold-per-minute",
        "The first column is off by a factor of 60. It is gold per second, and `seconds` is in "
        "seconds already.",
        {"gold / seconds": "gold / seconds * 60"},
        {"gold / seconds": "gold / seconds / 60"},
    ),
    Mistake(
        "gold-not-per-second",
        "The gold is not divided by the length of the match. Long matches give both teams more "
        "gold, so it has to be a rate over each team's own `seconds`.",
        {"gold / seconds": "gold"},
        {"gold / seconds": "gold * seconds"},
        {"gold / seconds": "gold / 20"},
        {"gold / seconds": "gold / 60"},
        {"gold / seconds": "gold / 1200"},
    ),
    Mistake(
        "upside-down",
        "A ratio is upside down. 'A per B' means A divided by B.",
        {"gold / seconds": "seconds / gold"},
        {_KDA: "lives / (kills + assists)"},
        {"creeps / 20": "20 / creeps"},
    ),
    Mistake(
        "kda-not-bracketed",
        "Only one of kills and assists is divided by the deaths, because division comes before "
        "addition. Put brackets round the sum.",
        {_KDA: "kills + assists / lives"},
        {_KDA: "assists + kills / lives"},
    ),
    Mistake(
        "kda-term-missing",
        "KDA leaves out the assists or the kills. It counts both.",
        {"(kills + assists)": "kills"},
        {"(kills + assists)": "assists"},
    ),
    Mistake(
        "kda-formula",
        "KDA is put together wrongly. Add the kills and the assists, and divide by the deaths.",
        {_KDA: "kills + assists"},
        {_KDA: "kills + assists - deaths"},
        {_KDA: "(kills + assists) * lives"},
        {"kills + assists": "kills * assists"},
        {"kills + assists": "kills - assists"},
        {"kills + assists": "kills + assists / 2"},
        {_KDA: "(kills + deaths) / np.maximum(assists, 1)"},
        {_KDA: "(kills + deaths) / assists"},
    ),
    Mistake(
        "division-by-zero",
        "A team with no deaths gets a KDA of infinity, and one infinite feature ruins a whole "
        "fit. Count that team as having one death, before you divide.",
        {_GUARD: "deaths"},
    ),
    Mistake(
        "one-added-to-all-deaths",
        "Every team gets an extra death. Only a team with none should count as having one.",
        {_GUARD: "deaths + 1"},
        {_GUARD: "deaths + (deaths == 0).any()"},
    ),
    Mistake(
        "tiny-denominator",
        "A team with no deaths is divided by a tiny number, so its KDA is enormous. It should "
        "count as having one death.",
        *({_GUARD: f"np.maximum(deaths, 1e-{power})"} for power in (6, 8, 9, 10, 12)),
    ),
    Mistake(
        "no-deaths-no-kda",
        "A team with no deaths gets a KDA of 0 or 1, though it has done very well. It is the "
        "number of deaths that becomes 1, and not the result.",
        {_KDA: "np.where(deaths == 0, 0, (kills + assists) / lives)"},
        {_KDA: "np.where(deaths == 0, 1, (kills + assists) / lives)"},
    ),
    Mistake(
        "minimum-for-maximum",
        "Every team counts as having one death at most. 'At least 1' is the larger of the deaths "
        "and 1.",
        {"np.maximum": "np.minimum"},
    ),
    Mistake(
        "largest-deaths-for-all",
        "Every team is divided by the same number of deaths. `np.max` gives one number for a "
        "whole array; `np.maximum` compares entry by entry.",
        {_GUARD: "np.max(deaths)"},
    ),
    Mistake(
        "creeps-over-whole-match",
        "The creeps are divided by the length of the whole match. They were counted over the "
        "first 20 minutes only, however long the match went on.",
        {"creeps / 20": "creeps / (seconds / 60)"},
        {"creeps / 20": "creeps / seconds"},
        {"creeps / 20": "creeps / seconds / 60"},
        {"creeps / 20": "creeps / (seconds // 60)"},
    ),
    Mistake(
        "creeps-not-per-minute",
        "The third column is not per minute. The creeps were counted over 20 minutes.",
        *({"creeps / 20": f"creeps {by}"} for by in ("", "/ 1200", "/ 60", "* 20", "/ 10", "* 3")),
    ),
    Mistake(
        "fractions-lost",
        "Some ratios have lost their fractions. Either `//` is used for `/`, or they are stored "
        "in an array of integers, such as one made to be like `gold`.",
        {"return (features)": "return features.astype(int)"},
        {"gold / ": "gold // "},
        {") / lives": ") // lives"},
        {"creeps / ": "creeps // "},
    ),
    Mistake(
        "columns-out-of-order",
        "The columns are in the wrong order. It is gold per second, then KDA, then creeps.",
        {_COLUMNS: "[kda, income, farming]"},
        {_COLUMNS: "[income, farming, kda]"},
        {_COLUMNS: "[farming, kda, income]"},
        {_COLUMNS: "[kda, farming, income]"},
        {_COLUMNS: "[farming, income, kda]"},
    ),
    Mistake(
        "features-as-rows",
        "Each feature is a row, or a separate result. Each team should be a row, so the features "
        "go side by side, as columns.",
        {"np.column_stack": "np.array"},
        {"np.column_stack": "tuple"},
    ),
    Mistake(
        "features-end-to-end",
        "The three features are joined end to end, as `np.hstack` and `np.concatenate` do with "
        "flat vectors. They should stand side by side, as columns.",
        {"np.column_stack": "np.hstack"},
    ),
    Mistake(
        "reshaped-not-transposed",
        "The shape is right, but the teams' numbers are mixed up. `reshape` refills the rows in "
        "reading order, and does not turn rows into columns.",
        {"return (features)": "return features.T.reshape(-1, 3)"},
    ),
    Mistake(
        "ones-added",
        "There is a column of ones. It is added later, after the features have been scaled.",
        {"return (features)": "return add_intercept(features)"},
    ),
    Mistake(
        "standardised-too-early",
        "The columns are standardised. That has to wait until the data is split, so that only "
        "the training rows set the scale. Return the plain ratios.",
        "features = np.column_stack([gold / seconds, (kills + assists) / np.maximum(deaths, 1), "
        "creeps / 20])\nreturn standardize(features, features)",
    ),
    Mistake(
        "one-team-only",
        "Only the first or the last team gets a row. Is each row stored inside the loop, and does "
        "`return` come after the loop?",
        *({"return (features)": f"return features[{row}]"} for row in ("0", "-1")),
    ),
)

EXERCISE = Exercise(
    match_features,
    points=2,
    hints=(
        "Work out the three features as three vectors, then put them side by side.",
        "`np.maximum(a, b)` takes the larger of the two, entry by entry. That can turn each 0 in "
        "`deaths` into 1 and leave the rest alone.",
        "Divide the gold by the seconds. Divide the sum of kills and assists by the deaths, "
        "raised to at least 1. Divide the creeps by the 20 minutes. Pass the three, as a list, "
        "to `np.column_stack`.",
    ),
    cases=cases,
    mistakes=MISTAKES,
    anatomy=ANATOMY,
    rows=("gold", "seconds", "kills", "deaths", "assists", "creeps"),
    patterns=(one_column_wrong,),
)
