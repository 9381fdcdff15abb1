"""The active-set method: guess which entries are off their bounds, solve, mend the guess.

For an SVM, read x as the signed coefficients β = y ∘ α, b as the bias, and F as the support
points. The gradient g then gives gᵢ + b = yᵢ(zᵢ − 1), which is 0 for a point on its margin.
"""

import numpy as np

from .._validation import Array
from .problem import EPS, BoxQP, PrecisionError, Watcher
from .smo import smo
from .working_set import WorkingSet

TINY = 1e-200  # keeps 0/0 and 1/0 out of a ratio
HOPELESS = 1e-2  # rounding noise in the gradient, relative to its scale, at which we give up
ON_BOUND = 1e-12  # a distance to a bound, relative to the largest entry, that is only rounding


def active_set(
    qp: BoxQP,
    start: Array | None = None,
    *,
    tol: float = 1e-9,
    max_iter: int | None = None,
    watch: Watcher | None = None,
) -> tuple[Array, int]:
    """Solve the QP exactly; return x and the number of iterations.

    Entries in the working set F may move; the others wait on a bound. Each iteration minimizes
    over F, then frees the entry that most wants to leave its bound. The objective never rises.
    From a nearby `start`, such as the previous position of a slider, a few iterations suffice.
    `watch`, if given, is told of each step; it changes nothing.

    >>> qp = BoxQP(np.eye(3), q=np.array([-9.0, 0, 1]), lo=np.zeros(3), hi=np.full(3, 2.0),
    ...            ridge=np.zeros(3), total=4.0)
    >>> active_set(qp)[0]
    array([2. , 1.5, 0.5])
    """
    n = len(qp.q)
    max_iter = 100 * n + 1000 if max_iter is None else max_iter
    cold = start is None
    if start is None:  # a rough answer, by sequential minimal optimization
        start = smo(qp, qp.feasible(np.zeros(n)), tol=0.1, max_steps=n, watch=watch)
    x = qp.feasible(start)
    g = qp.gradient(x)
    free = qp.interior(x)
    if not free.any():  # F is never empty, so that it always gives a b
        free[np.where(x < qp.hi, g, np.inf).argmin()] = True
    F = WorkingSet(qp, free.nonzero()[0])
    if watch is not None:
        watch("seeded" if cold else "start", x, F=F.rows)

    for iteration in range(1, max_iter + 1):
        _minimize_over(F, x, g, watch)
        threshold = _threshold(qp, x, tol)
        j, violation = _worst_violator(F, x, g)
        if violation <= threshold:  # optimal, unless rounding has piled up: look afresh
            x = qp.feasible(x)
            g = qp.gradient(x)
            j, violation = _worst_violator(F, x, g)
            if violation <= threshold:
                return _tidy(qp, x, threshold), iteration
        if j not in F.rows:
            if watch is not None:
                watch("free", x, j, F=F.rows)
            F.add(j)
    return x, max_iter


def _minimize_over(F: WorkingSet, x: Array, g: Array, watch: Watcher | None) -> None:
    """Move x to the minimum over F, dropping from F each entry that meets a bound on the way."""
    qp, rows = F.qp, F.rows
    before, g_F = x[rows], g[rows]
    while len(F.rows) > 1:
        d, x_F = F.newton_step(g_F), x[F.rows]
        bound = np.where(d > 0, qp.hi[F.rows], qp.lo[F.rows])
        room = (abs(bound - x_F) + TINY) / (abs(d) + TINY)  # the share of d that each can take
        k = int(room.argmin())
        if room[k] >= 1:  # the whole step stays in the box
            x[F.rows] = x_F + d
            if watch is not None:
                watch("solve", x, F=F.rows)
            break
        t, blocker = room[k], F.rows[k]  # it blocks the way: stop there, and leave it on its bound
        x[F.rows] = x_F + t * d
        x[blocker] = bound[k]
        F.drop(k)
        if watch is not None:
            watch("block", x, blocker, F=F.rows)
        # The whole step would have levelled g_F, so a share t of it leaves 1 − t of its
        # differences. Only those matter: b absorbs any constant.
        g_F = (1 - t) * np.concatenate([g_F[:k], g_F[k + 1 :]])
    g += qp.push(rows, x[rows] - before)


def _worst_violator(F: WorkingSet, x: Array, g: Array) -> tuple[int, float]:
    """At the minimum over F, g + b = 0 on F. That gives b, and b judges every other entry."""
    b = -g[F.rows].sum() / len(F.rows)
    violations = F.qp.violations(x, g + b)
    j = int(violations.argmax())
    return j, violations[j]


def _threshold(qp: BoxQP, x: Array, tol: float) -> float:
    """The violation that we accept: `tol`, unless rounding hides anything that small."""
    if EPS * qp.rho * abs(x).sum() > HOPELESS * qp.scale:
        raise PrecisionError("The QP is unbounded, or too badly scaled. Rescale the data.")
    return max(tol * qp.scale, qp.noise(x))


def _tidy(qp: BoxQP, x: Array, threshold: float) -> Array:
    """Put on its bound each entry that is off it by rounding, if the gradient will not notice."""
    harmless = threshold / np.maximum(qp.diagonal, qp.rho)
    return qp.snap(x, np.minimum(ON_BOUND * np.abs(x).max(), harmless))
