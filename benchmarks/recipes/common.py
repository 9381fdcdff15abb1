"""The figure, the grid and the plane that most recipes draw."""

from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

Function = Callable[[np.ndarray], Any]
Place = tuple[float, ...] | None


def panels(mosaic: str, **options: Any) -> dict[str, Axes]:
    return plt.subplot_mosaic(mosaic, figsize=(9.6, 5.2), dpi=100, **options)[1]


def moved(X: np.ndarray, point: Place) -> np.ndarray:
    return X if point is None else np.vstack([point, X[1:]])


def tabulate(f: Function, X: np.ndarray, lines: int) -> tuple[np.ndarray, ...]:
    """A grid around the points, and f on it."""
    grid = np.meshgrid(*np.linspace(X.min(axis=0) - 0.3, X.max(axis=0) + 0.3, lines).T)
    return *grid, f(np.dstack(grid).reshape(-1, 2)).reshape(lines, lines)


def field(ax: Axes, f: Function, X: np.ndarray, y: np.ndarray, lines: int = 100) -> None:
    """The points, over the shades of f, its border and its margins."""
    table = tabulate(f, X, lines)
    ax.contourf(*table, levels=[-2, -1, 0, 1, 2], cmap="coolwarm", extend="both")
    ax.contour(*table, levels=[-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
    scatter(ax, X, y)


def sides(ax: Axes, f: Function, X: np.ndarray, y: np.ndarray, lines: int) -> None:
    """The points, over the sign of f and its border."""
    table = tabulate(f, X, lines)
    ax.contourf(*table, levels=[-1e9, 0, 1e9], cmap="coolwarm")
    ax.contour(*table, levels=[0], colors="k")
    scatter(ax, X, y)


def scatter(ax: Axes, X: np.ndarray, y: np.ndarray) -> None:
    ax.scatter(*X.T, c=y, edgecolors="k")
    ax.set(xlabel="x1", ylabel="x2", aspect="equal")


def logarithmic(ax: Axes, which: str) -> None:
    ax.set(**{f"{axis}scale": "log" for axis in which})
    ax.minorticks_off()  # the labs have none, and they are slow


def accuracy(values: np.ndarray, y: np.ndarray) -> str:
    return f"{np.mean(np.sign(values) == y):.1%} right"
