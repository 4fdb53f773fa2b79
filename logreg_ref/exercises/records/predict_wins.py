from collections.abc import Iterator

import numpy as np

from logreg_ref.arrays import Matrix, Vector
from logreg_ref.capstone import predict_wins
from logreg_ref.exercises import Case, Exercise, Mistake, Rng, Trial
from logreg_ref.exercises.matches import simulate_matches
from logreg_ref.model import example_cost


def _teams(rng: Rng, winners: int, losers: int, early: bool) -> tuple[Matrix, Vector]:
    """One team from each of so many fresh matches, at minute 10 or at the end."""
    y = rng.permutation(np.arange(winners + losers) < winners).astype(int)
    table = simulate_matches(rng, len(y))
    chosen = table["won"] == y.repeat(2)
    if early:
        columns = [table[name] for name in ("early_gold_lead", "early_kills", "early_deaths")]
    else:
        columns = [table["creeps"], np.round(table["gold"] / table["seconds"], 1)]
    return np.column_stack(columns)[chosen].astype(float), y


def _case(
    rng: Rng, past: tuple[int, int], new: tuple[int, int], early: bool, gain: float, edge: str = ""
) -> Case:
    """A case on which the reference beats a constant by `gain`, so that luck fails nobody."""
    while True:
        (X_train, y_train), (X_new, won) = _teams(rng, *past, early), _teams(rng, *new, early)
        plain = example_cost(predict_wins(X_train, y_train, X_new), won).mean()
        constant = example_cost(np.full(len(won), y_train.mean()), won).mean()
        if constant - plain >= gain:
            notes = {"won": won, "constant": round(constant, 3), "plain": round(plain, 3)}
            notes["bar"] = round(constant - (constant - plain) / 3, 3)
            return Case({"X_train": X_train, "y_train": y_train, "X_new": X_new}, edge, notes)


def cases(rng: Rng) -> Iterator[Case]:
    yield _case(rng, (150, 150), (125, 125), early=True, gain=0.12)
    yield _case(rng, (160, 40), (120, 30), early=False, gain=0.25)
    yield _case(rng, (60, 60), (40, 0), early=False, gain=0.45, edge="new teams that all won")


def gives_probabilities(trial: Trial) -> str | None:
    low, high = trial.got.min(), trial.got.max()
    if low < 0 or high > 1:
        return f"Its results run from {low:.3g} to {high:.3g}, so they are not probabilities."
    return None


def beats_the_bar(trial: Trial) -> str | None:
    notes = trial.case.notes
    # The floor keeps one unlucky certainty from costing infinitely much.
    given_to_the_truth = np.maximum(abs(1 - notes["won"] - trial.got), 0.001)
    loss = -np.log(np.prod(given_to_the_truth ** (1 / len(trial.got))))
    if loss > notes["bar"]:
        return (
            f"Its log loss on {len(trial.got)} new teams is {loss:.3f}, and has to be at most "
            f"{notes['bar']:.3f}. Ignoring the features gives {notes['constant']:.3f}, and a "
            f"plain logistic regression {notes['plain']:.3f}."
        )
    return None


def not_probabilities(trial: Trial) -> str | None:
    if trial.got.min() < 0:
        return "Scores can be negative, and probabilities cannot. Is the sigmoid missing?"
    if trial.got.max() > 1:
        return "Return shares between 0 and 1, and not percentages, odds or counts."
    return None


def same_for_every_team(trial: Trial) -> str | None:
    if np.ptp(trial.got) < 1e-6 and 0.001 < trial.got[0] < 0.999:
        return (
            "Every team gets the same probability, so the features play no part. Is it the "
            "fitted `theta` that makes the predictions, or still the starting one?"
        )
    return None


def all_or_nothing(trial: Trial) -> str | None:
    if np.mean(abs(trial.got - 0.5) > 0.499) > 0.9:
        return (
            "Nearly every result is 0 or 1, and log loss punishes a wrong certainty hard. Either "
            "these are labels and not probabilities, or the scores are huge. That happens when "
            "`X_new` is not scaled as the training rows were, or when gradient descent runs on "
            "unscaled features."
        )
    return None


