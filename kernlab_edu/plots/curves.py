"""Functions of one variable: the points, the fit, its bumps, and what it costs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike

from .._validation import Array, InputError, check_array, check_choice, check_vector
from ..kernels.custom import KernelLike, as_kernel
from ..kernels.non_negative import NonNegative
from . import style
from .marks import line
from .paths import log_axis
from .similarity import column_key, nth_line

BUMPS = "bumps"
MAX_BUMPS = 100  # the largest are drawn
COSTS = {"misfit": style.CLASS[1], "λ‖f‖²": style.PLAIN, "λ‖g‖²": style.EXTRAS["fit + g"]["color"]}


def functions(
    ax: Axes,
    X: ArrayLike,
    y: ArrayLike,
    fits: Mapping[str, Callable[[Array], Any]],
    *,
    title: str = "",
    names: Sequence[str] = ("x", "y"),
    xlim: tuple[float, float] | None = None,
    ylim: tuple[float, float] | None = None,
) -> None:
    """Draw points of one feature, and named functions, each of which takes a column of x."""
    x = check_array("X", X)
    if x.shape[1:] not in ((), (1,)):
        raise InputError(f"A curve has one feature, but X has shape {x.shape}. Choose a column.")
    xy = np.c_[x.ravel(), check_vector("y", y, x.size)]
    low, high = window(xy)
    curve_axes(ax, xlim or (low[0], high[0]), ylim or (low[1], high[1]), tuple(names), title)
    grid, drawn = across(ax.get_xlim(), 400), []
    for j, (name, f) in enumerate(fits.items()):
        look = style.BORDER if j == 0 else nth_line(j)
        values = check_vector(f"The function {name!r}", np.ravel(f(grid)), len(grid), "x")
        drawn += ax.plot(grid, values, label=name, **look)
    dots(ax, xy, "points")
    if len(drawn) > 1:
        column_key(ax, drawn)


def lines(
    ax: Axes,
    x: ArrayLike,
    values: Mapping[str, ArrayLike],
    *,
    title: str = "",
    names: Sequence[str] = ("x", "y"),
    log: str = "",
) -> None:
    """Draw named lists of values against the same x. `log` is "x", "y" or "xy", for those axes."""
    x, drawn = check_array("x", x).ravel(), []
    for j, (name, y) in enumerate(values.items()):
        y = check_vector(f"The line {name!r}", y, len(x), "x")
        drawn += ax.plot(x, y, label=name, **nth_line(j))
    for which in check_choice("log", log, ("", "x", "y", "xy")):
        low, high = ax.dataLim.intervalx if which == "x" else ax.dataLim.intervaly
        if not low > 0:
            raise InputError(f"A log axis takes positive values, but {which} goes down to {low:g}.")
        log_axis(ax, which, low / 1.5, high * 1.5)
    style.dress(ax, names[0], names[1], title)
    if len(drawn) > 1:
        column_key(ax, drawn)


def bumps(ax: Axes, X: ArrayLike, coef: ArrayLike, kernel: KernelLike) -> None:
    """Add each αᵢ k(·, xᵢ) to a picture made by `functions`."""
    kernel, X = as_kernel(kernel), check_array("X", X).reshape(-1, 1)
    grid = across(ax.get_xlim(), 400, kernel)
    sheaf(ax, grid, kernel(grid, X) * check_vector("coef", coef, len(X)))


def window(xy: Array) -> tuple[Array, Array]:
    """Corners around these points, with room for a curve to overshoot."""
    if not len(xy):
        return np.array([0.0, -2]), np.array([10.0, 2])
    size = np.ptp(xy, axis=0)
    room = np.where(size > 0, size * [0.08, 0.3], np.maximum(np.abs(xy[0]) / 2, 1))
    return xy.min(axis=0) - room, xy.max(axis=0) + room


def curve_axes(ax: Axes, xlim: Any, ylim: Any, names: tuple[str, ...], title: str = "") -> None:
    ax.set(xlim=xlim, ylim=ylim)
    ax.axhline(0, color=style.PALE, linewidth=1, zorder=0)
    ax.locator_params(nbins=6, steps=[1, 2, 5, 10])
    style.dress(ax, names[0], names[1], title)


def across(xlim: tuple[float, float], count: int, kernel: Any = None) -> Array:
    """A column of x over a range, as far as the kernel is defined."""
    low, high = xlim
    return np.linspace(max(low, 0) if isinstance(kernel, NonNegative) else low, high, count)[
        :, None
    ]


def dots(ax: Axes, xy: Array, name: str) -> Artist:
    small = {"markersize": 4.5} if name == "held-out" or len(xy) > 100 else {}
    return line(ax, *xy.T, gid=name, **style.EXTRAS[name] | small)


def curve(ax: Axes, grid: Array, values: Array, name: str) -> Artist:
    return line(ax, grid.ravel(), _near(ax, values), gid=name, **style.EXTRAS[name])


def sheaf(ax: Axes, grid: Array, columns: Array) -> Artist:
    """A thin curve per column, all in one artist."""
    columns = columns[:, np.argsort(np.abs(columns).max(axis=0))[-MAX_BUMPS:]]
    heights = np.vstack([columns, np.full(columns.shape[1], np.nan)]).T.ravel()
    return curve(ax, np.tile(np.r_[grid[:, 0], np.nan], columns.shape[1]), heights, BUMPS)


def _near(ax: Axes, values: Array) -> Array:
    """Dashes that run far off the picture take for ever to draw."""
    low, high = ax.get_ylim()
    return np.clip(values, low - 20 * (high - low), high + 20 * (high - low))


def errors_along(ax: Axes, lams: Array, training: Array, held_out: Array | None) -> None:
    """Root mean squared errors against λ."""
    log_axis(ax, "x", lams[0], lams[-1])
    ax.plot(lams, training, **style.EXTRAS["training error"])
    if held_out is not None:
        ax.plot(lams, held_out, **style.EXTRAS["held-out error"])
    top = np.nan_to_num(training).max() or 1.0
    ax.set_ylim(-0.04 * top, 1.35 * top)
    ax.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:.3g}"))
    style.dress(ax, "λ", "error")


def norm_along(ax: Axes, lams: Array, norms: Array) -> None:
    """‖f‖ against λ, on log axes."""
    top = np.nan_to_num(norms).max() or 1.0
    log_axis(ax, "x", lams[0], lams[-1])
    log_axis(ax, "y", max(np.nanmin([*norms, top / 30]), top / 1e6), 4 * top)
    line(ax, lams, norms, color=style.PLAIN, linewidth=3)
    style.dress(ax, "λ", "norm")


def cost_axes(ax: Axes) -> None:
    ax.set(xlim=(0, 5), ylim=(2.6, -0.6), xticks=range(6), yticks=[0, 1, 2])
    ax.set_yticklabels(COSTS)
    style.dress(ax, "cost ÷ lowest cost")


def cost_bars(ax: Axes, parts: Sequence[float]) -> list[Artist]:
    """The three terms of the cost, each starting where the last ends. The first two add up to 1."""
    ends = np.minimum(np.r_[0, np.cumsum(parts)] / (sum(parts[:2]) or 1.0), 9)
    look: dict[str, Any] = {"lw": min(ax.bbox.height / 6, 40), "solid_capstyle": "butt"}
    return [
        line(ax, ends[j : j + 2], [j, j], color=colour, gid=name, **look)
        for j, (name, colour) in enumerate(COSTS.items())
    ]
