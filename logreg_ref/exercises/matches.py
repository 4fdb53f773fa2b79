"""Simulated League of Legends matches, for the kit's data and for the capstone's cases."""

import numpy as np

from logreg_ref.arrays import Matrix, Vector
from logreg_ref.exercises.sampling import Rng


def simulate_matches(rng: Rng, count: int, shutouts: int = 0) -> dict[str, Vector]:
    """Matches whose winners and losers have the means and spreads given in docs/data.md.

    In `shutouts` of them the losers make no kill, so the winners have no deaths.
    Until the last step, each array is (2, count): the winners, then the losers.
    """

    def noise() -> Matrix:
        return rng.normal(size=(2, count))

    def each(winner: float, loser: float) -> Matrix:
        return np.array([[winner], [loser]])

    margin = rng.normal(size=count)  # how one-sided the match was
    sign = each(1, -1)
    minutes = np.clip(34 - 2 * margin + rng.normal(0, 5.5, count), 20, None)
    minutes[:shutouts] = 20 + rng.random(shutouts)  # the losers gave up as soon as they could
    seconds = np.tile(60 * minutes, (2, 1)).round()

    pace = noise()
    creeps = 20 * (each(18.3, 17.8) + 2.4 * pace)
    gold_rate = each(33.3, 28.7) + each(0.05, -1.0) * margin + each(0.3, 0.8) * pace
    gold_rate += each(1.68, 1.85) * noise()

    fights = minutes * rng.lognormal(np.log(0.85), 0.2, count)
    kills = (fights * np.exp(sign * (0.315 + 0.245 * margin) / 2)).round().astype(int)
    kills[:, :shutouts] = [rng.integers(3, 5, shutouts), np.zeros(shutouts, int)]
    assists = kills * rng.lognormal(np.log(1.43), 0.18, (2, count))

    lead = 0.49 + 0.35 * margin + rng.normal(0, 0.94, count)
    early_kills = rng.binomial(kills, np.clip(4.5 / minutes * np.exp(0.25 * sign * lead), 0, 1))

    columns = {
        "won": np.tile(each(1, 0), count),
        "gold": gold_rate * seconds,
        "seconds": seconds,
        "kills": kills,
        "deaths": kills[::-1],
        "assists": assists,
        "creeps": creeps,
        "early_gold_lead": sign * 1200 * lead,
        "early_kills": early_kills,
        "early_deaths": early_kills[::-1],
    }
    # Neither a match's place nor a team's place within it may give the result away.
    match = np.repeat(rng.permutation(count), 2)
    team = rng.permuted(np.tile([0, 1], (count, 1)), axis=1).ravel()
    rows = {name: column[team, match].round().astype(np.int64) for name, column in columns.items()}
    return {"match": np.repeat(np.arange(count), 2), **rows}
