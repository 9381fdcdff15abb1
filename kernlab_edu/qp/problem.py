"""The one quadratic program behind the course's dual problems."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from .._validation import Array, InputError, Mask, Rows

EPS = float(np.finfo(float).eps)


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

    K: Array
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
        return float(self.K.diagonal().max()) or 1.0

    @cached_property
    def diagonal(self) -> Array:
        return self.K.diagonal() + self.ridge

    @cached_property
    def _ridged(self) -> bool:
        return bool(self.ridge.any())

    @cached_property
    def _rounding(self) -> Array:
        return EPS * np.sqrt(self.rho * np.abs(self.K.diagonal()))

    def noise(self, x: Array) -> float:
        """How far rounding can move an entry of the gradient, as |Kᵢⱼ| ≤ √(ρ Kⱼⱼ)."""
        return float(self._rounding.dot(abs(x)))

    def push(self, rows: Rows, d: Array) -> Array:
        """The change in the gradient when x[rows] moves by d. It reads only those rows of K."""
        change = d.dot(self.K.take(rows, axis=0))
        if self._ridged:
            change[rows] += self.ridge[rows] * d
        return change

    def gradient(self, x: Array) -> Array:
        rows = x.nonzero()[0]
        if 4 * len(rows) < len(x):  # few support vectors: skip the other rows
            return self.push(rows, x[rows]) + self.q
        return self.K @ x + self.ridge * x + self.q

    def interior(self, x: Array) -> Mask:
        return (self.lo < x) & (x < self.hi)

    def violations(self, x: Array, r: Array) -> Array:
        """By how much each r = g + b has the wrong sign."""
        return np.maximum(r * (x > self.lo), -r * (x < self.hi))

    def feasible(self, x: Array) -> Array:
        """Clip x to the box, then mend its sum, moving interior entries before any other."""
        x = np.minimum(np.maximum(x, self.lo), self.hi)
        missing, rounding = self.total - x.sum(), 8 * EPS * max(abs(x).sum(), abs(self.total))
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
        nearer = np.where(x - self.lo <= self.hi - x, self.lo, self.hi)
        return np.where(np.abs(x - nearer) <= within, nearer, x)


def multiplier(g: Array, can_rise: Mask, can_fall: Mask) -> float:
    """The b that makes the violations smallest in total.

    An entry that can rise asks for b ≥ −gᵢ, one that can fall for b ≤ −gᵢ. Sort all these
    limits: the best b has as many below it as there are entries that can rise. At an optimum
    that is the common value of the interior entries or, if there is none, the middle of the
    interval of valid b. Elsewhere it is a median, which a few wrong entries cannot drag away.
    """
    limits = np.sort(np.concatenate([-g[can_rise], -g[can_fall]]))
    k = int(np.count_nonzero(can_rise))
    middle = limits[max(k - 1, 0) : k + 1]
    return float(middle[0] + middle[-1]) / 2 if len(middle) else 0.0


def signed_multiplier(g: Array, y: Array, above_zero: Mask, below_cap: Mask) -> float:
    """The same b for x = y ∘ α, from where α lies: x rises with α if y = +1, against it if not."""
    up = y > 0
    return multiplier(g, np.where(up, below_cap, above_zero), np.where(up, above_zero, below_cap))


@dataclass(frozen=True, eq=False)
class QPSolution:
    """A point x of the QP, its multiplier b, and the objective's value there."""

    x: Array
    b: float
    objective: float
    error: float  # the largest violation, or the rounding noise if larger, relative to the scale
    iterations: int

    @classmethod
    def at(cls, qp: BoxQP, x: Array, iterations: int = 0) -> "QPSolution":
        g = qp.gradient(x)
        b = multiplier(g, x < qp.hi, x > qp.lo)
        error = max(qp.violations(x, g + b).max(), qp.noise(x)) / qp.scale
        return cls(x, b, float(x @ (g + qp.q)) / 2, float(error), iterations)
