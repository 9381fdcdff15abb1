"""A frame of SVDDLab against the usual recipe: `interact`, `OneClassSVM` and a new figure."""

from functools import partial

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from sklearn.svm import OneClassSVM

from kernlab_edu import datasets
from kernlab_edu.widgets import L0SVDDLab, SVDDLab

from .timing import Figure, interleaved

X = datasets.islands(200).X
MU, BANDWIDTH, FRAMES = 0.025, 4.0, 40
GRID = np.meshgrid(np.linspace(-5.5, 5.5, 100), np.linspace(-5, 5, 100))  # as the lab's
PATH_MUS = np.geomspace(0.0051, 1, 61)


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
    paths, figures = (np.array([alpha for _, alpha in fits]), np.array(radii)), []
    for i, (name, values) in enumerate({"mu": (0.007, 0.3), "bandwidth": (0.5, 50)}.items()):
        full, plane = usual_recipe(paths), usual_recipe(None)
        lab, bare = (
            SVDDLab(X, mu=MU, bandwidth=BANDWIDTH, hide=h) for h in ([], ["path", "radius"])
        )
        display(lab, bare)
        rivals = {
            "lab": partial(setattr, lab, name),
            "usual": partial(setattr, full.children[i], "value"),
            "bare lab": partial(setattr, bare, name),
            "bare usual": partial(setattr, plane.children[i], "value"),
        }
        ms = interleaved(rivals, np.geomspace(*values, FRAMES))
        for panels, key in (("three panels", ""), ("plane alone", "bare ")):
            ours, theirs = ms[f"{key}lab"], ms[f"{key}usual"]
            title = f"SVDDLab frame, moving {name.replace('mu', 'μ')}, {panels}"
            detail = f"{ours:.1f} ms against {theirs:.0f} ms"
            figures.append(Figure(title, theirs / ours, "× faster", detail, at_least=10))

    display(l0 := L0SVDDLab(datasets.disc(194, at=(5, 0)), mu0=0.12))
    ms = interleaved({"lab": partial(setattr, l0, "gamma")}, np.geomspace(0.3, 3, FRAMES))
    return [*figures, Figure("L0SVDDLab frame, moving γ", ms["lab"], "ms", "a whole loop each")]
