"""Two classes in the plane, labelled −1 and +1.

Every generator takes the number of points `n`, the standard deviation `noise` of a Gaussian
blur added after labelling, and a `seed`. Except in `checkers`, the classes alternate down the
rows, so they are balanced.
"""

import numpy as np

from .._validation import Array, InputError, check_number, check_whole
from .dataset import Dataset


def blobs(n: int = 100, *, noise: float = 0.8, seed: int = 0) -> Dataset:
    """Two round clouds, about (−1, −1) and (1, 1). The best border is a line."""
    y, rng = _begin(n, seed)
    return _blur(np.c_[y, y], y, noise, rng)


def moons(n: int = 100, *, noise: float = 0.25, seed: int = 0) -> Dataset:
    """Two half circles of radius 1, each hooked into the other."""
    y, rng = _begin(n, seed)
    angle = rng.uniform(0, np.pi, len(y))
    return _blur(y[:, None] * np.c_[np.cos(angle) - 0.5, np.sin(angle) - 0.25], y, noise, rng)


def circles(n: int = 100, *, noise: float = 0.2, seed: int = 0) -> Dataset:
    """A ring of radius 0.7 (+1) inside a ring of radius 1.5 (−1)."""
    y, rng = _begin(n, seed)
    angle, radius = rng.uniform(0, 2 * np.pi, len(y)), np.where(y > 0, 0.7, 1.5)
    return _blur(radius[:, None] * np.c_[np.cos(angle), np.sin(angle)], y, noise, rng)


def xor(n: int = 100, *, noise: float = 0.5, seed: int = 0) -> Dataset:
    """Four clouds about (±1, ±1), labelled by the product of the two signs."""
    y, rng = _begin(n, seed)
    side = rng.choice([-1, 1], len(y))
    return _blur(np.c_[side, side * y], y, noise, rng)


def checkerboard(n: int = 200, *, noise: float = 0.0, seed: int = 0) -> Dataset:
    """Uniform on the 4 × 4 squares of [0, 4]², with +1 on the square at the origin."""
    y, rng = _begin(n, seed)
    row = rng.integers(4, size=len(y))
    column = 2 * rng.integers(2, size=len(y)) + (row + (y < 0)) % 2
    return _blur(np.c_[column, row] + rng.uniform(size=(len(y), 2)), y, noise, rng)


def checkers(n: int = 200, *, overlap: float = 0.0, noise: float = 0.0, seed: int = 0) -> Dataset:
    """The board of the lessons on indefinite kernels: on [−2, 2]², since tanh minds the origin.

    Each square is wider than its place by the share `overlap`. Here the classes come at random.
    """
    y, rng = _begin(n, seed)
    if check_number("overlap", overlap) < 0:
        raise InputError(f"overlap is a share of a square: it must be 0 or more, not {overlap}.")
    corner, within = rng.integers(-2, 2, (len(y), 2)), rng.random((len(y), 2))
    X = corner + 0.5 + (1 + overlap) * (within - 0.5)
    return _blur(X, 1 - 2 * (corner.sum(axis=1) % 2), noise, rng)


def clown(n: int = 100, *, noise: float = 0.3, seed: int = 0) -> Dataset:
    """A round nose (+1) at the origin, above a wide parabolic smile (−1)."""
    y, rng = _begin(n, seed)
    t = rng.uniform(-2, 2, len(y))
    nose, smile = 0.3 * rng.standard_normal((len(y), 2)), np.c_[t, t**2 / 2 - 1.3]
    return _blur(np.where(y[:, None] > 0, nose, smile), y, noise, rng)


GENERATORS = {make.__name__: make for make in (blobs, moons, circles, xor, checkerboard, clown)}


def _begin(n: int, seed: int) -> tuple[Array, np.random.Generator]:
    y = np.resize([1, -1], check_whole("n", n, 2))
    return y, np.random.default_rng(check_whole("seed", seed, 0))


def _blur(X: Array, y: Array, noise: float, rng: np.random.Generator) -> Dataset:
    return Dataset(blurred(X, noise, rng), y, ("x₁", "x₂"))


def blurred(values: Array, noise: float, rng: np.random.Generator) -> Array:
    if check_number("noise", noise) < 0:
        raise InputError(f"noise is a standard deviation: it must be 0 or more, not {noise}.")
    return values + noise * rng.standard_normal(values.shape)