def probability_of_losing(trial: Trial) -> str | None:
    ordinary = [t for t in trial.others if t.well_formed and not t.case.edge]
    if ordinary and all(abs(1 - t.got - t.expected).mean() < 0.08 for t in ordinary):
        return "These are the chances of losing. Is a sign flipped, or the wrong column returned?"
    return None


def scaled_by_new_rows(trial: Trial) -> str | None:
    if all(t.right_result for t in trial.others if not t.case.edge) and trial.got.mean() < 0.65:
        return (
            "These strong teams come out as about average. That happens when `X_new` is scaled by "
            "its own means and spreads. Those must come from `X_train`, as it was given."
        )
    return None


def too_timid(trial: Trial) -> str | None:
    if np.ptp(trial.got) < 0.35 and np.corrcoef(trial.got, trial.expected)[0, 1] > 0.85:
        return (
            "The teams are ranked well, but all get much the same probability. The penalty may be "
            "too strong, the training may stop too early, or the sigmoid may be applied twice."
        )
    return None


def wins_not_counted(trial: Trial) -> str | None:
    usual = trial.args["y_train"].mean()
    if trial.others[0].right_result and usual > 0.7 and 0.4 < trial.got.mean() < 0.65:
        return (
            f"Here {usual:.0%} of the past teams won, yet the probabilities average "
            f"{trial.got.mean():.0%}. It is the intercept that learns how common wins are. Is "
            "there a column of ones, added after the scaling, and is the fit allowed to finish?"
        )
    return None


ANATOMY = """
    X = add_intercept(standardize(X_train, X_train))
    theta, _, _ = fminunc(lambda t: cost_function(t, X, y_train, 1.0), np.zeros(X.shape[1]))
    h = predict_proba(theta, add_intercept(standardize(X_train, X_new)))
    return h
"""

# Results of the right shape are mostly left to the patterns, which work for any model.
MISTAKES = (
    Mistake(
        "base-rate-only",
        "Every team gets the share of past teams that won, so the features play no part. That is "
        "the model to beat.",
        "return np.full(len(X_new), y_train.mean())",
    ),
    Mistake(
        "training-rows-predicted",
        "There is a result for each training row. Fit on those, but predict for `X_new`.",
        {"(X_train, X_new)": "(X_train, X_train)"},
        {"(X_train, X_new)": "(X_new, X_train)"},
        "return y_train",
    ),
    Mistake(
        "parameters-returned",
        "These are the fitted parameters. Use them to work out a probability for each new team.",
        {"return h": "return theta"},
    ),
    Mistake(
        "both-classes",
        "There is a column for each class, as in scikit-learn. Return only the chance of winning.",
        {"return h": "return np.column_stack([1 - h, h])"},
    ),
)

EXERCISE = Exercise(
    predict_wins,
    points=5,
    hints=(
        "You have written every piece. List what has to happen to the training rows before a "
        "fit. The new rows need exactly the same treatment.",
        "Scale first and add the ones afterwards. Both sets of rows are scaled by the means and "
        "spreads of the raw `X_train`, so do not overwrite it. A penalty of about 1 is a fair start.",
        "Standardise the training rows and add the intercept. Minimise `cost_function` on them "
        "with `fminunc`, from zeros. Standardise the new rows by the training rows, add the "
        "intercept, and return what `predict_proba` makes of them.",
    ),
    cases=cases,
    mistakes=MISTAKES,
    anatomy=ANATOMY,
    # Only for recognising mistakes: the requirements decide what passes.
    tolerance=1e-2,
    requirements=(gives_probabilities, beats_the_bar),
    patterns=(
        not_probabilities,
        same_for_every_team,
        all_or_nothing,
        probability_of_losing,
        scaled_by_new_rows,
        too_timid,
        wins_not_counted,
    ),
)
