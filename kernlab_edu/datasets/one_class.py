"""One class in the plane, drawn from a known density, so that a ball can be set against the truth.

Every generator takes the number of points `n` and a `seed`. Labels are +1, but for the outliers
that `disc` plants: theirs is −1.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Array, InputError, check_points, check_positive, check_vector, check_whole
from .dataset import Dataset

ISLANDS = np.array([[-2.5, -1.4], [2.5, -1.4], [0.0, 2.9]])  # about 5 apart
ISLAND, BANANA, RING = 0.6, 0.4, 0.25  # standard deviations


@dataclass(frozen=True, eq=False, repr=False)
class Sample(Dataset):
    """A data set that knows the density from which it was drawn."""

    name: str

    def density(self, X: ArrayLike) -> Array:
        """The true density at these points of the plane."""
        X = check_points(X)
        if X.shape[1] != 2:
            raise InputError(f"The density is on the plane: X needs 2 columns, not {X.shape[1]}.")
        return DENSITIES[self.name][0](*X.T)

    def level(self, mass: float) -> float:
        """The p for which the level set {density ≥ p} holds this share of the mass.

        >>> round(cloud().level(0.9) * 2 * np.pi, 2)  # for a Gaussian, 2πp = 1 − mass
        0.1
        """
        if check_positive("mass", mass) >= 1:
            raise InputError(f"mass is a share: it must be below 1, not {mass!r}.")
        return level(self.name, mass)


def cloud(n: int = 100, *, seed: int = 0) -> Sample:
    """A standard Gaussian. Its level sets are discs."""
    n, rng = _begin(n, seed)
    return _sample("cloud", rng.standard_normal((n, 2)))


def banana(n: int = 200, *, seed: int = 0) -> Sample:
    """A Gaussian bent along the parabola x₂ = x₁²/2 − 1."""
    n, rng = _begin(n, seed)
    t, blur = rng.standard_normal((n, 2)).T
    return _sample("banana", np.c_[t, t**2 / 2 - 1 + BANANA * blur])


def ring(n: int = 200, *, seed: int = 0) -> Sample:
    """A blurred circle of radius 2. Its mean is where it has no points."""
    n, rng = _begin(n, seed)
    return _sample("ring", _polar(rng.normal(2, RING, n), rng))


def islands(n: int = 150, *, seed: int = 0) -> Sample:
    """Three round Gaussians, well apart. Row i comes from island i mod 3."""
    n, rng = _begin(n, seed)
    return _sample("islands", np.resize(ISLANDS, (n, 2)) + ISLAND * rng.standard_normal((n, 2)))


def disc(n: int = 60, *, outliers: int = 6, at: ArrayLike = (10, 0), seed: int = 0) -> Sample:
    """n points uniform in the unit disc, then some `outliers`: a standard Gaussian around `at`.

    The density is that of the disc alone.
    """
    n, rng = _begin(n, seed)
    inliers = _polar(np.sqrt(rng.uniform(size=n)), rng)
    far = rng.standard_normal((check_whole("outliers", outliers, 0), 2))
    X = np.vstack([inliers, far + check_vector("at", at, 2, per="feature")])
    return Sample(X, np.where(np.arange(len(X)) < n, 1, -1), ("x₁", "x₂"), "disc")


def _bell(t: Array, sigma: float = 1.0) -> Array:
    return np.exp(-((t / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))


def _ring(u: Array, v: Array) -> Array:
    r = np.hypot(u, v)
    return _bell(r - 2, RING) / (2 * np.pi * np.maximum(r, RING))


def _islands(u: Array, v: Array) -> Array:
    return np.mean([_bell(u - a, ISLAND) * _bell(v - b, ISLAND) for a, b in ISLANDS], axis=0)


# Each density, and the half-width of a square about the origin that holds nearly all its mass.
DENSITIES: dict[str, tuple[Callable[[Array, Array], Array], float]] = {
    "cloud": (lambda u, v: _bell(u) * _bell(v), 5.0),
    "banana": (lambda u, v: _bell(u) * _bell(v - u**2 / 2 + 1, BANANA), 8.0),
    "ring": (_ring, 3.5),
    "islands": (_islands, 6.0),
    "disc": (lambda u, v: (np.hypot(u, v) <= 1) / np.pi, 1.1),
}
SAMPLERS: dict[str, Callable[..., Sample]] = {
    make.__name__: make for make in (cloud, banana, ring, islands, disc)
}


@cache
def tabulated(name: str) -> tuple[Array, Array]:
    """Grid lines, the same both ways, and the density on them with a row per x₂."""
    density, half = DENSITIES[name]
    lines = np.linspace(-half, half, 301)
    return lines, density(*np.meshgrid(lines, lines))


@cache
def _ranked(name: str) -> tuple[Array, Array]:
    heights = np.sort(tabulated(name)[1], axis=None)[::-1]
    return heights, heights.cumsum() / heights.sum()


def level(name: str, mass: float) -> float:
    """Take the grid's cells, the densest first, until they hold the mass."""
    heights, held = _ranked(name)
    return float(heights[np.searchsorted(held[:-1], mass)])


def _begin(n: int, seed: int) -> tuple[int, np.random.Generator]:
    return check_whole("n", n, 1), np.random.default_rng(check_whole("seed", seed, 0))


def _polar(radii: Array, rng: np.random.Generator) -> Array:
    angles = rng.uniform(0, 2 * np.pi, len(radii))
    return radii[:, None] * np.c_[np.cos(angles), np.sin(angles)]


def _sample(name: str, X: Array) -> Sample:
    return Sample(X, np.ones(len(X), dtype=int), ("x₁", "x₂"), name)
