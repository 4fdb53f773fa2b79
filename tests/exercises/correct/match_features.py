import numpy as np


def by_where(gold, seconds, kills, deaths, assists, creeps):
    kda = np.where(deaths == 0, kills + assists, (kills + assists) / deaths)
    return np.array([gold / seconds, kda, creeps * 0.05]).T


def on_a_copy(gold, seconds, kills, deaths, assists, creeps):
    deaths = deaths.copy()
    deaths[deaths < 1] = 1
    return np.c_[gold / seconds, kills / deaths + assists / deaths, creeps / 1200 * 60]


def by_a_loop(gold, seconds, kills, deaths, assists, creeps):
    teams = zip(gold, seconds, kills, deaths, assists, creeps, strict=True)
    return [[g / s, (k + a) / (d or 1), c / 20] for g, s, k, d, a, c in teams]
