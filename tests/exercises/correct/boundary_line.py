import numpy as np


def by_slope_and_height(theta, x1):
    slope, height = -theta[1] / theta[2], -theta[0] / theta[2]
    return slope * x1 + height


def by_a_reciprocal(theta, x1):
    return (-1 / theta[2]) * (theta[1] * np.asarray(x1) + theta[0])


def by_polyval(theta, x1):
    return np.polyval(-theta[1::-1] / theta[-1], x1)


def by_a_loop(theta, x1):
    if np.isscalar(x1):
        return (0 - theta[0] - theta[1] * x1) / theta[2]
    return [by_a_loop(theta, x) for x in x1]
