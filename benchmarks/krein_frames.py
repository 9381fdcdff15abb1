"""A frame of NPSVMLab against `interact` with two `SVC` panels."""

from functools import partial

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from sklearn.svm import SVC

from kernlab_edu import datasets
from kernlab_edu.widgets import NPSVMLab

from .timing import Figure, interleaved

X, y = datasets.checkers(200)
GRID = np.meshgrid(*[np.linspace(-2.3, 2.3, 70)] * 2)  # as the lab's


def draw(C: float, scale: float) -> None:
    """Two planes and no more: no held-out score, and no panel for the cost."""
    _, axes = plt.subplots(1, 2, figsize=(9.6, 5.2), dpi=100)
    for ax in axes:
        svc = SVC(C=C, kernel="sigmoid", gamma=scale, coef0=-2).fit(X, y)
        f = svc.decision_function(np.dstack(GRID).reshape(-1, 2)).reshape(GRID[0].shape)
        ax.contourf(*GRID, f, levels=[-1e9, 0, 1e9], cmap="coolwarm")
        ax.contour(*GRID, f, levels=[0], colors="k")
        ax.scatter(*X.T, c=y, edgecolors="k")
        ax.set(xlabel="x1", ylabel="x2", aspect="equal")
    plt.show()


def measure() -> list[Figure]:
    figures, sweeps = [], {"C": np.geomspace(0.1, 100, 40), "scale": np.linspace(1, 3, 40)}
    for i, (name, values) in enumerate(sweeps.items()):
        sliders = {"C": ipywidgets.FloatLogSlider(10, min=-2, max=3), "scale": (0.0, 4.0)}
        usual, lab = ipywidgets.interact(draw, **sliders).widget, NPSVMLab()
        display(lab)
        rivals = {"lab": partial(setattr, lab, name)}
        ms = interleaved(rivals | {"usual": partial(setattr, usual.children[i], "value")}, values)
        detail = f"{ms['lab']:.0f} ms against {ms['usual']:.0f} ms"
        title = f"NPSVMLab frame, moving {name}"
        figures.append(Figure(title, ms["usual"] / ms["lab"], "× faster", detail, at_least=1))
    return figures
