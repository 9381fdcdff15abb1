"""Covariate shift: where the test inputs are, the two densities, their ratio, and two fits."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from .._validation import Array, InputError, check_array, check_vector, check_weights
from . import curves, style
from .marks import line, marks, recycled
from .paths import log_axis
from .similarity import column_key, nth_line

FLOOR, CEILING = 1e-2, 300.0  # of a ratio's axis; weights beyond are pinned to the edge
DOTTED = ("KMM", "yours")  # these have weights at the training points only


def shifted(
    ax: Axes,
    X: ArrayLike,
    y: ArrayLike,
    X_test: ArrayLike,
    fits: Mapping[str, Callable[[Array], Any]],
    *,
    weights: ArrayLike | None = None,
    title: str = "",
    names: Sequence[str] = ("x", "y"),
) -> None:
    """Draw named functions of one feature, points sized by their weights, and the test inputs."""
    x, t = check_array("X", X).ravel(), check_array("X_test", X_test).ravel()
    xy = np.c_[x, check_vector("y", y, len(x))]
    low, high = curves.window(np.r_[xy, np.c_[t, np.full(len(t), xy[0, 1])]])
    xlim, ylim = (low[0], high[0]), (low[1], high[1])
    curves.functions(ax, [], [], fits, title=title, names=names, xlim=xlim, ylim=ylim)
    for dot in weighted(ax, xy, np.ones(len(x)), check_weights(weights, len(x))):
        dot.set_zorder(1.5)
    rug(ax, t)


def ratios(ax: Axes, X: ArrayLike, weights: Mapping[str, ArrayLike], *, title: str = "") -> None:
    """Draw named weights against one feature, on a log axis. The first is drawn as the truth."""
    x = check_array("X", X).ravel()
    if not len(x):
        raise InputError("X is empty. Pass the points at which the weights were taken.")
    low, high = curves.window(np.c_[x, x])
    ratio_axes(ax, (low[0], high[0]), "x", title)
    order, drawn = x.argsort(), []
    for j, (name, w) in enumerate(weights.items()):
        look = style.EXTRAS["truth"] if j == 0 else _look(j, name not in DOTTED)
        w = check_vector(f"The weights {name!r}", w, len(x))
        drawn += ax.plot(x[order], pinned(w[order]), label=name, **look)
    column_key(ax, drawn)


def pinned(w: Array) -> Array:
    return np.clip(w, FLOOR, CEILING)


def weighted(ax: Axes, xy: Array, y: Array, weights: Array) -> list[Artist]:
    """Points whose area grows with their weight."""
    return marks(ax, xy, y, None, np.minimum(4.5 + 3 * np.sqrt(weights / weights.mean()), 24))


def rug(ax: Axes, t: Array) -> list[Artist]:
    """A tick along the floor for each, and a band over the middle 90% of them."""
    (left, right), (low, high) = np.quantile(t, [0.05, 0.95]), ax.get_ylim()
    ticks = line(ax, t, np.full(len(t), low + 0.025 * (high - low)), **style.EXTRAS["test inputs"])
    return [_area(ax, np.array([left, right]), np.full(2, high), low, style.ACCENT, 0.12), ticks]


def scene_axes(ax: Axes, xlim: Any, ylim: Any, names: tuple[str, ...]) -> None:
    """The window grows to fill the Axes with equal scales."""
    half = max(np.ptp(xlim), np.ptp(ylim) * ax.bbox.width / ax.bbox.height) / 2
    curves.curve_axes(ax, (np.mean(xlim) - half, np.mean(xlim) + half), ylim, names)


def density_axes(ax: Axes, xlim: tuple[float, float]) -> None:
    ax.set(xlim=xlim, ylim=(0, 1.1), yticks=[])
    ax.locator_params("x", nbins=5, steps=[1, 2, 5, 10])
    style.dress(ax, title="training and test densities")


def densities(ax: Axes, x: Array, train: Array, test: Array) -> list[Artist]:
    top, drawn = max(train.max(), test.max()), []
    for gid, p, colour in (("train", train, style.GREY), ("test", test, style.ACCENT)):
        drawn += [
            _area(ax, x, p / top, 0, colour, 0.3),
            line(ax, x, p / top, color=colour, lw=3, gid=gid),
        ]
    return drawn


def ratio_axes(ax: Axes, xlim: tuple[float, float], name: str, title: str) -> None:
    log_axis(ax, "y", FLOOR / 1.5, CEILING * 1.5)
    ax.set_xlim(xlim)
    ax.set_yticks([FLOOR, 1, 100], ["≤.01", "1", "100"])
    ax.locator_params("x", nbins=5, steps=[1, 2, 5, 10])
    ax.axhline(1, color=style.PALE, linewidth=1, zorder=0)
    style.dress(ax, name, "weight", title)


def keyed_ratio_axes(ax: Axes, xlim: tuple[float, float], name: str, keys: Sequence[str]) -> None:
    """With a key to the estimates, of which the j-th is drawn by `ratio(..., j)`."""
    ratio_axes(ax, xlim, name, "their ratio")
    handles = [Line2D([], [], **_look(j, key not in DOTTED)) for j, key in enumerate(keys)]
    tight: dict[str, Any] = {"labelspacing": 0.15, "borderaxespad": 0.1, "handlelength": 1.3}
    ax.legend(handles, keys, loc="upper left", frameon=False, fontsize=style.FONT - 2, **tight)


def ratio(ax: Axes, x: Array, w: Array, name: str, j: int | None = None) -> Artist:
    """The true ratio, or else the j-th estimate."""
    look = style.EXTRAS["truth"] if j is None else _look(j, name not in DOTTED)
    return line(ax, x, pinned(w), gid=name, **look)


def _look(j: int, joined: bool) -> dict[str, Any]:
    look = nth_line(j - 1) | {"linewidth": 2.2} if j else {"color": style.INK, "linewidth": 2.8}
    return look if joined else look | {"ls": "none", "marker": "o", "markersize": 5}


def _area(ax: Axes, x: Array, top: Array, floor: float, colour: str, opacity: float) -> Artist:
    area = recycled(ax, Polygon, xy=((0, 0),), color=colour, alpha=opacity, lw=0, zorder=0.5)
    area.set_xy(np.c_[np.r_[x[0], x, x[-1]], np.r_[floor, top, floor]])
    return area
