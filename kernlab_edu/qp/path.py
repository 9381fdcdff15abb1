"""The exact path: the solution x(c) of the QP as its box c·lo ≤ x ≤ c·hi grows.

While no entry meets or leaves a bound, the optimality conditions are linear in c, so x(c) is
piecewise linear. Each piece needs a slope v = dx/dc, and a length.

`qp` is the problem for c = 1, so qp.lo and qp.hi are also the speeds at which the bounds move.
With r = g + b, each entry is in one of these cases:

    where it is             for an SVM                    its slope
    on lo, held by r > 0    off its margin                v = lo
    on hi, held by r < 0    off its margin                v = hi
    inside, so r = 0        a support point               free
    on lo, with r = 0       about to change group         v ≥ lo
    on hi, with r = 0       about to change group         v ≤ hi
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .._validation import Array, Mask
from .active_set import active_set
from .problem import BoxQP, QPSolution
from .solve import ACCURATE

TIE = 1e-9  # |g + b|, relative to the scale, under which an entry is free to leave its bound
FLAT = 1e-14  # the accuracy of slopes
ON_BOUND = 1e-11  # a distance to a bound, relative to the largest entry, that is only rounding


def follow(qp: BoxQP, c: float, c_max: float) -> Iterator[tuple[float, float, Array, Array]]:
    """Yield each piece as (c, end, x, v): from c to end, the solution is x + (· − c) v.

    The pieces stop short of c_max if rounding takes over, or after 100 n + 1000 of them.
    """
    box = grown(qp, c)
    x = onto(box, active_set(box, tol=TIE / 100)[0])
    b, v = QPSolution.at(box, x).b, x / c
    for _ in range(100 * len(x) + 1000):
        r = box.gradient(x) + b
        tie = max(TIE * qp.scale, 10 * box.noise(x))
        if max(tie, box.violations(x, r).max()) > ACCURATE * qp.scale:
            return
        # The table above: which entries are held, and the range of each slope.
        can_rise, can_fall = x < box.hi, x > box.lo
        loose = (can_rise & (r <= tie)) | (can_fall & (r >= -tie))
        held = ~loose
        v_lo = np.where(can_fall, np.where(held, qp.hi, -np.inf), qp.lo)
        v_hi = np.where(can_rise, np.where(held, qp.lo, np.inf), qp.hi)

        # If the loose entries cannot keep Σv = 0, b is not unique: slide it to loosen another.
        rounding = ON_BOUND * (qp.hi - qp.lo).max()
        must_fall = v_lo.sum() > rounding or not can_rise.any()
        if v_lo.sum() > rounding or v_hi.sum() < -rounding or held.all():
            b -= r[held & can_fall].max() if must_fall else r[held & can_rise].min()
            continue
        v, r_slope, b_slope = _slopes(qp, loose, v_lo, v_hi, v)

        step = min(
            _first_zero(x - box.lo, v - qp.lo, can_fall),  # an entry meets its lower bound,
            _first_zero(box.hi - x, qp.hi - v, can_rise),  # or its upper bound,
            _first_zero(np.abs(r), np.sign(r) * r_slope, held & (qp.lo < qp.hi)),  # or is let go
        )
        yield c, min(c + step, c_max), x, v
        if c + step >= c_max:
            return
        c, b, box = c + step, b + step * b_slope, grown(qp, c + step)
        x = onto(box, x + step * v)


def grown(qp: BoxQP, c: float) -> BoxQP:
    """The QP with its box scaled by c."""
    return replace(qp, lo=c * qp.lo, hi=c * qp.hi)


def onto(box: BoxQP, x: Array) -> Array:
    """Put back on its bound each entry that only rounding keeps off it."""
    return box.snap(x, ON_BOUND * np.abs(x).max())


def _slopes(qp: BoxQP, loose: Mask, lo: Array, hi: Array, v: Array) -> tuple[Array, Array, float]:
    """The slopes of x, of r = g + b, and of b, starting from the last piece's v.

    Differentiating the optimality conditions in c gives those of another box QP:

        minimize ½ vᵀKv   subject to   Σv = 0,  lo ≤ v ≤ hi.

    With only free slopes this is the linear system of lesson 10. As a QP, it also copes with ties
    and singular matrices.
    """
    L, v = loose.nonzero()[0], np.clip(v, lo, hi)
    riding = np.where(loose, 0.0, v)
    pull = qp.K @ riding
    scale = max(np.abs(pull[L]).max(), qp.rho * (qp.hi - qp.lo).max())
    small = BoxQP(qp.K[L[:, None], L], pull[L], lo[L], hi[L], qp.ridge[L], -riding.sum(), scale)
    v[L] = active_set(small, v[L], tol=FLAT)[0]
    Kv = pull + qp.push(L, v[L])
    # Where b's slope has a range, take an end of it, so that some entry stays loose.
    rising = loose & (v < hi)
    b_slope = -float(Kv[rising].min() if rising.any() else Kv[loose].max())
    return v, Kv + b_slope, b_slope


def _first_zero(distance: Array, slope: Array, watched: Mask) -> float:
    """The first step at which a watched distance + step · slope reaches 0."""
    closing = watched & (slope < 0)
    return float((distance[closing] / -slope[closing]).min(initial=np.inf))
