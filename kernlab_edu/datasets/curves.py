"""Curves to regress: one feature x, sorted, and a real y with Gaussian `noise`.

Except in `sinc`, one x is drawn from each of n equal slices of [0, 10].
"""

from collections.abc import Callable

import numpy as np

from .._validation import Array, check_whole
from .dataset import Dataset
from .generated import blurred


def wave(n: int = 30, *, noise: float = 0.25, seed: int = 0) -> Dataset:
    """y = sin x + x/5: smooth, on a rising line."""
    return _sample(lambda x: np.sin(x) + x / 5, n, noise, seed)


def step(n: int = 30, *, noise: float = 0.1, seed: int = 0) -> Dataset:
    """y = −1 before x = 5, and +1 after: a jump, which no smooth kernel likes."""
    return _sample(lambda x: np.where(x < 5, -1.0, 1.0), n, noise, seed)


def sinc(n: int = 60, *, noise: float = 0.1, seed: int = 0) -> Dataset:
    """y = sin(πx) / (πx), at evenly spaced x on [−3, 3]."""
    x, seed = np.linspace(-3, 3, check_whole("n", n, 1)), check_whole("seed", seed, 0)
    return Dataset(x[:, None], blurred(np.sinc(x), noise, np.random.default_rng(seed)), ("x",))


CURVES = {"wave": wave, "step": step, "sinc": sinc}


def _sample(f: Callable[[Array], Array], n: int, noise: float, seed: int) -> Dataset:
    n, rng = check_whole("n", n, 1), np.random.default_rng(check_whole("seed", seed, 0))
    x = (np.arange(n) + rng.uniform(size=n)) * 10 / n
    return Dataset(x[:, None], blurred(f(x), noise, rng), ("x",))
