"""String kernels on the E. coli promoters, if KERNLAB_EDU_DATA has them: time and accuracy."""

import os
import time
from pathlib import Path

import numpy as np

from kernlab_edu import kernels as k
from kernlab_edu.solvers import svm_dual

from .timing import Figure

KERNELS = [*map(k.Spectrum, range(2, 8)), k.Subsequence(3), k.Subsequence(5), k.LocalAlignment()]
C = 10


def leave_one_out(K: np.ndarray, y: np.ndarray) -> float:
    without = (svm_dual(K, y, C, weights=weights) for weights in 1 - np.eye(len(y)))
    return float(np.mean([y[i] * svm.decision(K[i]) > 0 for i, svm in enumerate(without)]))


def measure() -> list[Figure]:
    if not (folder := os.environ.get("KERNLAB_EDU_DATA")):
        print("The promoters are skipped: KERNLAB_EDU_DATA is not set.")
        return []
    X, labels = np.loadtxt(Path(folder) / "promoters.csv", str, delimiter=",", skiprows=1).T
    y = labels.astype(float)
    majority = 100 * max(np.mean(y > 0), np.mean(y < 0))
    figures = [Figure("promoters, majority class", majority, "% right", f"{len(y)} sequences")]
    for kernel in KERNELS:
        start = time.perf_counter()
        K = k.Normalized(kernel)(X)
        detail = f"Gram matrix in {time.perf_counter() - start:.2f} s"
        name = f"promoters, {type(kernel).__name__}({getattr(kernel, 'length', '')})"
        figures.append(Figure(name, 100 * leave_one_out(K, y), "% right", detail))
    return figures
