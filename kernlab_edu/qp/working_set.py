"""The linear algebra of the active-set method: a Cholesky factor that follows the free entries."""

import inspect

import numpy as np
from scipy.linalg import qr_delete
from scipy.linalg.blas import dtrsv
from scipy.linalg.lapack import dpotrf

from .._validation import Array, InputError, Rows
from .problem import BoxQP

_qr_delete = inspect.unwrap(qr_delete)  # without SciPy's batching, which would double its cost

JITTER = 1e-14  # relative to the size ρ of K's entries


class WorkingSet:
    """The entries F that may move, with the triangular R such that RᵀR = K_FF + ρ11ᵀ + jitter·I.

    The term ρ11ᵀ changes nothing for steps with Σd = 0, yet makes the matrix invertible whenever
    the step is unique. When it is not, the jitter turns the step into a very long one along a
    flat direction, which a bound then cuts short. Neither term enters the gradient, so neither
    biases the solution. Adding or dropping an entry costs |F|², where a new factor costs |F|³.
    """

    def __init__(self, qp: BoxQP, rows: Rows) -> None:
        self.qp, self.rows, self._ones = qp, rows, np.ones(len(qp.q))
        A = qp.block(rows) + qp.rho
        for attempt in range(8):
            self.jitter = JITTER * qp.rho * 10**attempt
            A.flat[:: len(rows) + 1] = qp.diagonal[rows] + (qp.rho + self.jitter)
            self.R, failed = dpotrf(A.T)
            if not failed:
                return
        raise InputError("K is not positive. Pass check_psd=True to see its lowest eigenvalue.")

    def mean(self, g: Array) -> float:
        """The mean of g over F."""
        return float(g[self.rows].dot(self._ones[: len(self.rows)])) / len(self.rows)

    def newton_step(self, g: Array) -> Array:
        """The d that minimizes ½ dᵀK_FF d + gᵀd under Σd = 0: it solves K_FF d + g + b1 = 0."""
        ones = self._ones[: len(g)]
        e = dtrsv(self.R, ones, trans=1)  # R⁻ᵀ1
        h = dtrsv(self.R, g - g[0], trans=1)  # R⁻ᵀg, less a constant that b absorbs
        d = dtrsv(self.R, e.dot(h) / e.dot(e) * e - h)
        return d - d.dot(ones) / len(d)

    def add(self, j: int) -> None:
        """Give R a last column, for entry j."""
        qp, m = self.qp, len(self.rows)
        column = dtrsv(self.R, qp.K[j].take(self.rows) + qp.rho, trans=1)
        R = np.zeros((m + 1, m + 1), order="F")
        R[:m, :m], R[:m, m] = self.R, column
        R[m, m] = (max(qp.diagonal[j] + qp.rho - column.dot(column), 0.0) + self.jitter) ** 0.5
        self.R, self.rows = R, np.concatenate([self.rows, [j]])

    def drop(self, k: int) -> None:
        """Take out R's column k, and rotate what remains back into a triangle."""
        Q = np.zeros(self.R.shape, order="F")  # SciPy wants a Q to rotate too; we need none
        _, R = _qr_delete(Q, self.R, k, which="col", overwrite_qr=True, check_finite=False)
        self.R = np.asfortranarray(R[:-1])
        self.rows = np.concatenate([self.rows[:k], self.rows[k + 1 :]])
