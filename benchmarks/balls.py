"""A frame of SVDDLab against the usual recipe: `interact`, `OneClassSVM` and a new figure."""

from functools import partial

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from sklearn.svm import OneClassSVM

from kernlab_edu import datasets
from kernlab_edu.widgets import SVDDLab

from .frames import FRAMES, race
from .timing import Figure

X = datasets.islands(200).X.copy()
MU, BANDWIDTH = 0.025, 4.0
GRID = np.meshgrid(np.linspace(-5.5, 5.5, 100), np.linspace(-5, 5, 100))  # as the lab's
PATH_MUS = np.geomspace(0.0051, 1, 61)
SWEEPS = {"mu": np.geomspace(0.007, 0.3, FRAMES), "bandwidth": np.geomspace(0.5, 50, FRAMES)}


def fit(mu: float, bandwidth: float) -> tuple[OneClassSVM, np.ndarray]:
    svm = OneClassSVM(nu=1 / (len(X) * mu), gamma=1 / bandwidth).fit(X)
    alpha = np.zeros(len(X))
    alpha[svm.support_] = mu * svm.dual_coef_[0]
    return svm, alpha


def usual_recipe(paths: tuple[np.ndarray, np.ndarray] | None) -> ipywidgets.interactive:
    """The lab's three panels, with both paths given for free; or else the plane alone."""

    def draw(mu: float, bandwidth: float) -> None:
        svm, alpha = fit(mu, bandwidth)
        f = svm.decision_function(np.dstack(GRID).reshape(-1, 2)).reshape(GRID[0].shape)
        _, axes = plt.subplot_mosaic("A" if paths is None else "AB;AC", figsize=(9.6, 5.2), dpi=100)
        axes["A"].contourf(*GRID, f, levels=[0, np.inf], colors="wheat")
        axes["A"].contour(*GRID, f, levels=[0], colors="k")
        axes["A"].scatter(*X.T, c=alpha, s=40 + 100 * alpha / alpha.max(), edgecolors="k")
        axes["A"].set(xlabel="x1", ylabel="x2", aspect="equal")
        if paths is not None:
            axes["B"].loglog(PATH_MUS, paths[0], linewidth=1)
            axes["C"].semilogx(PATH_MUS, paths[1])
            for panel, name in (("B", "α"), ("C", "R²")):
                axes[panel].minorticks_off()  # the lab has none, and they are slow
                axes[panel].axvline(mu, color="k")
                axes[panel].set(xlabel="μ", ylabel=name)
        plt.show()

    mu = ipywidgets.FloatLogSlider(MU, min=-2.29, max=0)
    bandwidth = ipywidgets.FloatLogSlider(BANDWIDTH, min=-2, max=2)
    return ipywidgets.interact(draw, mu=mu, bandwidth=bandwidth).widget


def measure() -> list[Figure]:
    fits, K = [fit(mu, BANDWIDTH) for mu in PATH_MUS], SVDDLab(X, bandwidth=BANDWIDTH).kernel(X)
    radii = [
        1 + a @ K @ a - 2 * mu * s.offset_[0] for mu, (s, a) in zip(PATH_MUS, fits, strict=True)
    ]
    paths = (np.array([alpha for _, alpha in fits]), np.array(radii))
    lab = partial(SVDDLab, X, mu=MU, bandwidth=BANDWIDTH)
    return race(lab, lambda full: usual_recipe(paths if full else None), X, SWEEPS)
