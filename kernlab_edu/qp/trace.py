"""A record of a path that grows with its changes of slope, not with n times its pieces."""

import numpy as np

from .._validation import Array


class Trace:
    """Piecewise-linear functions xᵢ(c), each kept as its knots (c, xᵢ, slope)."""

    def __init__(self, n: int) -> None:
        self._slope = np.full(n, np.nan)
        self._knots: list[Array] = []

    def add(self, c: float, x: Array, v: Array) -> None:
        """Begin a piece at c. Only entries whose slope changes get a knot."""
        rows = (v != self._slope).nonzero()[0]
        self._knots.append(np.array([0 * rows + c, rows, x[rows], v[rows]]))
        self._slope = v

    def at(self, c: float) -> Array:
        """x(c): each entry carries on from its latest knot."""
        if len(self._knots) > 1:
            self._knots = [np.hstack(self._knots)]
        cs, rows, xs, vs = self._knots[0]
        passed = np.searchsorted(cs, c, side="right")
        latest = np.zeros(len(self._slope), dtype=int)
        np.maximum.at(latest, rows[:passed].astype(int), np.arange(passed))
        return xs[latest] + (c - cs[latest]) * vs[latest]
