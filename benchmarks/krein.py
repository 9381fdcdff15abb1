"""Indefinite kernels: the lecture's two tables, and NPSVM against cvxpy."""

import itertools
import os
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cvxpy as cp
import numpy as np
from sklearn.model_selection import StratifiedKFold

from kernlab_edu import datasets, solvers
from kernlab_edu.datasets.dataset import Dataset
from kernlab_edu.estimators.libsvm import libsvm
from kernlab_edu.kernels import Epanechnikov, Gaussian, Tanh

from .mkl import on_all_cores
from .timing import Figure, interleaved

KERNELS = {"Gaussian": Gaussian(0.5), "tanh": Tanh(2, -2), "Epanechnikov": Epanechnikov(1)}
SOLVERS = {
    "libsvm": libsvm,
    "NPSVM": solvers.npsvm,
    "Constraint": partial(solvers.npsvm, constraint=True),
    "KSVM": solvers.ksvm,
    "clip": partial(solvers.repaired_svm, repair="clip"),
    "shift": partial(solvers.repaired_svm, repair="shift"),
    "IndefiniteSVM": solvers.indefinite_svm,
}
ROWS = list(itertools.product(KERNELS, SOLVERS))
CS = (0.01, 0.1, 1, 10, 100, 1000)
SIGMAS = np.array([0.1, 0.5, 1, 5, 10, 15, 25, 50, 100, 250, 500])
SIGNED = np.outer([1, -1], 2 ** np.arange(-5, 2, 1.5)).ravel()
SPLITS = 6


def clown(n: int, seed: int) -> Dataset:
    """An apple in a banana, closer together than in `datasets.clown`."""
    rng = np.random.default_rng(seed)
    t = rng.uniform(-3, 3, n // 2)
    banana, apple = np.c_[t, rng.normal(t**2)], rng.normal((0, 6), 0.5, (n // 2, 2))
    X = (np.r_[banana, apple] - (0, 4.5)) / (1.27, 2.55)
    return Dataset(X, np.repeat([-1, 1], n // 2), ())


def one_draw(make: Callable, seed: int) -> list[tuple[float, int]]:
    (X, y), test, found = make(200, seed=seed), make(3000, seed=seed + 1000), []
    for kernel, solver in ROWS:
        fit = SOLVERS[solver](KERNELS[kernel](X), y, 10)
        right = np.mean(np.sign(fit.decision(KERNELS[kernel](test.X, X))) == test.y)
        found.append((100 * right, len(fit.support)))
    return found


def synthetic() -> list[Figure]:
    makers = {"checkers": datasets.checkers, "checkers 10": partial(datasets.checkers, overlap=0.1)}
    targets = {"checkers, tanh, NPSVM": (86, np.inf), "checkers, tanh, libsvm": (50, 60)}
    figures = []
    for name, make in (makers | {"clown": clown}).items():
        runs = on_all_cores(name, partial(one_draw, make), list(range(20)))
        for row, (right, used) in zip(ROWS, runs.transpose(1, 2, 0), strict=True):
            title = ", ".join((name, *row))
            detail = f"{right.mean():.2f} ± {right.std(ddof=1):.2f}; {used.mean():.0f} vectors"
            figures.append(Figure(title, right.mean(), "% right", detail, *targets.get(title, ())))
    return figures


def held_out_hits(solver: Callable, K: np.ndarray, y: np.ndarray, folds: list) -> np.ndarray:
    """For each C, the points that ten-fold cross-validation gets right."""
    hits = np.zeros(len(CS))
    for kept, out in folds:
        fit, block = None, K[np.ix_(kept, kept)]
        for i, C in enumerate(CS):
            fit = solver(block, y[kept], C, start=fit)
            hits[i] += np.sum(np.sign(fit.decision(K[np.ix_(out, kept)])) == y[out])
    return hits


def one_split(data: Dataset, row: str, seed: int) -> tuple[float, int]:
    """The lecture's protocol. We read its √n as the root of the number of features."""
    (X, y), test = data.split(1 / 3, standardize=True, seed=seed)
    folds = list(StratifiedKFold(10, shuffle=True, random_state=seed).split(X, y))
    grid: list = [Gaussian(2 * sigma**2 * X.shape[1]) for sigma in SIGMAS]
    if "tanh" in row:
        grid = list(itertools.starmap(Tanh, itertools.product(SIGNED, SIGNED)))
    solver = solvers.npsvm if "NPSVM" in row else solvers.svm_dual
    with warnings.catch_warnings(action="error"):
        hits = np.array([held_out_hits(solver, kernel(X), y, folds) for kernel in grid])
    best, i = np.unravel_index(hits.argmax(), hits.shape)
    fit = solver(grid[best](X), y, CS[i])
    return 100 * np.mean(np.sign(fit.decision(grid[best](test.X, X))) == test.y), len(fit.support)


def uci() -> list[Figure]:
    if not (folder := os.environ.get("KERNLAB_EDU_DATA")):
        print("The UCI table is skipped: KERNLAB_EDU_DATA is not set.")
        return []
    figures = []
    for name in ("heart", "sonar", "breast"):
        table = np.loadtxt(Path(folder) / f"{name}.csv", delimiter=",", skiprows=1)
        for row in ("Gaussian, C-SVM", "Gaussian, NPSVM", "tanh, NPSVM"):
            job = partial(one_split, Dataset(table[:, :-1], table[:, -1], ()), row)
            right, used = on_all_cores(f"{name}, {row}", job, list(range(SPLITS))).T
            detail = f"± {right.std(ddof=1):.1f}; {used.mean():.0f} vectors"
            figures.append(Figure(f"{name}, {row}", right.mean(), "% right", detail))
    return figures


def speed() -> list[Figure]:
    def theirs(K: np.ndarray, y: np.ndarray, C: float) -> cp.Problem:
        alpha, b = cp.Variable(len(y)), cp.Variable()
        M = cp.sum_squares((np.outer(y, y) * K) @ alpha + b * y - 1) / 2
        rules = [y @ alpha == 0, alpha >= 0, alpha <= C]
        problem = cp.Problem(cp.Minimize(M), rules)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # the status tells
            problem.solve(cp.CLARABEL)
        return problem

    figures, boards = [], [datasets.checkers(200, seed=seed) for seed in range(8)]
    theirs(np.eye(2), np.array([-1, 1]), 1)  # its first call loads much
    for (name, kernel), C in itertools.product(KERNELS.items(), (0.1, 10)):
        ours, found = [], []
        rivals = {
            "npsvm": lambda data, ours=ours: ours.append(solvers.npsvm(*data).objective),
            "cvxpy": lambda data, found=found: found.append(theirs(*data)),
        }
        ms = interleaved(rivals, [(kernel(X), y, C) for X, y in boards])
        # Where Clarabel calls its own answer inaccurate, SCS judges ours, off the clock.
        exact = [p.value if p.status == cp.OPTIMAL else p.solve(cp.SCS, eps=1e-9) for p in found]
        np.testing.assert_allclose(ours, exact, rtol=1e-6)
        detail = f"{ms['npsvm']:.0f} ms against {ms['cvxpy']:.0f} ms"
        title = f"npsvm, {name}, C = {C}"
        figures.append(Figure(title, ms["cvxpy"] / ms["npsvm"], "× faster", detail, 1))
    return figures
