"""What each kind of work takes, roughly, in nanoseconds. Counted, not timed, so results repeat."""


def is_small(m: int, n: int) -> bool:
    """Whether Newton's method, with the exact Hessian, beats L-BFGS and its bookkeeping."""
    if n > m:
        return n * m**2 < 2e6
    return not n or m * (n + 4) < 7e4 or (m < 2500 and m * n**2 < 8e6 and n < 130)


def step(m: int, n: int, classes: int) -> float:
    """One step of L-BFGS. Most of it goes into reading X, which the classes share."""
    products = m * n * (0.2 if classes == 1 else 0.5 + 0.04 * classes)
    return products + classes * (8 * m + 30 * n + 1e5)


def hessian_row(n: int) -> float:
    """Each row's part in forming a Hessian."""
    return 50 + n * (2 + 0.011 * n)


def hessian(rows: float, n: int) -> float:
    """Forming a Hessian from so many rows, and factoring it along its shorter side."""
    side = min(rows, n)
    return rows * hessian_row(n) * side / n + 0.015 * side**3 + 2500 * side + 1e5
