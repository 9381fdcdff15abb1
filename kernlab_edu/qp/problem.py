"""The one quadratic program behind the course's dual problems."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy.linalg.blas import dasum

from .._validation import Array, InputError, Mask, Rows
from ..kernels.lazy import Gram

EPS = float(np.finfo(float).eps)
CACHE = 2**16  # numbers that the processor keeps at hand


class PrecisionError(InputError):
    """The minimum is at infinity, or too far out for floating point to tell the difference."""


class Watcher(Protocol):
    """Is told of each step of a solver: its name, the new x, who is concerned, and the free F."""

    def __call__(self, event: str, x: Array, *rows: int, F: Rows | None = None) -> None: ...


@dataclass(frozen=True, eq=False)
class BoxQP:
    """minimize ½ xᵀ(K + diag(ridge))x + qᵀx   subject to   Σx = total,  lo ≤ x ≤ hi

    K is symmetric and positive; bounds may be infinite. With g the gradient at x and b the
    multiplier of the equality, x is optimal exactly when

        gᵢ + b ≥ 0 wherever xᵢ can rise,   gᵢ + b ≤ 0 wherever xᵢ can fall.

    `scale` is the size of a typical gradient: tolerances are relative to it.
    """

    K: Gram
    q: Array
    lo: Array
    hi: Array
    ridge: Array
    total: float = 0.0
    scale: float = 1.0

    @classmethod
    def without_sum(cls, K: Array, q: Array, lo: Array, scale: float) -> "BoxQP":
        """The QP with x ≥ lo alone. A last entry, free and of no cost, takes up the sum."""
        padded, hi = np.zeros((len(q) + 1,) * 2), np.full(len(q) + 1, np.inf)
        padded[:-1, :-1] = K
        return cls(padded, np.r_[q, 0], np.r_[lo, -np.inf], hi, np.zeros(len(hi)), scale=scale)

    @cached_property
    def rho(self) -> float:
        """The size of K's entries."""
        return largest(self.K.diagonal()) or 1.0

    @cached_property
    def diagonal(self) -> Array:
        return self.K.diagonal() + self.ridge

    @cached_property
    def _ridged(self) -> bool:
        return bool(np.count_nonzero(self.ridge))

    @cached_property
    def _rounding(self) -> Array:
        return EPS * np.sqrt(self.rho * np.abs(self.K.diagonal()))

    def noise(self, x: Array) -> float:
        """How far rounding can move an entry of the gradient, as |Kᵢⱼ| ≤ √(ρ Kⱼⱼ)."""
        return float(self._rounding.dot(abs(x)))

    def push(self, rows: Rows, d: Array) -> Array:
        """The change in the gradient when x[rows] moves by d. It reads only those rows of K."""
        if (half := len(rows) // 2) * len(self.q) > CACHE / 2:
            return self.push(rows[:half], d[:half]) + self.push(rows[half:], d[half:])
        change = d.dot(self.K.take(rows, axis=0))
        if self._ridged:
            change[rows] += self.ridge[rows] * d
        return change

    def block(self, rows: Rows) -> Array:
        """K[rows, rows]"""
        return self.K.take(rows, axis=0).take(rows, axis=1)

    def gradient(self, x: Array) -> Array:
        if not isinstance(self.K, np.ndarray):
            return self.K @ x + self.ridge * x + self.q
        rows = x.nonzero()[0]
        return self.push(rows, x[rows]) + self.q

    def interior(self, x: Array) -> Mask:
        return (self.lo < x) & (x < self.hi)

    def side(self, x: Array) -> Array:
        """+1 where x can only fall, −1 where it can only rise, and 0 elsewhere."""
        return np.subtract(x > self.lo, x < self.hi, dtype=float)

    def violations(self, x: Array, r: Array) -> Array:
        """By how much each r = g + b has the wrong sign."""
        return abs(r) * np.where(r > 0, x > self.lo, x < self.hi)

    def feasible(self, x: Array) -> Array:
        """Clip x to the box, then mend its sum, moving interior entries before any other."""
        x = np.minimum(np.maximum(x, self.lo), self.hi)
        missing, rounding = self.total - x.sum(), 8 * EPS * max(dasum(x), abs(self.total))
        if abs(missing) > rounding:
            target = self.hi if missing > 0 else self.lo
            for i in np.argsort(~self.interior(x), kind="stable"):
                if abs(target[i] - x[i]) > abs(missing):
                    x[i] += missing
                    return x
                missing, x[i] = missing - (target[i] - x[i]), target[i]
                if abs(missing) <= rounding:
                    return x
            if abs(self.total - x.sum()) > rounding:  # `missing` has rounding of its own by now
                raise InputError(f"No point of the box sums to {self.total:g}. Widen the bounds.")
        return x

    def snap(self, x: Array, within: Array | float) -> Array:
        """Put on its nearer bound each entry that is that close to it."""
        return snap(x, self.lo, self.hi, within)


def snap(x: Array, lo: Array, hi: Array, within: Array | float) -> Array:
    nearer = np.where(x - lo <= hi - x, lo, hi)
    return np.where(abs(x - nearer) <= within, nearer, x)


def largest(values: Array) -> float:
    """`values.max()`, which on short vectors takes three times as long."""
    return float(values[values.argmax()])


def multiplier(g: Array, can_rise: Mask, can_fall: Mask) -> float:
    """The b that makes the violations smallest in total.

    An entry that can rise asks for b ≥ −gᵢ, one that can fall for b ≤ −gᵢ. Sort all these
    limits: the best b has as many below it as there are entries that can rise. At an optimum
    that is the common value of the interior entries or, if there is none, the middle of the
    interval of valid b. Elsewhere it is a median, which a few wrong entries cannot drag away.
    """
    limits = -np.concatenate([g[can_rise], g[can_fall]])
    limits.sort()
    k = int(np.count_nonzero(can_rise))
    middle = limits[max(k - 1, 0) : k + 1]
    return float(middle[0] + middle[-1]) / 2 if len(middle) else 0.0


def signed_multiplier(g: Array, y: Array, above_zero: Mask, below_cap: Mask) -> float:
    """The same b for x = y ∘ α, from where α lies: x rises with α if y = +1, against it if not."""
    up = y > 0
    return multiplier(g, np.where(up, below_cap, above_zero), np.where(up, above_zero, below_cap))


@dataclass(frozen=True, eq=False)
class QPSolution:
    """A point x of the QP with its gradient g, and what follows from them."""

    qp: BoxQP
    x: Array
    g: Array
    iterations: int

    @classmethod
    def at(cls, qp: BoxQP, x: Array, iterations: int = 0) -> "QPSolution":
        return cls(qp, x, qp.gradient(x), iterations)

    @cached_property
    def b(self) -> float:
        """The multiplier of Σx = total."""
        return multiplier(self.g, self.x < self.qp.hi, self.x > self.qp.lo)

    @property
    def objective(self) -> float:
        return float(self.x.dot(self.g + self.qp.q)) / 2

    @property
    def error(self) -> float:
        """The largest violation, or the rounding noise if larger, relative to the scale."""
        violation = largest(self.qp.violations(self.x, self.g + self.b))
        return max(violation, self.qp.noise(self.x)) / self.qp.scale
