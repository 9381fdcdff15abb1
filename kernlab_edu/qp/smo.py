"""Sequential minimal optimization: cheap steps that move two entries at a time."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy.linalg.blas import daxpy

from .._validation import Array
from .problem import EPS, BoxQP, Watcher, largest
from .working_set import JITTER

RUNAWAY = 1e-6  # a step whose rounding shows this much is left to the active set to judge


def pairs(qp: BoxQP, x: Array, tol: float, watch: Watcher | None) -> Iterator[bool]:
    """Improve a feasible x in place, until no pair of entries violates optimality by `tol`.

    Raising xᵢ and lowering xⱼ by t keeps the sum, and changes the objective by

        −t (gⱼ − gᵢ) + ½ t² (Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ).

    After each step, yield whether an entry has met or left a bound.
    """
    K, lo, hi, g, n = qp.K, qp.lo, qp.hi, qp.gradient(x), len(x)
    half = qp.diagonal / 2 + JITTER * qp.rho
    at_top, at_bottom = np.where(x < hi, 0, np.inf), np.where(x > lo, 0, np.inf)  # ∞ rules one out
    if watch is not None:
        watch("start", x)
    while True:
        i = int((g + at_top).argmin())  # the best entry to raise
        slope, bend = g - at_bottom - (g[i] + at_top[i]), abs(half - K[i] + half[i])
        j = int((slope / np.sqrt(bend)).argmax())  # its partner, by the gain slope² / (4 bend)
        if not (slope[j] > tol * qp.scale or largest(slope) > tol * qp.scale):
            return
        up, down = hi[i] - x[i], x[j] - lo[j]
        t = min(slope[j] / (2 * bend[j]), up, down)
        if t * EPS * qp.rho > RUNAWAY * qp.scale:
            return
        regrouped = bool(at_bottom[i] or at_top[j] or t in (up, down))
        x[i], at_top[i] = (hi[i], np.inf) if t == up else (x[i] + t, 0)
        x[j], at_bottom[j] = (lo[j], np.inf) if t == down else (x[j] - t, 0)
        at_bottom[i] = at_top[j] = 0
        g = daxpy(K[j], daxpy(K[i], g, n, t), n, -t)  # g += t (Kᵢ − Kⱼ), in place
        g[i], g[j] = g[i] + t * qp.ridge[i], g[j] - t * qp.ridge[j]
        if watch is not None:
            watch("pair", x, i, j)
        yield regrouped


def smo(qp: BoxQP, x: Array, *, tol: float, max_steps: int, watch: Watcher | None = None) -> Array:
    """SMO as a solver, from a feasible x."""
    x = x.astype(float)
    for _ in islice(pairs(qp, x, tol, watch), max_steps):
        pass
    return x


def rough_answer(qp: BoxQP, watch: Watcher | None = None) -> Array:
    """SMO as a cold start: it finds roughly the right groups fast, and the exact answer slowly.

    So it stops once the groups have stood still for ten steps, or for more where many entries
    are free: each step of the active set will cost the square of their number.
    """
    x, still = qp.feasible(np.zeros(len(qp.q))), 0
    for regrouped in islice(pairs(qp, x, 1e-3, watch), 5 * len(x)):
        still = 0 if regrouped else still + 1
        if still >= 10 and still >= (np.count_nonzero(qp.interior(x)) / 30) ** 2:
            break
    return x
