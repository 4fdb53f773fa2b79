import numpy as np


def by_a_running_best(y, probabilities, thresholds, miss_cost, alarm_cost):
    best, lowest = None, float("inf")
    for threshold in thresholds:
        total = 0
        for label, probability in zip(y, probabilities, strict=True):
            if label != (probability >= threshold):
                total += miss_cost if label else alarm_cost
        if total < lowest:
            best, lowest = threshold, total
    return best


def by_the_mean_cost(y, probabilities, thresholds, miss_cost, alarm_cost):
    alarms = probabilities[:, None] >= thresholds
    real = y[:, None] == 1
    means = miss_cost * (real & ~alarms).mean(axis=0) + alarm_cost * (~real & alarms).mean(axis=0)
    return thresholds[means.argmin()]


def by_the_largest_saving(y, probabilities, thresholds, miss_cost, alarm_cost):
    savings = np.where(y == 1, miss_cost, -alarm_cost)
    return float(max(thresholds, key=lambda threshold: savings[probabilities >= threshold].sum()))
