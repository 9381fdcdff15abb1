"""Gram matrices: time against scikit-learn's, and peak memory against the matrix's own size."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.gaussian_process.kernels import Matern, RationalQuadratic
from sklearn.metrics import pairwise

from kernlab_edu import kernels as k

from .timing import Figure, interleaved

PEERS: list[tuple[k.Kernel, Callable[..., Any]]] = [
    (k.Linear(), pairwise.linear_kernel),
    (k.Polynomial(3), partial(pairwise.polynomial_kernel, degree=3, gamma=1)),
    (k.Tanh(0.05), partial(pairwise.sigmoid_kernel, gamma=0.05, coef0=0)),
    (k.Cosine(), pairwise.cosine_similarity),
    (k.Gaussian(10), partial(pairwise.rbf_kernel, gamma=0.1)),
    (k.Laplacian(10), Matern(10, nu=0.5)),
    (k.Rational(8), RationalQuadratic(length_scale=2, alpha=1)),
    (k.ChiSquared(10), partial(pairwise.chi2_kernel, gamma=0.1)),
]
OTHERS = [
    k.LocalGaussian(10),
    k.Correlation(),
    k.HistogramIntersection(),
    k.Gaussian() + k.Linear(),
    k.Normalized(k.Linear() ** 2),
    k.SumDifference(lambda V: np.sqrt(np.vecdot(V, V))),
]


def peak(kernel: k.Kernel, X: np.ndarray) -> float:
    tracemalloc.start()
    K = kernel(X)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most / K.nbytes


def measure() -> list[Figure]:
    rng, figures = np.random.default_rng(0), []
    X, wide = rng.uniform(size=(2000, 50)), rng.uniform(size=(2000, 200))
    for ours, peer in PEERS:
        assert np.allclose(ours(X), peer(X))
        ms = interleaved({"ours": ours, "peer": peer}, [X] * 15)
        name, detail = type(ours).__name__, "{ours:.0f} ms against {peer:.0f} ms".format(**ms)
        ratio = ms["ours"] / ms["peer"]
        figures.append(Figure(f"Gram matrix, {name}", ratio, "× the time", detail, at_most=1.5))
    for points in (X, wide):
        peaks = {kernel: peak(kernel, points) for kernel in [*dict(PEERS), *OTHERS]}
        name = f"Gram matrix in {points.shape[1]} dimensions, highest peak"
        detail = f"of {len(peaks)} kernels; the median is {np.median([*peaks.values()]):.1f}"
        figures.append(Figure(name, max(peaks.values()), "× its size", detail, at_most=3))
    return figures
