"""Four test signals of the wavelet literature, on [0, 1]."""

import numpy as np

from .._validation import Array, check_choice, check_whole
from .dataset import Dataset
from .generated import blurred

JUMPS = (4, -5, 3, -4, 5, -4.2, 2.1, 4.3, -3.1, 2.1, -4.2)
JUMPS_AT = (0.1, 0.13, 0.15, 0.23, 0.25, 0.4, 0.44, 0.65, 0.76, 0.78, 0.81)


def _spikes(x: Array) -> Array:
    places, sharpness = [0.23, 0.33, 0.47, 0.69, 0.83], np.array([500, 2000, 8000, 16000, 32000])
    return np.exp(-sharpness * (x[:, None] - places) ** 2) @ [1, 2, 4, 3, 1]


SIGNALS = {
    "linchirp": lambda x: np.sin(32 * np.pi * x**2),
    "wave": lambda x: 0.2 * np.cos(4 * np.pi * x) + 0.1 * np.cos(24 * np.pi * x),
    "blocks": lambda x: (x[:, None] >= JUMPS_AT) @ np.array(JUMPS),
    "spikes": _spikes,
}


def signal(name: str, n: int = 512, *, noise: float = 0.2, seed: int = 0) -> Dataset:
    """One of "linchirp", "wave", "blocks" and "spikes", at n evenly spaced x.

    Before the noise is added, each has the mean 0 and the variance 1 over [0, 1].
    """
    f = SIGNALS[check_choice("The signal", name, SIGNALS)]
    x, dense = np.linspace(0, 1, check_whole("n", n, 2)), f(np.linspace(0, 1, 20_001))
    rng = np.random.default_rng(check_whole("seed", seed, 0))
    return Dataset(x[:, None], blurred((f(x) - dense.mean()) / dense.std(), noise, rng), ("x",))
