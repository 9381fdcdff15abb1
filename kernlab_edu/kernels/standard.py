"""The usual kernels on vectors."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from .._validation import Array, check_number, check_positive, check_whole
from .base import Kernel


@dataclass(frozen=True)
class Linear(Kernel):
    """k(s, t) = sᵀt

    >>> Linear()([[1, 2], [3, 0]])
    array([[5., 3.],
           [3., 9.]])
    """

    def _matrix(self, X: Array, Z: Array) -> Array:
        return X @ Z.T

    def _diagonal(self, X: Array) -> Array:
        return np.vecdot(X, X)

    def _on_grid(self, X: Array, coef: Array, xs: Array, ys: Array) -> Array:
        w = coef @ X
        return w[0] * xs + w[1] * ys[:, None]

    positive = True
    _ignores_origin = True


@dataclass(frozen=True)
class Polynomial(Kernel):
    """k(s, t) = (sᵀt + offset)^degree, positive when offset ≥ 0.

    >>> Polynomial(2, 1)([[1, 2]], [[3, 0]])
    array([[16.]])
    """

    degree: int = 2
    offset: float = 1.0

    def __post_init__(self) -> None:
        self._keep(
            degree=check_whole("degree", self.degree, 1), offset=check_number("offset", self.offset)
        )

    def _matrix(self, X: Array, Z: Array) -> Array:
        return (X @ Z.T + self.offset) ** self.degree

    def _diagonal(self, X: Array) -> Array:
        return (np.vecdot(X, X) + self.offset) ** self.degree

    @property
    def positive(self) -> bool:
        return self.offset >= 0

    @property
    def _ignores_origin(self) -> bool:
        return self.degree == 1


@dataclass(frozen=True)
class Gaussian(Kernel):
    """k(s, t) = exp(−‖s − t‖² / bandwidth). scikit-learn's gamma is 1 / bandwidth.

    >>> np.log(Gaussian(2)([[0, 0]], [[3, 4]]))
    array([[-12.5]])
    """

    bandwidth: float = 1.0

    def __post_init__(self) -> None:
        self._keep(bandwidth=check_positive("bandwidth", self.bandwidth))

    def _matrix(self, X: Array, Z: Array) -> Array:
        K = cdist(X, Z, "sqeuclidean")  # from differences, so exact far from the origin too
        K /= -self.bandwidth
        return np.exp(K, out=K)

    def _diagonal(self, X: Array) -> Array:
        return np.ones(len(X))

    def _on_grid(self, X: Array, coef: Array, xs: Array, ys: Array) -> Array:
        # exp(−(u² + v²)/b) = exp(−u²/b) exp(−v²/b): one exponential per grid line, not per cell.
        across, up = self._matrix(X[:, :1], xs[:, None]), self._matrix(ys[:, None], X[:, 1:])
        return (up * coef) @ across

    positive = True
    _ignores_origin = True


@dataclass(frozen=True)
class Tanh(Kernel):
    """k(s, t) = tanh(scale · sᵀt + offset). Popular, yet in general not positive.

    >>> Tanh(0.5, -1)([[1, 0]], [[2, 7]])
    array([[0.]])
    """

    scale: float = 1.0
    offset: float = 0.0

    def __post_init__(self) -> None:
        self._keep(
            scale=check_number("scale", self.scale), offset=check_number("offset", self.offset)
        )

    def _matrix(self, X: Array, Z: Array) -> Array:
        return np.tanh(self.scale * (X @ Z.T) + self.offset)


def spread(X: Array, weights: Array | None = None) -> float:
    """The mean squared distance from the points to their centre: a bandwidth's natural unit."""
    if len(X) == 0 or not np.ptp(X, axis=0).any():
        return 1.0
    centred = X - np.average(X, axis=0, weights=weights)
    return float(np.average((centred**2).sum(axis=1), weights=weights))
