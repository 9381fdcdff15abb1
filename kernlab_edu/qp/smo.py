"""Sequential minimal optimization: cheap steps that move two entries at a time."""

import numpy as np

from .._validation import Array
from .problem import EPS, BoxQP, Watcher
from .working_set import JITTER

RUNAWAY = 1e-6  # a step whose rounding shows this much is left to the active set to judge


def smo(qp: BoxQP, x: Array, *, tol: float, max_steps: int, watch: Watcher | None = None) -> Array:
    """Improve a feasible x until no pair of entries violates optimality by more than `tol`.

    Raising xᵢ and lowering xⱼ by t keeps the sum, and changes the objective by

        −t (gⱼ − gᵢ) + ½ t² (Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ).

    SMO finds roughly the right groups fast and the exact answer slowly, so the active-set
    method uses it as a cold start.
    """
    K, lo, hi = qp.K, qp.lo, qp.hi
    x, g = x.copy(), qp.gradient(x)
    if watch is not None:
        watch("start", x)
    for _ in range(max_steps):
        rising = np.where(x < hi, g, np.inf)
        i = rising.argmin()  # the best entry to raise
        slope = np.maximum(g - rising[i], 0) * (x > lo)
        if slope.max() <= tol * qp.scale:
            break
        curvature = np.maximum(qp.diagonal[i] + qp.diagonal - 2 * K[i], JITTER * qp.rho)
        j = (slope**2 / curvature).argmax()  # its partner: the one with the largest gain
        up, down = hi[i] - x[i], x[j] - lo[j]
        t = min(slope[j] / curvature[j], up, down)
        if t * EPS * qp.rho > RUNAWAY * qp.scale:
            break
        x[i] = hi[i] if t == up else x[i] + t
        x[j] = lo[j] if t == down else x[j] - t
        g += qp.push(np.array([i, j]), np.array([t, -t]))
        if watch is not None:
            watch("pair", x, int(i), int(j))
    return x
