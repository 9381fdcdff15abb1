"""A frame of SVMLab against the usual recipe: `interact`, `SVC` and a new matplotlib figure."""

from collections.abc import Callable
from functools import partial

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from sklearn.svm import SVC

from kernlab_edu import datasets
from kernlab_edu.widgets import SVMLab

from .timing import Figure, interleaved

X, y = map(np.array, datasets.moons(200))
BANDWIDTH, FRAMES = 0.5, 40
GRID = np.meshgrid(np.linspace(-2.4, 2.4, 100), np.linspace(-2.2, 2.2, 100))  # as the lab's
PATH_CS = np.geomspace(1e-2, 1e4, 61)
SWEEPS = {"C": np.geomspace(0.1, 1e3, FRAMES), "bandwidth": np.geomspace(0.05, 5, FRAMES)}
DRAG = np.linspace(-1.5, 1.5, FRAMES)


def alpha_of(svc: SVC) -> np.ndarray:
    alpha = np.zeros(len(y))
    alpha[svc.support_] = np.abs(svc.dual_coef_[0])
    return alpha


def usual_recipe(path: np.ndarray | None) -> ipywidgets.interactive:
    """The lab's three panels, with the path given for free; or, without a path, the plane alone."""

    def draw(C: float, bandwidth: float) -> None:
        svc = SVC(C=C, gamma=1 / bandwidth).fit(X, y)
        alpha = alpha_of(svc)
        f = svc.decision_function(np.dstack(GRID).reshape(-1, 2)).reshape(GRID[0].shape)
        panels = "A" if path is None else "AB;AC"
        _, axes = plt.subplot_mosaic(panels, figsize=(9.6, 5.2), dpi=100)
        axes["A"].contourf(*GRID, f, levels=[-2, -1, 0, 1, 2], cmap="coolwarm", extend="both")
        axes["A"].contour(*GRID, f, levels=[-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
        axes["A"].scatter(*X.T, c=y, s=40 + 100 * alpha / alpha.max(), edgecolors="k")
        axes["A"].set(xlabel="x1", ylabel="x2", aspect="equal")
        if path is not None:
            axes["B"].loglog(PATH_CS, path, linewidth=1)
            axes["B"].minorticks_off()  # the lab has none, and they are slow
            axes["B"].axvline(C, color="k")
            axes["B"].set(xlabel="C", ylabel="α")
            axes["C"].scatter(y * svc.decision_function(X), alpha, c=y)
            axes["C"].set(xlabel="y f(x)", ylabel="α")
        plt.show()

    C = ipywidgets.FloatLogSlider(1, min=-2, max=4)
    bandwidth = ipywidgets.FloatLogSlider(BANDWIDTH, min=-2, max=2)
    return ipywidgets.interact(draw, C=C, bandwidth=bandwidth).widget


def move_first(X: np.ndarray, recipe: ipywidgets.interactive, x: float) -> None:
    """The recipe has no mouse: edit its data, and have it draw again."""
    X[0] = x, 0.3
    recipe.update()


def race(make_lab: Callable, make_recipe: Callable, X: np.ndarray, sweeps: dict) -> list[Figure]:
    """Each slider, then a point, with three panels and with the plane alone."""
    figures, first = [], X[0].copy()
    for i, (name, values) in enumerate((sweeps | {"a point": DRAG}).items()):
        rivals = {}
        for panels in ("three panels", "plane alone"):
            lab, recipe = make_lab(), make_recipe(panels == "three panels")
            lab.hide = () if panels == "three panels" else lab._panels[1:]
            display(lab)
            rivals[panels, "lab"] = partial(move, lab, name)
            rivals[panels, "usual"] = (
                partial(move_first, X, recipe)
                if name == "a point"
                else partial(setattr, recipe.children[i], "value")
            )
        ms, X[0] = interleaved(rivals, values), first
        for panels, target in (("three panels", 20), ("plane alone", -np.inf)):
            ours, theirs = ms[panels, "lab"], ms[panels, "usual"]
            title = f"{type(lab).__name__} frame, moving {name}, {panels}"
            detail = f"{ours:.1f} ms against {theirs:.0f} ms"
            figures.append(Figure(title, theirs / ours, "× faster", detail, at_least=target))
    return figures


def move(lab, name: str, value: float) -> None:
    if name == "a point":
        lab.move_point(0, [value, 0.3])
    else:
        setattr(lab, name, value)


def measure() -> list[Figure]:
    path = np.array([alpha_of(SVC(C=C, gamma=1 / BANDWIDTH).fit(X, y)) for C in PATH_CS])
    lab = partial(SVMLab, X, y, bandwidth=BANDWIDTH)
    return race(lab, lambda full: usual_recipe(path if full else None), X, SWEEPS)
