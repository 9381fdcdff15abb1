"""One door to both solvers, and the rule that an inexact answer is never silent."""

import warnings

from .._validation import Array, check_choice, check_whole
from .active_set import active_set
from .problem import BoxQP, PrecisionError, QPSolution, Watcher
from .twin import twin

ACCURATE = 1e-4  # the largest relative KKT error of a result that calls itself converged


class ConvergenceWarning(UserWarning):
    """A result is less accurate than promised. Its `converged` is False."""


def solve(
    qp: BoxQP,
    start: Array | None = None,
    method: str = "active_set",
    max_iter: int | None = None,
    tol: float = 1e-9,
    watch: Watcher | None = None,
) -> QPSolution:
    """Solve the QP by the named method. Only the active set can use `start`, `tol` and `watch`."""
    if max_iter is not None:
        max_iter = check_whole("max_iter", max_iter, 1)
    if check_choice("method", method, ("active_set", "cvxpy")) == "cvxpy":
        return QPSolution.at(qp, *twin(qp, max_iter=max_iter))
    try:
        return active_set(qp, start, tol=tol, max_iter=max_iter, watch=watch)
    except PrecisionError:
        if start is None:
            raise
        return solve(qp, None, method, max_iter, tol, watch)  # the start may have been to blame


def converged(error: float, stacklevel: int = 3) -> bool:
    """Whether a relative error is small enough. If not, warn."""
    if not error <= ACCURATE:
        warnings.warn(
            f"The solver did not converge: optimality holds only to about {error:.1g}. "
            "Rescale the data, regularize more, or raise max_iter if you set it.",
            ConvergenceWarning,
            stacklevel=stacklevel,
        )
    return error <= ACCURATE
