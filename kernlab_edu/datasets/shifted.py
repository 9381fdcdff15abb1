"""Covariate shift: the first feature is N(mean, deviation²), and y depends on x in one fixed way.

The defaults give a training sample; the classic test sample has mean 2 and deviation 0.25.
With one seed, the points slide smoothly as `mean` and `deviation` change.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Array, check_array, check_number, check_positive, check_whole
from .dataset import Dataset
from .generated import blurred


@dataclass(frozen=True, eq=False, repr=False)
class Shifted(Dataset):
    """A sample that knows the density of its first feature."""

    mean: float
    deviation: float

    def density(self, X: ArrayLike) -> Array:
        """That density at the rows of X, or at flat values of the first feature."""
        return np.exp(self._log_density(X))

    def ratio(self, train: "Shifted", X: ArrayLike) -> Array:
        """The true weights at X, up to 1e300: this sample's density over that of `train`."""
        return np.exp(np.minimum(self._log_density(X) - train._log_density(X), np.log(1e300)))

    def _log_density(self, X: ArrayLike) -> Array:
        x = check_array("X", X)
        z = ((x[:, 0] if x.ndim == 2 else x) - self.mean) / self.deviation
        return -(z**2) / 2 - np.log(self.deviation * np.sqrt(2 * np.pi))


def shifted_curve(
    n: int = 150, *, mean: float = 1.0, deviation: float = 0.5, noise: float = 0.25, seed: int = 0
) -> Shifted:
    """y = sin(πx)/(πx), with Gaussian `noise`."""
    x, rng = _inputs(n, mean, deviation, seed)
    return Shifted(x[:, None], blurred(np.sinc(x), noise, rng), ("x",), mean, deviation)


def shifted_classes(
    n: int = 150, *, mean: float = 1.0, deviation: float = 0.5, noise: float = 0.1, seed: int = 0
) -> Shifted:
    """+1 above that same curve and −1 below, up to `noise`. x₂ is N(0, 0.5²) in every sample."""
    x, rng = _inputs(n, mean, deviation, seed)
    height = rng.normal(0, 0.5, len(x))
    y = np.where(height > blurred(np.sinc(x), noise, rng), 1, -1)
    return Shifted(np.c_[x, height], y, ("x₁", "x₂"), mean, deviation)


def _inputs(n: int, mean: float, deviation: float, seed: int) -> tuple[Array, np.random.Generator]:
    rng = np.random.default_rng(check_whole("seed", seed, 0))
    z = rng.standard_normal(check_whole("n", n, 1))
    return check_number("mean", mean) + check_positive("deviation", deviation) * z, rng
